"""ONE UP for an agent: an action for each placement and step, and the board as planes."""

from collections.abc import Iterable, Sequence

import numpy as np

from onelib import oneup
from onelib.core.checks import whole_number
from onelib.core.rng import Rng
from onelib.envs.game_env import Features
from onelib.oneup.engine.board import ACCESS, GAP, LINE_LENGTH
from onelib.oneup.engine.notation import EMPTY, SWAP
from onelib.oneup.engine.placement import with_cell
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.state import is_lined_up

_HIGHEST_COUNTER = 1_000  # shown, where the counter never stops
_FARTHEST_WIN = 10  # a longer walk only shuffles the board


class OneUpSteps:
    name = "oneup_v0"

    def __init__(self, rules: oneup.Rules | None, near_win: int | None) -> None:
        self.rules = rules = checked_rules(rules)
        self.players, names = rules.players, rules.layout.names
        steps = (f"{names[source]}-{names[target]}" for source in names for target in rules.steps[source])
        self.words = (*names.values(), *steps, *[str(SWAP)] * (rules.opening == "swap"))
        farthest = min(_FARTHEST_WIN, rules.counter_max or _FARTHEST_WIN)
        self._near_win = None if near_win is None else whole_number("near_win", near_win, 1, farthest)

    def start(self, seed: int) -> oneup.State:
        return _near_a_win(self.rules, self._near_win, Rng(seed)) if self._near_win else oneup.start(self.rules)

    def check(self, seen: oneup.State) -> None:
        """Every position under the rules has its actions."""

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
        most, shape = rules.counter_max or _HIGHEST_COUNTER, (board.height, board.width, -1)
        barred = [board.index[str(hole)] for hole in view.barred] if view.barred else [-1, -1]
        cells = np.array(list(view.cells)).reshape(shape)
        marks = np.array(list("".join(board.rows))).reshape(shape)
        everywhere = np.ones(cells.shape, np.float32)
        return {
            "bearings": (cells == np.array(colors), 1),
            "holes": (marks != GAP, 1),
            "access": (marks == ACCESS, 1),
            "barred": (np.arange(cells.size).reshape(shape) == barred, 1),
            "placing": (everywhere * view.is_placing, 1),
            "moves_left": (everywhere * view.moves_left, most),
            "counter": (everywhere * view.counter, most),
            "to_move": (everywhere * [each == view.to_move for each in seats], 1),
            "first": (everywhere * [each == view.first for each in seats], 1),
        }

    def public_words(self, view: oneup.State) -> str:
        return repr(view)


def _near_a_win(rules: oneup.Rules, moves: int, rng: Rng) -> oneup.State:
    """Line a seat's bearings up, scatter the rest, and walk backwards. The way back wins, with no search."""
    board, seat = rules.layout, rng.below(rules.players)
    mine, goal = rules.colors[seat], rng.choice(board.goals)
    rest = list((rules.colors.replace(mine, "") * LINE_LENGTH).ljust(len(board.holes) - LINE_LENGTH, EMPTY))
    rng.shuffle(rest)
    cells = "".join(
        mine if cell in goal else rest.pop() if cell in board.holes else GAP
        for cell in range(board.height * board.width)
    )
    if any(is_lined_up(cells, rules, color) for color in rules.colors if color != mine):
        return _near_a_win(rules, moves, rng)
    seen, left = [cells], set()
    for _ in range(moves):
        # Only its own steps, and others' into a hole that was left, take it further from the line.
        steps = [
            (source, with_cell(with_cell(cells, source, EMPTY), target, cells[source]))
            for target in board.holes
            if cells[target] == EMPTY
            for source in rules.steps[target]
            if cells[source] == mine or (cells[source] != EMPTY and target in left)
        ]
        rng.shuffle(steps)
        for source, after in steps:
            if after not in seen and not is_lined_up(after, rules, cells[source]):
                seen.append(cells := after)
                left.add(source)
                break
    return oneup.State(rules, cells, seat, moves, moves) if left else _near_a_win(rules, moves, rng)
