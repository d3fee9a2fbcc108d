"""Bots playing a game of either kind, and the report when one of them fails."""

import traceback
from collections.abc import Iterator, Sequence
from typing import Any

from onelib.core.bots import Bot, seat_rngs, with_rng
from onelib.core.checks import quote, whole_number
from onelib.core.errors import IllegalMove, NotationError
from onelib.core.match import MAX_SEAT_NAME, Computer, Match, S
from onelib.core.rng import Rng, derive
from onelib.core.words import counted

MAX_MOVES = 2_000

_MISTAKEN_FOR_MOVES = {"Card": "a card", "State": "a position", "View": "a position"}  # by name: core knows no game


class BotError(ValueError):
    """A bot raised an error or chose a move that cannot be played.

    `bot` is its name, `seed` the game's seed, `reason` what went wrong, and `match` the game up to that moment.
    `position` is the state in which it failed, so `my_bot(error.position.view())` shows the bot the same view again.
    """

    def __init__(self, bot: str, seed: int, reason: str, match: Match[Any]) -> None:
        self.bot, self.seed, self.reason, self.match = bot, seed, reason, match
        self.position = match.state
        self.seat: int = match.state.to_move
        super().__init__(
            f"The bot {bot} failed in seat {self.seat}, after {counted(len(match.moves), 'move')}.\n"
            f"Reason:   {reason}\nSeed:     {seed}\nPosition: {self.position!r}"
        )

    def __reduce__(self) -> tuple[type["BotError"], tuple[str, int, str, Match[Any]]]:
        return type(self), (self.bot, self.seed, self.reason, self.match)


def bot_name(bot: Bot | str) -> str:
    """What to call a bot in a table or a report."""
    if isinstance(bot, str):
        return bot
    return str(getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)).strip("<>")


def bot_seats(names: Sequence[str]) -> list[str]:
    """Bots' names as the `seats` of a match."""
    return [Computer(name[:MAX_SEAT_NAME]) for name in names]


def table_of(start: Any, state_type: type[Any], players: int | None, rules: object) -> tuple[int, Any]:
    """The players and rules of a position to play on from. Any that were also given must agree with it."""
    if not isinstance(start, state_type):
        raise ValueError(f"start must be a state of this game, not {quote(start)}.")
    if start.is_over:
        raise ValueError("start is a game that is already over.")
    if players not in (None, start.players):
        raise ValueError(f"players is {quote(players)}, but start has {start.players}.")
    if rules is not None and rules != start.rules:
        raise ValueError("start has other rules than those given. Leave rules out, or make the position with them.")
    return start.players, start.rules


def play_game(
    start: S, bots: Sequence[Bot], *, seed: int = 0, max_moves: int = MAX_MOVES, names: Sequence[str] | None = None
) -> Match[S]:
    """Let one function for each seat play from `start`. `seed` drives their random choices.

    A game still going after `max_moves` moves is returned unfinished. Raises BotError if a bot fails.
    """
    max_moves = whole_number("max_moves", max_moves, 1)
    if len(bots) != start.players:
        raise ValueError(f"The game has {start.players} seats, but bots lists {len(bots)}.")
    players, rngs = [with_rng(bot) for bot in bots], seat_rngs(seed, start.players)
    names = names or [bot_name(bot) for bot in bots]
    match = Match(start, seats=bot_seats(names))
    while not match.state.is_over and match.length < max_moves:
        if getattr(match.state, "is_toss", False):  # no bot gets to choose how it falls
            match.play(Rng(derive(seed, start.players)).choice(match.state.legal_moves()))
        else:
            seat = match.state.to_move
            let_bot_move(match, players[seat], rngs[seat], names[seat], seed)
    return match


def let_bot_move(match: Match[Any], bot: Bot, rng: Rng, name: str, seed: int) -> None:
    """Show the mover's view to a function of (view, rng), and play its move. Raises BotError if it fails."""
    try:
        move = bot(match.state.view(), rng)
    except (Exception, SystemExit) as error:
        raise BotError(name, seed, describe_error(error), match) from error
    if reason := try_move(match, move):
        raise BotError(name, seed, reason, match)


def try_move(match: Match[Any], move: Any) -> str:
    """Play the move, or say why it cannot be played."""
    if move is None:
        return "It returned None, not a move. Does every path through it end in `return`?"
    if isinstance(move, list | set | Iterator):
        return f"It returned a {type(move).__name__}, not one move."
    if thing := _MISTAKEN_FOR_MOVES.get(type(move).__name__):
        return f"It returned {thing}, not a move. Return one of legal_moves()."
    try:
        match.play(move)
    except IllegalMove as error:
        return f"It played {quote(str(move))}, which breaks ruling {error.ruling}. {error}"
    except NotationError as error:
        return f"It returned {quote(move)}, which is not a move. {error}"
    except (TypeError, AttributeError):  # a Move put together by hand from the wrong things
        return f"It returned a {type(move).__name__} that cannot be read as a move."
    return ""


def describe_error(error: BaseException) -> str:
    """The error, and the last line that ran in the bot's own file or notebook: that is where its author should look."""
    lines = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("onelib.")
    ]
    own = [(frame.f_code.co_name, number) for frame, number in lines if frame.f_globals is lines[0][0].f_globals]
    place = f" in {own[-1][0]}, line {own[-1][1]}" if own else ""
    return f"It raised {type(error).__name__}{place}{f': {error}' if str(error) else '.'}"
