"""Notebook 03: the answer key, the folded answers and the prose are true."""

import re
from statistics import fmean

import pytest

from onelib import oneup
from onelib.homework.answers import answer_key
from onelib.oneup.search import exact_tables
from onelib.widgets import Predict
from tests.homework.test_lessons import cells_of, lesson


@pytest.fixture(scope="module")
def names():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact_tables, "find", lambda rules: None)
        return lesson("03")


def test_the_folded_answers_pass_and_print_the_right_numbers(names):
    names, folded = dict(names), [cell.source for cell in cells_of("03") if cell.source.startswith("<details>")]
    for text in folded:
        exec(re.search(r"```python(.+?)```", text, re.DOTALL)[1], names)
    for number, variable in enumerate(["share_within_5", "nearer", "hiding_places", "best_reply"], 1):
        assert answer_key()[f"03 exercise {number}"].passes(names[variable])
    rounds = {hole: verdict.round for hole, verdict in oneup.book.choices(oneup.start().play("c1")).items()}
    latest, *sooner = sorted(set(rounds.values()), reverse=True)
    best = sorted(hole for hole in rounds if rounds[hole] == latest)
    assert [hole for hole in sorted(rounds) if answer_key()["03 exercise 4"].passes(hole)] == best
    assert [re.findall(r"\*\*(.+?)\*\*", text) for text in folded] == [
        [f"{names['share_within_5']:.2f}"],
        [str(oneup.distance(setup)) for setup in names["setups"].values()],
        [f"{names['hiding_places']:,}", f"{sum(n for moves, n in names['distances'].items() if moves > 10):,}"],
        [", ".join(best), str(latest), *map(str, sooner)],
    ]


def test_each_bet_agrees_with_the_key(names):
    bets = [value for value in names.values() if isinstance(value, Predict)]
    assert len(bets) == sum(name.startswith("03 bet") for name in answer_key())
    for bet in bets:
        bet.press("bet", str(bet._best))
        (kept,) = bet.progress.contents("bet").sections.values()
        assert answer_key()[kept["name"]].passes(kept["tries"][-1]), kept


def test_what_it_says_of_the_bots_games(names):
    seats = names["placed"].seats
    wins = seats[seats.seat == 0].groupby("distance").won.mean()
    assert wins[4] > 0.99 and wins[4] > wins[9] > wins[14] and not wins.loc[4:14].is_monotonic_decreasing
    assert names["advanced"].unfinished < names["runs"]["medium"].unfinished / 50
    assert max(names["rates"], key=lambda hole: names["rates"][hole].value) in ("c2", "c3")
    ordinary, advanced = (fmean(names[name], names[name].values()) for name in ("distances", "advanced_distances"))
    assert 0.8 * ordinary < advanced < ordinary


def test_the_reviewed_game_starts_drawn_and_has_a_few_mistakes(names):
    match = names["review"].match
    assert str(oneup.book.lookup(match.start)) == "a draw" and match.state.is_over
    assert 1 <= len(names["review"].mistakes) <= 4


def test_each_of_the_five_habits_is_a_clear_gain_and_the_sixth_is_not(names):
    assert [row["a clear gain"] for row in names["gains"].values()] == ["yes"] * 5
    assert names["trial"]["a clear gain"] == "no"
