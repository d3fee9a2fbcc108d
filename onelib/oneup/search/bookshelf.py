"""Which opening book fits which rules: those that come with onelib, and those that the user has solved."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from onelib.core.files import cache_folder
from onelib.core.options import changed, describe
from onelib.oneup.engine.rules import Rules
from onelib.oneup.search.book_file import Book, book_name, read_book, rules_named
from onelib.oneup.search.shape import SOLVED_OPTIONS

DATA = Path(__file__).parents[1] / "data"
_NO_MATTER = ("colors", "opening")  # `State.usual` takes them out of the game


class NoBook(ValueError):
    """Says why no book fits."""


def own_folder() -> Path:
    return cache_folder() / "books"


def book_for(rules: Rules) -> Book:
    """The book that looks furthest under these rules. Raises NoBook rather than ignore an option."""
    if others := [name for name in changed(rules) if name not in (*SOLVED_OPTIONS, *_NO_MATTER)]:
        raise NoBook(
            f"The opening book is for two players on the 4 × 5 board, and says nothing about {describe(rules, others)}."
        )
    books = []
    for folder in (DATA, own_folder()):
        path = folder / book_name(rules)
        with suppress(OSError):
            facts = path.stat()
            books.append(_opened(path, facts.st_size, facts.st_mtime_ns))
        if books and books[-1].fixed_point:
            break
    if not books:
        names = [name for name in changed(rules) if name in SOLVED_OPTIONS]
        raise NoBook(f"There is no opening book for {describe(rules, names)}. Run `{command_for(rules)}` to make one.")
    return max(books, key=reach)


def reach(book: Book) -> tuple[bool, int]:
    """Of two books for the same rules, the one with the greater reach says more."""
    return book.fixed_point, book.horizon


def solved_rules() -> list[Rules]:
    """The rules that there are books for, the default ones first. It opens none of them."""
    names = {path.name for folder in (DATA, own_folder()) for path in folder.glob("book*.zip")}
    return [rules for name in sorted(names, key=lambda name: (name.count("-"), name)) if (rules := rules_named(name))]


def command_for(rules: Rules) -> str:
    """The command that solves these rules."""
    options = {name.replace("_", "-"): value for name, value in changed(rules).items() if name in SOLVED_OPTIONS}
    flags = (f" --{name}" if value is True else f" --{name} {value}" for name, value in options.items())
    return f"onelib solve{''.join(flags).lower()}"


@lru_cache(maxsize=8)
def _opened(path: Path, *_version: int) -> Book:
    try:
        book = read_book(path)
    except ValueError as error:
        raise NoBook(f"{error} Delete it, or solve those rules again.") from error
    if book_name(book.rules) != path.name:
        raise NoBook(f"The opening book {path} was made for other rules than its name says.")
    return book
