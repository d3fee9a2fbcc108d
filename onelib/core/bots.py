"""A bot is a plain function from its player's view, and if it likes a seeded Rng, to a move or its text."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from onelib.core.checks import one_of, quote
from onelib.core.rng import Rng, derive

Bot = Callable[..., Any]


def with_rng(bot: Bot) -> Callable[[Any, Rng], Any]:
    """`bot` as a function of a view and an Rng, whether or not it asked for the Rng."""
    if not callable(bot):
        raise ValueError(f"A bot must be a function of (view) or (view, rng), not {quote(bot)}.")
    parameters = inspect.signature(bot).parameters.values()
    if any(p.name == "rng" and p.kind == p.KEYWORD_ONLY for p in parameters):
        return lambda view, rng: bot(view, rng=rng)
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if len(positional) > 1 and (positional[1].default is positional[1].empty or positional[1].name == "rng"):
        return bot
    return lambda view, rng: bot(view)


def seat_rngs(seed: int, players: int) -> list[Rng]:
    """A generator for each seat, so that one bot's choices shift neither another's nor the shuffles."""
    return [Rng(derive(seed, seat)) for seat in range(players)]


def checked_bot(bot: Bot | str, built_in: Mapping[str, Bot]) -> Bot:
    """The function itself, or the built-in bot of that name."""
    if isinstance(bot, str):
        return built_in[one_of("A bot's name", bot, list(built_in))]
    with_rng(bot)  # refuses what is not a function
    return bot
