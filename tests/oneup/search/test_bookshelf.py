import zipfile
from collections import Counter
from dataclasses import dataclass, replace

import pytest

from onelib import oneup
from onelib.core.rng import Rng
from onelib.oneup import Rules, book
from onelib.oneup.search import bookshelf, placements
from onelib.oneup.search.book_file import book_name, read_book, rules_named, write_book
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.shape import Shape
from onelib.oneup.search.values import OPEN, WIN
from onelib.widgets import SetupExplorer
from tests.harness.kernels import ROOT
from tests.oneup.solver.starts import random_starts
from tests.panels.screen import Screen

SHIPPED = [rules_named(path.name) for path in sorted(bookshelf.DATA.glob("book*.zip"))]
OWN = Rules(counter_max=77, advanced=True)


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path))
    bookshelf.own_folder().mkdir()
    return bookshelf.own_folder()


def shelve(folder, rules=OWN, **facts):
    """The default book's values will do to see which book is opened."""
    write_book(folder / book_name(rules), replace(book.shipped(), rules=rules, **facts))
    return folder / book_name(rules)


@pytest.mark.parametrize("rules", SHIPPED, ids=book_name)
def test_each_shipped_book_is_small_complete_and_says_what_made_it(rules):
    solved = book.find(replace(rules, colors="YPGR", opening="toss"))
    assert (solved.rules, solved.command, solved.fixed_point) == (rules, bookshelf.command_for(rules), True)
    assert (bookshelf.DATA / book_name(rules)).stat().st_size < 2_000_000


@pytest.mark.parametrize("rules", SHIPPED, ids=book_name)
def test_the_solution_page_gives_each_books_result(rules):
    solved = book.find(rules)
    sides = Counter((value > OPEN) - (value < OPEN) for value in map(solved.value, placements.reachable()))
    row = f"| `{solved.command}` | {book.lookup(oneup.start(rules))} | {sides[-1]:,} | {sides[0]:,} | {sides[1]:,} |"
    assert row in (ROOT / "docs/solution.md").read_text(encoding="utf-8")


def check_against_forward_search(rules, samples, longest_turn, seed=0):
    """For starts of every value: through turns of that length, search must find the book's win and no other."""
    solved, game, prover = book.find(rules), Shape.of(rules), Prover(Search(rules), 21)
    turns = [turn for turn in range(2 * longest_turn) if game.counter(turn // 2 + 1, turn % 2) <= longest_turn]
    near = [value for value in range(1, WIN) if min(value, WIN - value) <= turns[-1] // 2 + 2 or value == OPEN]
    checked = 0
    for value in filter(solved.start_values.__contains__, near):
        for state in random_starts(solved, value, samples, Rng(seed + value), rules):
            verdict = book.lookup(state)
            due = None if verdict.winner is None else 2 * (verdict.round - 1) + verdict.winner
            assert next((turn for turn in turns if prover.is_forced(state, turn)[0]), None) == (
                due if due in turns else None
            )
            after = state.play(verdict.move)
            assert due not in turns or after.winner == verdict.winner or prover.is_forced(after, due - 1)[0]
            checked += 1
    return checked


@pytest.mark.parametrize("rules", SHIPPED, ids=book_name)
def test_each_shipped_book_agrees_with_forward_search(rules):
    assert check_against_forward_search(rules, samples=3, longest_turn=4) >= 6


def test_the_users_own_book_is_used_as_soon_as_it_is_there(shelf):
    state = oneup.start(OWN)
    assert book.lookup(state) is None
    shelve(shelf)
    assert oneup.solve(state).from_book and book.why_not(OWN) == ""
    assert bookshelf.solved_rules()[0] == Rules() and OWN in bookshelf.solved_rules()

    explorer = SetupExplorer(oneup.start().play("b1"))
    explorer.press("rules", book_name(OWN))
    assert explorer.state == state.play("b1") and "Counter stops at: 77" in Screen(explorer).text


def test_a_book_that_stops_short_calls_nothing_a_draw(shelf):
    rules = Rules(counter_max=77)  # through round 10, the default game
    shelve(shelf, rules, horizon=10, fixed_point=False)
    state = next(random_starts(book.shipped(), OPEN, 1, Rng(0), rules))
    assert str(book.lookup(state)) == "no forced win by round 10"
    assert not oneup.solve(state, seconds=0).proved
    assert "draw" not in Screen(SetupExplorer(state)).text


def test_a_shipped_book_is_not_displaced_by_a_shorter_one(shelf):
    shelve(shelf, Rules(), horizon=2, fixed_point=False)
    assert book.shipped().fixed_point


def test_an_option_that_the_books_do_not_know_is_refused():
    @dataclass(frozen=True)
    class NewRules(Rules):
        diagonal_steps: bool = False

    assert book.why_not(NewRules()) == ""
    assert "says nothing about" in book.why_not(NewRules(diagonal_steps=True))
    assert book.lookup(oneup.start(NewRules(diagonal_steps=True))) is None


def test_after_a_swap_or_a_toss_the_winner_is_the_seat_that_moves_first():
    state = oneup.start(Rules(opening="swap"))
    for _ in range(3):
        assert book.lookup(state) is None
        state = state.play(book.lookup(state.usual).move)
    assert book.lookup(state) is None
    assert str(book.lookup(state.play("swap"))) == "the second player wins by round 5"
    assert book.lookup(oneup.start(Rules(opening="toss"))) is None


@pytest.mark.parametrize(
    ("part", "change", "words"),
    [
        ("start_values", lambda content: content[:-1], "is damaged"),
        ("start_moves", lambda content: b"\x09" + content[1:], "is damaged"),
        ("placements.json", lambda content: b"[]", "is damaged"),
        ("about.json", lambda content: b"7", "is damaged"),
        ("about.json", lambda content: content.replace(b'"advanced"', b'"wraps"'), "another version"),
        ("about.json", lambda content: content.replace(b'"format": 1', b'"format": 2'), "another version"),
        ("about.json", lambda content: content.replace(b"77", b"78"), "other rules than its name"),
    ],
)
def test_a_bad_book_of_the_users_is_named_and_not_used(shelf, part, change, words):
    with zipfile.ZipFile(bookshelf.DATA / "book.zip") as source, zipfile.ZipFile(shelf / book_name(OWN), "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            if name == "about.json":
                content = content.replace(b": 10", b": 77").replace(b'"advanced": false', b'"advanced": true')
            copy.writestr(name, change(content) if name == part else content)
    assert book.lookup(oneup.start(OWN)) is None
    assert words in book.why_not(OWN) and book_name(OWN) in book.why_not(OWN)


@pytest.mark.parametrize("rules", [Rules(), OWN, Rules(counter_max=None, counter_rises="turn", reversal="own")])
def test_a_books_name_gives_its_rules(rules):
    assert rules_named(book_name(rules)) == rules


@pytest.mark.parametrize("name", ["book (1).zip", "book-players-3.zip", "book-counter_max-0.zip", "book-size-9.zip"])
def test_other_files_are_not_taken_for_books(shelf, name):
    (shelf / name).touch()
    assert sorted(map(book_name, bookshelf.solved_rules())) == sorted(map(book_name, SHIPPED))


def test_a_book_keeps_its_rules_when_written_and_read(shelf):
    assert read_book(shelve(shelf)).rules == OWN
