import pickle
import random
import sys

import pytest

from onelib import doubleup, oneup
from onelib.core.bot_games import BotError, play_game

GAMES = [(oneup.start(), oneup.bots.greedy), (doubleup.deal(2, seed=3), doubleup.bots.greedy)]


@pytest.mark.parametrize(("start", "bot"), GAMES)
def test_a_game_is_played_out_and_repeats_with_its_seed(start, bot):
    first, again, other = (play_game(start, [bot, bot], seed=seed) for seed in (1, 1, 2))
    assert first.state.is_over
    assert first.moves == again.moves != other.moves


@pytest.mark.parametrize(("start", "bot"), GAMES)
def test_a_long_game_is_returned_unfinished(start, bot):
    match = play_game(start, [bot, bot], max_moves=2)
    assert (match.length, match.state.is_over) == (2, False)


def test_a_bot_is_shown_only_its_view():
    seen = []

    def watcher(view):
        seen.append(view)
        return str(next(view.legal_moves()))

    match = play_game(doubleup.deal(2), [watcher, watcher])
    assert seen == [state.view() for state in match.states[:-1]]


def divides(view):
    return 1 / 0


@pytest.mark.parametrize(("start", "bot"), GAMES)
@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (divides, "raised ZeroDivisionError in divides, line"),
        (lambda view: sys.exit(), "raised SystemExit"),
        (lambda view: None, "returned None"),
        (lambda view: "nonsense", "'nonsense', which is not a move"),
        (lambda view: list(view.legal_moves()), "returned a list"),
        (lambda view: view.legal_moves(), "not one move"),
        (lambda view: "pass" if hasattr(view, "hand") else "b2-b3", "breaks ruling"),
    ],
)
def test_a_failure_is_reported_with_seed_position_and_reason(start, bot, broken, reason):
    with pytest.raises(BotError, match=reason) as caught:
        play_game(start, [bot, broken], seed=77, names=["good", "bad"])
    error = caught.value
    assert (error.bot, error.seat, error.seed, error.match.start) == ("bad", 1, 77, start)
    assert error.match.moves
    assert error.position == error.match.state
    assert all(part in str(error) for part in ("77", repr(error.position), error.reason))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_the_line_reported_is_in_the_bots_own_file():
    def chooser(view):
        return random.choice(view.legal_moves())

    with pytest.raises(BotError, match=f"TypeError in chooser, line {chooser.__code__.co_firstlineno + 1}:"):
        play_game(doubleup.deal(2), [chooser, chooser])


@pytest.mark.parametrize(
    ("start", "bot", "thing"),
    [
        (doubleup.deal(2), lambda view: view.hand[0], "a card"),
        (oneup.start(), lambda state: state.play(state.legal_moves()[0]), "a position"),
    ],
)
def test_what_was_mistaken_for_a_move_is_named(start, bot, thing):
    with pytest.raises(BotError) as caught:
        play_game(start, [bot, bot])
    assert caught.value.reason == f"It returned {thing}, not a move. Return one of legal_moves()."


def test_the_bots_own_error_is_kept_as_the_cause():
    with pytest.raises(BotError) as caught:
        play_game(oneup.start(), [divides, divides])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_interrupting_is_not_blamed_on_the_bot():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_game(oneup.start(), [interrupted, interrupted])


def test_every_seat_needs_a_bot():
    with pytest.raises(ValueError, match="2 seats, but bots lists 1"):
        play_game(oneup.start(), [divides])
