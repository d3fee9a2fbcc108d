"""What a game supplies, and the one list of games. Shared code asks here, and names neither game.

A game is also a folder, named for its key, in `onelib`, `onelib.views` and `onelib.panels`: see `Game.module`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol

from onelib import doubleup, oneup
from onelib.core.bots import Bot
from onelib.core.checks import one_of, quote
from onelib.core.options import changed, describe
from onelib.core.rulings import Ruling
from onelib.doubleup.engine.rules import checked_rules as doubleup_rules
from onelib.learn.coaching import Coach
from onelib.learn.tasks import Chapter, Task
from onelib.oneup.engine.positions import checked_rules as oneup_rules


class RecordFormat(Protocol):
    """How a game's rules and start stand in a record."""

    def write_rules(self, rules: Any, /) -> dict[str, Any]: ...

    def read_rules(self, fields: dict[str, Any], /) -> Any: ...

    def write_start(self, state: Any, /) -> dict[str, Any]: ...

    def read_start(self, fields: dict[str, Any], rules: Any, /) -> Any: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    key: str  # in records, links and progress, so it never changes
    title: str
    state_type: type[Any]
    rules_type: type[Any]
    rulings: Mapping[str, Ruling]
    bots: Mapping[str, Bot]
    has_secrets: bool  # whether a state holds anything that a rival must not see
    has_deal: bool  # whether the start depends on the seed
    has_draws: bool  # whether best play may end in a draw, so that a share of the result is no chance of winning
    component: str  # the rule option for what we had to infer, which an owner of the box may replace
    start: Callable[[int, int, Any], Any]  # the first state, from players, a seed, and rules or None
    setting: Callable[[Any], str]  # a set of rules in words, to stand under a result

    # A coach judges one decision at a time, which may take several moves.
    decision: str  # what it is called
    decision_length: Callable[[Any], int]  # how many moves it has, from this state
    decision_moves: Callable[[Any], tuple[Any, ...]]  # the moves in a Mistake's `played` or `better`

    def module(self, name: str, layer: str = "") -> Any:
        """The game's own module of that name, loaded on first use so that one game never waits for the other.

        >>> named("oneup").module("words", "views").__name__
        'onelib.views.oneup.words'
        """
        return import_module(".".join(filter(None, ["onelib", layer, self.key, name])))

    @property
    def record(self) -> RecordFormat:
        record: RecordFormat = self.module("engine.record")
        return record

    @property
    def coach(self) -> Coach:
        coach: Coach = self.module("reviewing")
        return coach

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """The rules course."""
        return tuple(self.module("lessons").CHAPTERS)

    @property
    def ladder(self) -> tuple[Task[Any], ...]:
        """Puzzles, easiest first."""
        return tuple(self.module("ladder").tasks())


def _start_oneup(players: int, _seed: int, rules: object) -> oneup.State:
    checked = oneup.Rules(players=players) if rules is None else oneup_rules(rules)
    if checked.players != players:
        raise ValueError(f"players is {players}, but the rules are for {checked.players}.")
    return oneup.start(checked)


def _oneup_setting(rules: oneup.Rules) -> str:
    board = "On our inferred board." if rules.board == oneup.Rules().board else f"On the board {rules.board}."
    house_rules = [name for name in changed(rules) if name not in ("board", "players")]
    return f"{board} {describe(rules, house_rules)}." if house_rules else board


ONE_UP = Game(
    key="oneup",
    title="ONE UP",
    state_type=oneup.State,
    rules_type=oneup.Rules,
    rulings=oneup.RULINGS,
    bots=oneup.bots.BOTS,
    has_secrets=False,
    has_deal=False,
    has_draws=True,
    component="board",
    start=_start_oneup,
    setting=_oneup_setting,
    decision="turn",
    decision_length=lambda state: 1 if state.is_placing else state.moves_left,
    decision_moves=tuple,
)

DOUBLE_UP = Game(
    key="doubleup",
    title="Double Up",
    state_type=doubleup.State,
    rules_type=doubleup.Rules,
    rulings=doubleup.RULINGS,
    bots=doubleup.bots.BOTS,
    has_secrets=True,
    has_deal=True,
    has_draws=False,
    component="deck",
    start=lambda players, seed, rules: doubleup.deal(players, seed, doubleup_rules(rules)),
    setting=lambda rules: doubleup.pressure.describe_rules(rules),  # `pressure` is loaded on first use
    decision="play",
    decision_length=lambda _: 1,
    decision_moves=lambda move: (move,),
)

GAMES = {game.key: game for game in (ONE_UP, DOUBLE_UP)}


def named(game: object) -> Game:
    """The game with this key, or whose package this is.

    >>> from onelib import oneup
    >>> named("oneup").title, named(oneup).title
    ('ONE UP', 'ONE UP')
    """
    for known in GAMES.values():
        if game is known.module(""):
            return known
    return GAMES[one_of("game", game, list(GAMES))]


def game_of(subject: object) -> Game:
    """The game that a state or a set of rules belongs to."""
    for game in GAMES.values():
        if isinstance(subject, game.state_type | game.rules_type):
            return game
    titles = " or ".join(game.title for game in GAMES.values())
    raise ValueError(f"Give a state or the rules of {titles}, not {quote(subject)}.")
