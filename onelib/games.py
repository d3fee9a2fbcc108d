"""What a game supplies, and the one list of games. Shared code asks here, and names neither game."""

from dataclasses import dataclass
from typing import Any

from onelib import doubleup, oneup
from onelib.core.checks import one_of, quote


@dataclass(frozen=True)
class Game:
    key: str  # in records, links and progress, so it never changes
    title: str
    state_type: type[Any]
    rules_type: type[Any]
    has_secrets: bool  # whether a state holds anything that a rival must not see


GAMES = {
    game.key: game
    for game in (
        Game("oneup", "ONE UP", oneup.State, oneup.Rules, has_secrets=False),
        Game("doubleup", "Double Up", doubleup.State, doubleup.Rules, has_secrets=True),
    )
}


def named(key: str) -> Game:
    return GAMES[one_of("game", key, list(GAMES))]


def game_of(subject: object) -> Game:
    """The game that a state or a set of rules belongs to."""
    for game in GAMES.values():
        if isinstance(subject, game.state_type | game.rules_type):
            return game
    titles = " or ".join(game.title for game in GAMES.values())
    raise ValueError(f"Give a state or the rules of {titles}, not {quote(subject)}.")
