import zipfile
from dataclasses import replace

import pytest

from onelib import oneup
from onelib.core.rng import Rng
from onelib.oneup import Rules, book
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import read_book
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.strategy import STRATEGY_FILE, read_havens
from onelib.oneup.search.values import FURTHEST, OPEN, WIN
from tests.harness.kernels import ROOT
from tests.oneup.solver.starts import random_starts

START = ".GRG./PYPYP/RGRGR/.YPY."
SHIPPED = DATA / "book.zip"


def wins(setups, seat, last_round):
    return sum(setup.verdict.winner == seat and setup.verdict.round <= last_round for setup in setups)


def test_the_first_player_wins_by_round_5_from_four_holes():
    choices = book.choices(oneup.start())
    assert str(book.lookup(oneup.start())) == "the first player wins by round 5"
    assert sorted(hole for hole in choices if (choices[hole].winner, choices[hole].round) == (0, 5)) == [
        "b1",
        "b4",
        "d1",
        "d4",
    ]


def test_the_counts_are_those_that_a_separate_solver_once_gave():
    apart = [setup for setup in book.setups() if setup.apart]
    assert (len(book.setups()), len(apart)) == (29_154, 1_232)
    assert [wins(book.setups(), 0, last) for last in (5, 9, 12)] == [1_329, 15_766, 24_194]
    assert [wins(apart, 0, last) for last in (5, 9, 12)] == [82, 408, 834]
    assert wins(apart, 1, 12) == 0


@pytest.mark.parametrize("value", [1, 3, 4, 5, 9, OPEN, WIN - 13])
def test_samples_agree_with_forward_search(value):
    """Through round 4. Round 5 takes minutes this way, and the strategy's exhaustive check covers it."""
    prover = Prover(Search(Rules()), 21)
    last_round = min(value, WIN - value, 4)
    for state in random_starts(book.shipped(), value, 3, Rng(value)):
        verdict = book.lookup(state)
        due = verdict.winner is not None and 2 * (verdict.round - 1) + verdict.winner
        turns = range(2 * last_round)
        forced = [turn for turn in turns if prover.is_forced(state, turn)[0]]
        assert forced == ([due] if verdict.winner is not None and due in turns else [])


def test_best_placements_keep_the_verdict_and_no_other_is_better():
    def worth(verdict):
        return 0 if verdict.winner is None else (100 - verdict.round) * (-1) ** verdict.winner

    for seed in range(20):
        rng, state = Rng(seed), oneup.start()
        while state.is_placing:
            verdict = book.lookup(state)
            after = {move: worth(book.lookup(state.play(move))) for move in state.legal_moves()}
            assert worth(verdict) == after[verdict.move] == (min if state.to_move else max)(after.values())
            assert {move.target: after[move] for move in after} == {h: worth(v) for h, v in book.choices(state).items()}
            state = state.play(rng.choice(after))
        assert book.lookup(state).move in state.legal_moves()
        assert placements.is_reachable(placements.players_only(state))


def test_mirror_images_and_other_colours_get_the_same_verdict():
    for setup in book.setups()[::500]:
        rows = setup.diagram.split("/")
        for diagram in ("/".join(rows[::-1]), "/".join(row[::-1] for row in rows)):
            recolored = diagram.translate(str.maketrans("RG", "GY"))
            assert str(book.lookup(oneup.placing(recolored, Rules(colors="GYRP")))) == str(setup.verdict)


def test_positions_that_play_cannot_reach_have_verdicts_too():
    state = oneup.placing(".RR../G..../G..../.....")
    assert not placements.is_reachable(placements.players_only(state))
    assert book.lookup(state).winner == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": 3}, 'says nothing about "Players (U2): 3"'),
        ({"board": "5x4", "advanced": True}, 'says nothing about "Board (U1): 5 × 4"'),
        ({"counter_max": 77, "advanced": True}, "Run `onelib solve --counter-max 77 --advanced` to make one"),
    ],
)
def test_it_is_never_used_under_other_rules(change, words):
    state = oneup.start(Rules(**change))
    assert (book.lookup(state), book.choices(state)) == (None, {})
    assert words in book.why_not(state.rules)


@pytest.mark.parametrize(
    "state",
    [
        oneup.position(START, counter=2),
        oneup.position(START, to_move=1),
        oneup.position(START, last_move="a1-b1"),
        oneup.position(START).play("b1-a1"),
        oneup.position("G.RG./PYPYP/RGRGR/.YPY."),
        oneup.position(".GGG./RRRRG/PYPYP/.YPY."),
    ],
)
def test_it_covers_nothing_after_the_start(state):
    assert book.lookup(state) is None


def test_only_a_fixed_point_makes_a_draw():
    cells = placements.players_only(next(random_starts(book.shipped(), OPEN, 1, Rng(0))))
    drawn, unsettled = (
        book.verdict_in(replace(book.shipped(), horizon=12, fixed_point=is_fixed), cells) for is_fixed in (True, False)
    )
    assert (str(drawn), drawn.proved, drawn.winner) == ("a draw", True, None)
    assert (str(unsettled), unsettled.proved, unsettled.winner) == ("no forced win by round 12", False, None)


def test_a_win_too_far_off_to_count_is_promised_by_the_horizon():
    far = replace(book.shipped(), horizon=70, start_values=bytes([FURTHEST]) * 900_900, placement_values={})
    assert book.verdict_in(far, placements.players_only(oneup.position(START))).round == 70


def test_the_file_is_small_and_says_what_made_it():
    assert SHIPPED.stat().st_size < 2_000_000
    assert (book.shipped().command, book.shipped().fixed_point) == ("onelib solve", True)


def test_a_damaged_book_or_one_for_unknown_rules_is_refused(tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(SHIPPED.read_bytes()[:-200])
    with pytest.raises(ValueError, match="is damaged"):
        read_book(cut)
    with zipfile.ZipFile(SHIPPED) as source, zipfile.ZipFile(other := tmp_path / "other.zip", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b'"never"', b'"sometimes"'))
    with pytest.raises(ValueError, match="another version"):
        read_book(other)


def test_the_solution_page_gives_the_books_figures():
    page = (ROOT / "docs/solution.md").read_text(encoding="utf-8")
    groups = book.setups(), [setup for setup in book.setups() if setup.apart]
    rows = {f"The first player wins by round {n}": [wins(group, 0, n) for group in groups] for n in (5, 9, 12, 22)}
    rows["The second player wins"] = [wins(group, 1, book.shipped().horizon) for group in groups]
    rows["A draw"] = [sum(str(setup.verdict) == "a draw" for setup in group) for group in groups]
    for words, (every, apart) in rows.items():
        assert f"| {words} | {every:,} | {apart:,} |" in page
    assert rows["The first player wins by round 22"][0] + rows["A draw"][0] == len(book.setups())
    assert {verdict.winner for verdict in book.choices(oneup.start()).values()} == {0}
    assert f"round {book.shipped().horizon} changes nothing" in page
    assert f"has {len(read_havens(DATA / STRATEGY_FILE)):,} **havens**" in page
