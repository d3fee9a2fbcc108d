import pickle
from dataclasses import replace
from itertools import count

import pandas as pd
import pytest

from onelib import BotError, doubleup, records
from onelib.doubleup import HouseRuleError, Rules, pressure, simulate, studies
from onelib.views import doubleup_charts


def cap_stacks(before, move, after):
    return replace(after, stack=min(after.stack, 4))


def one_more_when_stuck(before, move, after):
    return after.draw(before.to_move) if move.kind in ("flip", "name") and not after.flipped else after


def sums_hurt(before, move, after):
    return after.draw((before.to_move + 1) % after.players) if move.kind == "sum" and not after.is_over else after


def swap_on_seven(before, move, after):
    is_seven = after.rule.value == 7 and move.cards and after.victim is None and not after.is_over
    return replace(after, hands=[list(reversed(hand)) for hand in reversed(after.hands)]) if is_seven else after


def assert_same(one, other):
    for table in ("games", "draws", "hand_sizes"):
        pd.testing.assert_frame_equal(getattr(one, table), getattr(other, table))


def test_a_house_rule_gives_the_tables_of_the_option_that_it_imitates():
    assert_same(simulate(60, house_rule=lambda before, move, after: replace(after)), simulate(60))
    assert_same(simulate(60, house_rule=one_more_when_stuck), simulate(60, rules=Rules(stuck_draw=3)))


def test_a_cap_shows_in_the_tables_the_comparison_and_the_replay():
    comparison = studies.compare(games=80, house_rule=cap_stacks)
    run = comparison.after
    assert pressure.stacks(run)["size"].max() == 4 < pressure.stacks(comparison.before)["size"].max()
    assert comparison.change("cards from stacks").side_of(0) == -1
    assert "After: Our inferred deck; the house rule cap_stacks." in comparison.summary
    assert studies.compare(comparison.before, run).table.equals(comparison.table)
    for game in range(10):
        match = run.match(game)
        assert match.state.winner == run.games.winner[game]
        assert max(state.stack for state in match.states) <= 4
    with pytest.raises(ValueError, match="house rule"):
        records.dumps(match)
    with pytest.raises(ValueError, match="same seed"):
        studies.compare(simulate(80, seed=1), run)


def test_any_number_of_jobs_gives_the_same_games():
    limit = 3

    def rule(before, move, after):
        return replace(after, stack=min(after.stack, limit))

    assert_same(simulate(30, house_rule=rule, jobs=2), simulate(30, house_rule=rule))


def test_cards_that_only_the_house_rule_forces_are_a_cause_of_their_own():
    run = simulate(40, house_rule=sums_hurt)
    for game in range(10):
        match = run.match(game)
        laid = sum(len(move.cards) for move in match.moves if move.kind != "name")
        assert sum(map(len, match.state.hands)) == 20 - laid + pressure.cards_drawn(run.games)[game]
    assert run.draws[run.draws.cause == "house_rule"]["size"].sum() == run.games.drawn_house_rule.sum() > 40
    for chart in (
        doubleup_charts.turn_chart(run),
        doubleup_charts.seat_chart(run),
        doubleup_charts.players_chart([run]),
    ):
        assert any("House rule" in text.get_text() for text in chart.axes[0].get_legend().get_texts())
        assert "sums_hurt" in chart.note
    assert len(doubleup_charts.cards_drawn_chart(run).axes) == 4


def test_cards_that_change_hands_are_not_drawn():
    run = simulate(40, house_rule=swap_on_seven)
    assert "drawn_house_rule" not in run.games
    assert not run.games.turns.equals(simulate(40).games.turns)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda after: replace(after, deck=after.deck[1:]), "It lost 1 card"),
        (lambda after: replace(after, deck=after.deck + after.deck[:2]), "It doubled or made up 2 cards"),
        (lambda after: replace(after, deck=after.deck[1:] + after.deck[1:2]), r"lost 1 card \(\S+\) and doubled"),
        (lambda after: 1 / 0, "It raised ZeroDivisionError in <lambda>, line"),
        (lambda after: None, "end in `return`"),
        (lambda after: replace(after, to_move=4), "to_move must be"),
        (lambda after: replace(after, stack=-1), "stack must be"),
        (lambda after: replace(after, stack=1.5), "stack must be"),
        (lambda after: replace(after, hands=after.hands[1:]), "one for each of the 4 players"),
        (lambda after: replace(after, deck=("R7c", *after.deck[1:])), "deck must hold cards"),
        (lambda after: replace(after, rule=after.deck[0]), "doubleup.Rule"),
    ],
)
def test_a_broken_house_rule_is_reported_with_its_seed_and_position(change, reason):
    def broken(before, move, after):
        return change(after) if move.kind == "draw" else after

    with pytest.raises(HouseRuleError, match=reason) as caught:
        simulate(5, house_rule=broken)
    error = pickle.loads(pickle.dumps(caught.value))
    plain = simulate(5)
    assert error.position in plain.match(plain.games.seed.tolist().index(error.seed)).states
    assert error.position.play(error.move) == error.after
    assert f"Seed:     {error.seed}\nPosition: {error.position!r}" in str(error)


def test_a_bots_failure_is_still_the_bots():
    def bot(view, rng):
        return "rainbow" if len(view.history) == 9 else doubleup.bots.stacker(view, rng)

    with pytest.raises(BotError, match="after 9 moves"):
        simulate(3, bots=bot, house_rule=sums_hurt)


def test_a_turn_that_never_ends_is_an_unfinished_game():
    run = simulate(30, house_rule=lambda before, move, after: before if move.kind == "name" else after, max_turns=50)
    assert (run.games.decisions == 250).any()


def test_what_is_no_house_rule_or_cannot_be_replayed_is_refused():
    for wrong in ("cap", lambda state: state):
        with pytest.raises(ValueError, match=r"function of \(before, move, after\)"):
            simulate(1, house_rule=wrong)
    calls = count()
    run = simulate(1, house_rule=lambda before, move, after: replace(after, winner=3) if next(calls) == 1 else after)
    with pytest.raises(ValueError, match="same thing each time"):
        run.match(0)
