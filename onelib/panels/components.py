"""Putting in the board and the deck from your own box."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from onelib import doubleup, oneup
from onelib.core.reading import spreadsheets
from onelib.core.words import counted, listing
from onelib.doubleup import Card
from onelib.doubleup.decks import deck_csv, deck_workbook, read_table
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.record import read_rules, write_rules
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS, most_players
from onelib.learn.progress import section_name
from onelib.oneup.engine.layouts import MAX_DRAWING_BYTES, board_from_bytes, board_name
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.markup import box, button, column, fold, group, heading, note, paragraph, row, strong
from onelib.views.doubleup.pictures import card_svg
from onelib.views.findings import with_words
from onelib.views.oneup.pictures import board_svg
from onelib.views.svg import escape, tag

_OUR_BOARD = oneup.Rules().board
_MOST_SHOWN, _MOST_NOTES = 240, 6
_REFEREES = {"board": "The first ONE UP referee", "deck": "The Double Up referee"}


class OwnComponentsPanel(Panel):
    """Pick, draw or upload a ONE UP board, and upload a Double Up deck. A bad one changes nothing.

    `board` and `deck` are those in use, ready for `oneup.Rules(board=...)` and `doubleup.Rules(deck=...)`.
    What you put in is kept with your progress, so it is still in use after Run All.
    """

    def __init__(self, *, board: str = _OUR_BOARD, deck: Sequence[Card | str] = DEFAULT_DECK) -> None:
        self._oneup, self._doubleup = self._given = oneup.Rules(board=board), doubleup.Rules(deck=deck)
        super().__init__()
        is_ours = (self.board, self.deck) == (_OUR_BOARD, DEFAULT_DECK)
        self._section = section_name("box", "own" if is_ours else f"{self.board} {self._written('deck')}")
        self._drawing = "\n".join(self._oneup.layout.rows)
        self._notes = {"board": "", "deck": ""}
        self._watchers: dict[str, list[Callable[[OwnComponentsPanel], None]]] = {"board": [], "deck": []}
        self.recall()
        self.refresh()

    @property
    def board(self) -> str:
        return self._oneup.board

    @property
    def deck(self) -> tuple[Card, ...]:
        return self._doubleup.cards

    def watch(self, what: str, watcher: Callable[["OwnComponentsPanel"], None]) -> None:
        """Call `watcher(self)` whenever a new "board", or a new "deck", is put in."""
        self._watchers[what].append(watcher)

    def recall(self) -> None:
        kept, before = self.progress.get(self._section), {"board": self.board, "deck": self.deck}
        self._oneup, self._doubleup = self._given
        with suppress(KeyError, ValueError):
            self._oneup = oneup.Rules(board=kept["board"])
        with suppress(KeyError, ValueError):
            deck = kept["deck"]  # the first release kept a list of cards
            self._doubleup = read_rules(deck) if isinstance(deck, dict) else doubleup.Rules(deck=deck)
        if self.board != before["board"]:
            self._drawing = "\n".join(self._oneup.layout.rows)
        for what in before:
            if getattr(self, what) != before[what]:
                self._notes[what] = ""
                self._tell_watchers(what)

    def do_named(self, name: str) -> None:
        self._use_board(lambda: board_name(name))

    def do_drawing(self, typed: str) -> None:
        self._drawing = typed

    def do_draw(self, _: str) -> None:
        self._use_board(lambda: board_name(self._drawing))

    def do_board_file(self, content: bytes) -> None:
        self._use_board(lambda: board_from_bytes(content))

    def do_template(self, _: str) -> None:
        self.download("deck.csv", deck_csv(self.deck))

    def do_workbook(self, _: str) -> None:
        self.download("deck.xlsx", deck_workbook(self.deck))

    def do_deck_file(self, content: bytes) -> None:
        try:
            reading = read_table(content)
            self._doubleup = _dealable(doubleup.Rules(deck=reading.cards))
        except ValueError as error:
            self._refuse("deck", error)
        else:
            doubts = " ".join([*reading.doubts[:_MOST_NOTES], *_too_few_for_some(self._doubleup)])
            self._accept("deck", f"{self._deck_facts()} {doubts}".strip())
            self._notes["deck"] += note(doubts, title="Please check.")
            self._notes["deck"] += note(" ".join(reading.notes[:_MOST_NOTES]), title="How it was read.")

    def do_our_deck(self, _: str) -> None:
        self._doubleup = doubleup.Rules()
        self._accept("deck", self._deck_facts())

    def _use_board(self, read: Callable[[], str]) -> None:
        try:
            self._oneup = oneup.Rules(board=read())
        except ValueError as error:
            self._refuse("board", error)
        else:
            self._drawing = "\n".join(self._oneup.layout.rows)
            self._accept("board", self._board_facts())

    def _refuse(self, what: str, error: ValueError) -> None:
        self._notes[what] = note(f"{error} The {what} in use is unchanged.", "bad", title="Not used.")

    def _accept(self, what: str, facts: str) -> None:
        self.progress.update(self._section, **{what: self._written(what)})
        words = self._next_step(what)
        self._notes[what] = note(words, "good")
        self.announce(f"{words} {facts}")
        self._tell_watchers(what)

    def _written(self, what: str) -> object:
        """A deck goes as in a record, with the names of its colours and symbols."""
        return self.board if what == "board" else write_rules(self._doubleup)

    def _tell_watchers(self, what: str) -> None:
        for watcher in self._watchers[what]:
            watcher(self)

    def _next_step(self, what: str) -> str:
        taken = (
            f"{_REFEREES[what]} above now uses this {what}." if self._watchers[what] else f"This {what} is accepted."
        )
        return f"{taken} For the games below, click the next cell and choose Run > Run Selected Cell and All Below."

    def render(self) -> str:
        return column(self._board_part(), data_key="board") + column(self._deck_part(), data_key="deck")

    def picture(self) -> str:
        legend = self._doubleup.legend
        keys = (
            ", ".join(f"{letter} {name}" for name, letter in key.items()) for key in (legend.colors, self._symbols())
        )
        return with_words(
            board_svg(oneup.start(self._oneup), track=False),
            [
                ("ONE UP board", self._board_facts()),
                ("Double Up deck", self._deck_facts()),
                *zip(("Colours", "Symbols"), keys, strict=True),
            ],
        )

    def _board_facts(self) -> str:
        board = self._oneup.layout
        access = listing(sorted(board.names[hole] for hole in board.access))
        return (
            f"{'Our inferred board' if self.board == _OUR_BOARD else 'Your board'} has {len(board.holes)} holes, "
            f"counting the access squares {access}, and {counted(len(board.lines), 'line')} of four."
        )

    def _deck_facts(self) -> str:
        return (
            f"{'Our inferred deck' if self.deck == DEFAULT_DECK else 'Your deck'} has "
            f"{counted(len(self.deck), 'card')}, with {counted(sum(card.is_wild for card in self.deck), 'wild')} "
            f"and {counted(len(self._symbols()), 'symbol')}."
        )

    def _symbols(self) -> dict[str, str]:
        """The symbols that are on some card, with their letters."""
        used = {card.symbol for card in self.deck}
        return {name: letter for name, letter in self._doubleup.legend.symbols.items() if name in used}

    def _board_part(self) -> str:
        named = (button(name, "named", name, aria_pressed=name == self.board) for name in oneup.BOARDS)
        label = "Or draw it: . is a hole, * an access square, # no hole"
        return heading("ONE UP board") + markup.beside(
            board_svg(oneup.start(self._oneup), track=False, width=min(54 * self._oneup.layout.width + 44, 372)),
            paragraph(self._board_facts()),
            group("Named boards", *named),
            markup.text_field(label, "drawing", self._drawing, rows=6),
            row(
                button("Use this drawing", "draw"),
                markup.upload("Upload a drawing", "board_file", MAX_DRAWING_BYTES, ".txt"),
            ),
            self._notes["board"],
        )

    def _deck_part(self) -> str:
        legend, copies = self._doubleup.legend, Counter(self.deck)
        shown = list(copies)[:_MOST_SHOWN]
        left_out = f"The first {_MOST_SHOWN} of {len(copies):,} different cards." * (len(shown) < len(copies))
        return "".join(
            [
                heading("Double Up deck"),
                paragraph("Download the table, correct it in any spreadsheet, then upload it as .csv or .xlsx."),
                row(
                    button("Download the table", "template"),
                    button("As a workbook", "workbook"),
                    markup.upload("Upload a deck", "deck_file", spreadsheets.MAX_BYTES, ".csv,.tsv,.txt,.xlsx"),
                    button("Back to our deck", "our_deck", disabled=self.deck == DEFAULT_DECK),
                ),
                self._notes["deck"],
                paragraph(f"{self._deck_facts()} These letters stand for its colours and symbols:"),
                self._key("color", "Colours", dict(legend.colors)),
                self._key("symbol", "Symbols", self._symbols()),
                fold(
                    "Every card",
                    box("ol-cards", *(self._tile(card, f"× {copies[card]}") for card in shown)),
                    paragraph(left_out, quiet=True),
                ),
            ]
        )

    def _key(self, field: str, label: str, letters: dict[str, str]) -> str:
        """One card of each colour or symbol, with its letter and how many cards have it."""
        tiles = []
        for name, letter in letters.items():
            if cards := [card for card in self.deck if getattr(card, field) == name]:
                words = (
                    strong(letter),
                    escape(f" {name}"),
                    paragraph(counted(len(cards), "card"), quiet=True),
                )
                tiles.append(self._tile(cards[0], *words))
        return box("ol-cards ol-key", *tiles, role="group", aria_label=label)

    def _tile(self, card: Card, *caption: str) -> str:
        face = tag("span", card_svg(card, self._doubleup.legend), class_="ol-card")
        return box("ol-tile", face, tag("div", *caption))


def _dealable(rules: doubleup.Rules) -> doubleup.Rules:
    if most_players(rules) < MIN_PLAYERS:
        raise ValueError(
            f"This deck is too small to deal: it has {counted(len(rules.cards), 'card')}, but two hands "
            f"of {rules.hand_size} and the first rule need {MIN_PLAYERS * rules.hand_size + 1}."
        )
    return rules


def _too_few_for_some(rules: doubleup.Rules) -> list[str]:
    most = most_players(rules)
    return [f"It can deal hands of {rules.hand_size} to at most {most} players."] if most < MAX_PLAYERS else []
