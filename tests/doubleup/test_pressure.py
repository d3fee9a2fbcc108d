from collections import Counter

import numpy as np
import pytest

from onelib.doubleup import Rules, pressure, simulate


@pytest.fixture(scope="module")
def run():
    return simulate(60, 3, ["greedy", "random", "stacker"], seed=2, max_turns=14)


@pytest.fixture(scope="module")
def replayed(run):
    """Every draw, found again by the readable engine."""
    draws = []
    for game in range(len(run.games)):
        match, turn = run.match(game), 0
        for state, move in zip(match.states, match.moves, strict=False):
            turn += move.kind not in ("name", "double-up", "pass")
            draws += [(game, turn, *draw) for draw in state.play_with_draws(move)[1]]
    return draws


def test_cards_by_seat_cause_and_turn_are_those_of_the_replays(run, replayed):
    by_seat, by_cause, by_turn = np.zeros((60, 3)), Counter(), Counter()
    for game, turn, seat, cause, size in replayed:
        by_seat[game, seat] += size
        by_cause[cause] += size
        by_turn[turn, cause] += size
    assert (pressure.by_seat(run) == by_seat).all()
    assert (pressure.cards_drawn(run.games) == by_seat.sum(axis=1)).all()
    for cause in pressure.CAUSES:
        assert pressure.by_seat(run, cause).sum() == by_cause[cause] > 0
        assert pressure.by_cause(run)[cause].value == pytest.approx(by_cause[cause] / 60)
        assert pressure.by_cause(run, per_turn=True)[cause].value == by_cause[cause] / run.games.turns.sum()
        for turn, cards in pressure.by_turn(run)[cause].items():
            assert cards == pytest.approx(by_turn[turn, cause] / (run.games.turns >= turn).sum())


def test_stacks_are_measured_with_the_game_as_the_sample(run, replayed):
    stacks = [(game, size) for game, _, _, cause, size in replayed if cause == "stack"]
    size, tail = pressure.stack_size(run), pressure.stack_tail(run)[4]
    assert size.value == pytest.approx(np.mean([size for _, size in stacks]))
    assert tail.value == len({game for game, size in stacks if size >= 4}) / 60 > 0
    assert size.n == tail.n == 60


def test_unfinished_games_stay_in_every_sample_but_the_shares_of_wins(run):
    unfinished = int((run.games.outcome == "unfinished").sum())
    assert unfinished > 0
    for name in pressure.MEASURES:
        assert pressure.measure(run, name).n == (60 - unfinished if name.startswith("wins") else 60)
    assert sum(pressure.wins(run.games, seat).sum() for seat in range(3)) == 60 - unfinished
    assert pressure.measure(run, "unfinished games").value == unfinished / 60
    assert f"seed 2; 0 ended in a tie, {unfinished} unfinished at turn 14" in pressure.describe(run)


def test_only_our_own_deck_is_called_inferred():
    assert pressure.describe_rules(Rules()) == "Our inferred deck; standard rules."
    assert pressure.describe_rules(Rules(deck="R2t G3c", stuck_draw=3)) == (
        'A deck of 2 cards; "Draw when stuck (D12): 3".'
    )


def test_runs_on_different_seeds_do_not_pair_up(run):
    with pytest.raises(ValueError, match="same seed"):
        pressure.change(run, simulate(60, seed=3), "turns a game")
    with pytest.raises(ValueError, match="'turns a game'"):
        pressure.measure(run, "fun")
