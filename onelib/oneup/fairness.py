"""Is two-player ONE UP fair under some rules? Exact answers, from the opening book that fits them."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd

from onelib.core.checks import whole_number
from onelib.oneup import book, openings
from onelib.oneup.engine.positions import checked_rules, start
from onelib.oneup.engine.rules import Rules
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book
from onelib.oneup.search.bookshelf import book_for
from onelib.oneup.search.values import OPEN, WIN

__all__ = ["best_play", "can_force_safety", "if_second_places_first", "swap_table", "toss_table"]


def toss_table(rules: Rules | None = None) -> pd.DataFrame:
    """The set-ups, counted by what moving first gives the first placer (rows) and the second (columns)."""
    solved = _book(rules)
    counts = Counter(
        (_result(solved, cells), _result(solved, openings.other_way_round(cells))) for cells in placements.reachable()
    )
    results = [result for result in _results(solved) if any(result in pair for pair in counts)]
    table = pd.DataFrame([[counts[row, column] for column in results] for row in results], results, results)
    return table.rename_axis(index="first placer, moving first", columns="second placer, moving first")


def swap_table(rules: Rules | None = None) -> pd.DataFrame:
    """For one to eight placements, the positions that can arise, counted by what they give whoever moves first."""
    solved = _book(rules)
    rows = {
        placed: Counter(_result(solved, cells) for cells in placements.reachable(placed))
        for placed in range(1, placements.PLACEMENTS + 1)
    }
    results = [result for result in _results(solved) if any(row[result] for row in rows.values())]
    table = pd.DataFrame([[row[result] for result in results] for row in rows.values()], list(rows), results)
    return table.rename_axis("placements")


def can_force_safety(seat: int, rules: Rules | None = None) -> bool:
    """Whether that seat can place so as not to lose by moving second, however the rival places."""
    solved, seat = _book(rules), whole_number("seat", seat, 0, 1)

    def worth(cells: str) -> float:
        loses = solved.value(cells if seat else openings.other_way_round(cells)) < OPEN
        return loses if seat else not loses

    return openings.by_minimax(worth)(placements.NOTHING_PLACED) != seat


def if_second_places_first(rules: Rules | None = None) -> str:
    """What best play gives if whoever is to move second makes the first placement."""
    solved = _book(rules)
    value = openings.by_minimax(lambda cells: solved.value(openings.other_way_round(cells)))(placements.NOTHING_PLACED)
    return _words(solved, int(value))


def best_play(cures: Mapping[str, Rules]) -> pd.DataFrame:
    """A row for each set of rules: what best play gives, and the shares of the set-ups that each side can win.

    Rules that no book covers are marked as not solved.
    """
    rows = {}
    for name, rules in cures.items():
        if not (solved := book.find(checked_rules(rules))):
            rows[name] = {"With best play": "not solved"}
            continue
        setups = [placements.players_only(start(rules))] if rules.opening == "ready" else placements.reachable()
        counts = Counter(_result(solved, cells) for cells in setups)
        win, neither, loss = (f"{counts[result] / len(setups):.1%}" for result in _results(solved))
        rows[name] = {
            "With best play": _from_the_start(solved, rules),
            "Set-ups won by the first mover": win,
            "By neither": neither,
            "By the second": loss,
        }
    return pd.DataFrame.from_dict(rows, orient="index").reindex(list(rows)).fillna("")


def _from_the_start(solved: Book, rules: Rules) -> str:
    state = start(rules)
    if rules.opening == "toss":
        points = openings.score(state)
        return "even chances" if points == 0.5 else f"the first placer scores {points:.0%}"
    if rules.opening == "swap":
        value = int(openings.before_a_swap(solved)(placements.NOTHING_PLACED))
        return _words(solved, WIN - value, "placer")
    return _words(solved, solved.value(placements.players_only(state)))


def _book(rules: Rules | None) -> Book:
    return book_for(checked_rules(rules))


def _results(solved: Book) -> tuple[str, str, str]:
    return "win", "draw" if solved.fixed_point else "unknown", "loss"


def _result(solved: Book, cells: str) -> str:
    """For whoever moves first."""
    value = solved.value(cells)
    return _results(solved)[(value >= OPEN) + (value > OPEN)]


def _words(solved: Book, value: int, role: str = "mover") -> str:
    """A book's value, which is the second mover's."""
    return book.in_words(*solved.outcome(value), role=role)
