from itertools import permutations

import numpy as np
import pytest

from onelib import oneup
from onelib.core import caches
from onelib.core.rng import Rng
from onelib.oneup import Rules, distances
from onelib.oneup.engine.fields import holes_of
from onelib.oneup.search.kernel import plain_bounds, tables
from onelib.oneup.search.kernel.bits import mask_of
from onelib.oneup.search.steps import steps_apart
from tests.oneup.brute_force import DRAWN, RULES, label, tense_position


def test_the_default_table_has_the_known_counts():
    counts = distances.histogram()
    assert sum(counts.values()) == 8_817_900
    assert (counts[0], counts[6], max(counts), counts[15]) == (32_760, 1_481_417, 15, 112)


def test_advanced_play_shortens_the_longest_distance():
    counts = distances.histogram(Rules(advanced=True))
    assert (max(counts), counts[13]) == (13, 4)


@pytest.mark.parametrize("rules", [rules for rules in RULES if distances.has_table(rules)], ids=label)
def test_a_table_distance_is_one_more_than_the_best_neighbour(rules):
    rng = Rng(1)
    for _ in range(20):
        state = oneup.position(tense_position(rules, rng, 1, steps=20).diagram, rules)
        for seat in range(rules.players):
            nearest = min(oneup.distance(state.play(move), seat) for move in state.legal_moves())
            assert oneup.distance(state, seat) == nearest + 1


@pytest.mark.parametrize("rules", [Rules(board="6x6"), Rules(board=DRAWN, advanced=True)], ids=label)
def test_a_large_board_counts_steps_and_bearings_in_the_way(rules):
    rng, apart = Rng(2), steps_apart(rules)
    for _ in range(15):
        state = tense_position(rules, rng, 1, steps=30)
        own = holes_of(state.cells, state.color)
        assert oneup.distance(state) == min(
            sum(apart[a][b] + (state.cells[b] not in (".", state.color)) for a, b in zip(own, order, strict=True))
            for goal in rules.layout.goals
            for order in permutations(goal)
        )


@pytest.mark.parametrize("rules", [*RULES, Rules(board=DRAWN, advanced=True)], ids=label)
def test_plain_python_measures_the_same_distances(rules):
    if distances.has_table(rules):
        bound = plain_bounds.from_table(rules, plain_bounds.folded(rules, tables.stored_table(rules)))
    else:
        bound = plain_bounds.from_walks(rules)
    rng = Rng(3)
    for _ in range(10):
        state = tense_position(rules, rng, 1, steps=20)
        own, empty = (mask_of(rules, holes_of(state.cells, mark)) for mark in (state.color, "."))
        assert bound(own, empty) == oneup.distance(state)


def test_questions_without_an_answer_are_refused():
    with pytest.raises(ValueError, match="set-up is unfinished"):
        oneup.distance(oneup.start())
    with pytest.raises(ValueError, match="seat must be"):
        oneup.distance(oneup.position(".GRG./PYPYP/RGRGR/.YPY."), 2)
    with pytest.raises(ValueError, match="must be a ONE UP state"):
        oneup.distance(".GRG./PYPYP/RGRGR/.YPY.")
    with pytest.raises(ValueError, match="this one has 36"):
        distances.histogram(Rules(board="6x6"))


def test_a_first_build_shows_progress_and_matches_the_cache(capsys):
    built = tables.build_table(Rules())
    assert "Measuring ONE UP distances" in capsys.readouterr().err
    assert np.array_equal(built, tables.table_of(Rules()))


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """The rules of each build, with an empty cache and a builder that only copies the true table."""
    table, calls = tables.table_of(Rules()), []
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(caches, "_SHARED", tmp_path / "shared")
    monkeypatch.setattr(tables, "build_table", lambda rules: calls.append(rules) or table.copy())
    return calls


def test_each_board_is_built_once(builds):
    first = tables.stored_table(Rules())
    assert tables.stored_table(Rules(players=4, reversal="own")) == first
    tables.stored_table(Rules(advanced=True))
    assert builds == [Rules(), Rules(advanced=True)]


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-1], lambda b: b + b"\0", lambda b: b[:999] + bytes([b[999] ^ 1]) + b[1000:]],
    ids=["emptied", "cut", "longer", "one bit"],
)
def test_a_damaged_table_is_rebuilt_and_saved_again(builds, tmp_path, damage):
    good = tables.stored_table(Rules())
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert tables.stored_table(Rules()) == good
    assert tables.stored_table(Rules()) == good
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_is_bypassed(builds, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be", encoding="utf-8")
    assert tables.stored_table(Rules()) == tables.stored_table(Rules())
    assert len(builds) == 2
