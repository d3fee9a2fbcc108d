"""ONE UP for an agent: an action for each placement and step, and the board as planes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from onelib import oneup
from onelib.core.checks import quote
from onelib.envs.game_env import Features
from onelib.oneup.engine.notation import SWAP
from onelib.oneup.engine.positions import checked_rules

_HIGHEST_COUNTER = 1_000  # shown, where the counter never stops


class OneUpSteps:
    name = "oneup_v0"

    def __init__(self, rules: oneup.Rules | None) -> None:
        self.rules = rules = checked_rules(rules)
        self.players, names = rules.players, rules.layout.names
        steps = (f"{names[source]}-{names[target]}" for source in names for target in rules.steps[source])
        self.words = (*names.values(), *steps, *[str(SWAP)] * (rules.opening == "swap"))

    def start(self, seed: int) -> oneup.State:
        return oneup.start(self.rules)

    def check_start(self, state: object) -> None:
        if not isinstance(state, oneup.State) or state.rules != self.rules:
            raise ValueError(f"start must be a state of ONE UP under the environment's rules, not {quote(state)}.")

    def open_words(self, view: oneup.State, chosen: Sequence[str]) -> Iterable[str]:
        return map(str, view.legal_moves())

    def finished_move(self, view: oneup.State, chosen: Sequence[str]) -> str:
        return chosen[0]

    def spelled(self, view: oneup.State, move: oneup.Move) -> list[str]:
        return [str(move)]

    def features(self, view: oneup.State, seat: int, chosen: Sequence[str]) -> Features:
        """Planes of rows by columns, top row first. Seats are counted on from the observer's."""
        rules, board = self.rules, self.rules.layout
        seats = [(seat + ahead) % self.players for ahead in range(self.players)]
        colors = [*(rules.colors[each] for each in seats), *rules.colors[self.players :]]
        cells = np.array(list(view.cells)).reshape(board.height, board.width, 1)
        numbers = np.arange(cells.size).reshape(cells.shape)
        barred = [board.index[str(hole)] for hole in view.barred] if view.barred else [-1, -1]
        most = rules.counter_max or _HIGHEST_COUNTER

        def everywhere(*values: int) -> NDArray[np.float32]:
            return np.full((board.height, board.width, len(values)), values, np.float32)

        return {
            "bearings": (cells == np.array(colors), 1),
            "holes": (np.isin(numbers, board.holes), 1),
            "access": (np.isin(numbers, board.access), 1),
            "barred": (numbers == np.array(barred), 1),
            "placing": (everywhere(view.is_placing), 1),
            "moves_left": (everywhere(view.moves_left), most),
            "counter": (everywhere(view.counter), most),
            "to_move": (everywhere(*(each == view.to_move for each in seats)), 1),
            "first": (everywhere(*(each == view.first for each in seats)), 1),
        }

    def public_words(self, view: oneup.State) -> str:
        return repr(view)
