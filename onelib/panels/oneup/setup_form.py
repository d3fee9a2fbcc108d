"""Setting up any ONE UP position: click bearings off and on to the board, or type its diagram."""

import re
from typing import Any

from onelib import oneup
from onelib.core.errors import NotationError
from onelib.oneup import Move, Rules, State
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.notation import EMPTY, format_diagram, parse_diagram
from onelib.oneup.engine.placement import with_cell
from onelib.oneup.engine.positions import placed_diagram
from onelib.oneup.engine.rules import COLOR_NAMES, seated_from
from onelib.oneup.engine.state import is_lined_up
from onelib.panels.markup import beside, box, button, checkbox, column, control, group, paragraph, row, select
from onelib.panels.setup_form import SetupForm
from onelib.views.oneup.pictures import bearing_svg, board_svg
from onelib.views.oneup.words import hole_words

_LABELS = {"counter": "Counter", "moves_left": "Moves left", "last_move": "The last move", "to_move": "Whose turn"}
_LABELS |= {"first": "Who moves first in a round", "diagram": "Or type the rows: R, G, P, Y, and . for empty"}
_HOW = "Pick a bearing to lift it off, and an empty hole to put one down."
_MEND = "To go on with the board, finish the rows or empty it."


class BoardSetup(SetupForm[State]):
    """A click on a bearing lifts it off; a click on an empty hole puts down the colour in hand."""

    _LABELS, _LEAST = _LABELS, 1

    _drawn: State  # the last diagram that could be read, whether or not it is a possible position

    def show(self, state: State) -> None:
        last = Move(state.barred.target, state.barred.source) if state.barred and state.barred.source else ""
        is_placing = state.is_toss or not state.has_all_bearings
        cells = placed_diagram(state).replace("/", "") if is_placing else state.cells
        self._drawn = State(state.rules, cells)
        self._on_other_boards: dict[str, dict[str, str]] = {}
        self.typed = {
            "diagram": format_diagram(cells, state.rules.layout).replace("/", "\n"),
            "placing": "on" if is_placing else "",
            "first": str(state.first or 0),
            "to_move": str(state.to_move),
            "counter": str(state.counter),
            "moves_left": "" if state.moves_left == state.counter else str(state.moves_left),
            "last_move": str(last),
        }
        self._take_next_color()

    def build(self, **changes: Any) -> State:
        rules, typed = self._options.rules(**changes), self.typed
        if typed["placing"]:
            return oneup.placing(typed["diagram"], rules, swapped=rules.opening == "swap" and self._seat("first") == 1)
        counter, moves_left = self._number("counter"), self._number("moves_left")
        try:
            return oneup.position(
                typed["diagram"],
                rules,
                counter,
                self._seat("to_move"),
                moves_left=moves_left,
                last_move=typed["last_move"] or None,
                first=self._seat("first"),
            )
        except ValueError as error:
            raise ValueError(re.sub(r"^\w+", lambda name: _LABELS.get(name[0], name[0]), str(error))) from None

    def follow_options(self) -> None:
        """Each board keeps its own diagram, so trying another board loses nothing."""
        rules = Rules(**{key: self._options.value(key) for key in ("players", "board", "colors", "advanced")})
        old, self._drawn = self._drawn, State(rules, self._drawn.cells)
        if rules.board == old.rules.board:
            return
        self._on_other_boards[old.rules.board] = {key: self.typed[key] for key in ("diagram", "last_move")}
        self._drawn = oneup.start(rules)
        if self._cells_typed() is None:
            empty = {"diagram": self._drawn.diagram.replace("/", "\n"), "last_move": ""}
            self.typed |= self._on_other_boards.get(rules.board, empty)
        self.do_set("diagram", self.typed["diagram"])

    def render(self, ending: str) -> str:
        board = self._drawn.rules.layout
        tray = group("Colour in hand", *map(self._in_tray, COLOR_NAMES), data_arrows="list")
        return beside(
            column(board_svg(self._drawn, track=False, action=self.action("hole")), tray),
            paragraph(_MEND if self._is_half_typed else _HOW),
            row(
                self._field("diagram", rows=board.height),
                button("Empty the board", self.action("clear")),
                ""
                if self.typed["placing"]
                else button("Fill in the rest", self.action("fill"), disabled=not self._missing()),
                checkbox("We are still placing bearings", self.action("set:placing"), bool(self.typed["placing"])),
            ),
            self._first_field() if self.typed["placing"] else self._turn_fields(),
            ending,
        )

    def do_set(self, key: str, typed: str) -> None:
        super().do_set(key, typed)
        if key in ("diagram", "placing") and (cells := self._cells_typed()):
            self._drawn = State(self._drawn.rules, cells)
            self._take_next_color()

    def do_color(self, color: str) -> None:
        self._in_hand = color

    def do_hole(self, name: str) -> None:
        drawn = self._drawn
        if name not in drawn.rules.layout.index:  # a late click on a board that has since been replaced
            return
        if self._is_half_typed:  # a click would write over it
            self._announce(_MEND)
            return
        lifted = drawn.at(name)
        self._draw(with_cell(drawn.cells, drawn.rules.layout.index[name], self._in_hand if lifted == EMPTY else EMPTY))
        if lifted != EMPTY:
            self._in_hand = lifted
        elif self.typed["placing"] or self._drawn.cells.count(self._in_hand) >= LINE_LENGTH:
            self._take_next_color()
        self._announce(f"{hole_words(self._drawn, name)}. In hand: {COLOR_NAMES[self._in_hand]}.")

    def do_clear(self, _: str) -> None:
        self._draw(oneup.start(self._drawn.usual.rules).cells)
        self.typed["last_move"] = ""
        self._take_next_color()
        self._announce("The board is empty.")

    def do_fill(self, _: str) -> None:
        """Put down the missing bearings, making no line. The holes left empty are those near the dispute."""
        if not (missing := self._missing()):
            return
        rules, cells = self._drawn.rules, self._drawn.cells
        board, just_left = rules.layout, self.typed["last_move"].partition("-")[0]
        free = [hole for hole in board.holes if cells[hole] == EMPTY and board.names[hole] != just_left]
        free.sort(key=lambda hole: (sum(cells[near] != EMPTY for near in board.neighbors[hole]), hole in board.access))
        for color in missing:
            # Four holes or more are to spare, and at most two would complete a line.
            fillings = (with_cell(cells, hole, color) for hole in free if cells[hole] == EMPTY)
            cells = next(filled for filled in fillings if not is_lined_up(filled, rules, color))
        self._draw(cells)
        self._announce("Filled in. Move any bearing that is in your way.")

    def _missing(self) -> list[str]:
        """The bearings still to put down, colours taking turns. None while the board needs mending first."""
        counts = {color: self._drawn.cells.count(color) for color in COLOR_NAMES}
        if self._is_half_typed or max(counts.values()) > LINE_LENGTH:
            return []
        return [color for nth in range(LINE_LENGTH) for color in COLOR_NAMES if counts[color] <= nth]

    def _seat(self, key: str) -> int:
        seat = int(self.typed[key])
        return seat if seat < self._drawn.players else 0

    @property
    def _is_half_typed(self) -> bool:
        return bool(self.typed["diagram"].strip()) and self._cells_typed() is None

    def _blank(self, key: str) -> int:
        return self._count("counter") if key == "moves_left" else 1

    def _cells_typed(self) -> str | None:
        try:
            return parse_diagram(self.typed["diagram"], self._drawn.rules.layout)
        except NotationError:
            return None

    def _draw(self, cells: str) -> None:
        self._drawn = State(self._drawn.rules, cells)
        self.typed["diagram"] = format_diagram(cells, self._drawn.rules.layout).replace("/", "\n")

    def _take_next_color(self) -> None:
        """In the set-up, the colour of whoever places next; otherwise the first that is short of four."""
        rules, count = self._drawn.rules, self._drawn.cells.count
        if self.typed["placing"]:
            self._in_hand = min(seated_from(rules, self._seat("first")).colors[: rules.players], key=count)
        else:
            self._in_hand = min(COLOR_NAMES, key=lambda color: count(color) >= LINE_LENGTH)

    def _in_tray(self, color: str) -> str:
        placed = self._drawn.cells.count(color)
        return control(
            bearing_svg(color, width=26) + f"{placed}/{LINE_LENGTH}",
            self.action("color"),
            color,
            class_="ol-button",
            aria_label=f"{COLOR_NAMES[color]}, {placed} of {LINE_LENGTH} on the board",
            aria_pressed=color == self._in_hand,
        )

    def _seat_field(self, key: str) -> str:
        rules = self._drawn.rules
        seats = {str(seat): rules.color_name(seat).capitalize() for seat in range(rules.players)}
        return select(_LABELS[key], self.action(f"set:{key}"), seats, str(self._seat(key)))

    def _first_field(self) -> str:
        """Shown only where a swap or a toss can have changed who begins a round."""
        opening = self._options.value("opening")
        is_settled = not self.typed["placing"] and (opening == "toss" or self._seat("first"))
        return self._seat_field("first") if opening == "swap" or is_settled else ""

    def _turn_fields(self) -> str:
        rules, last = self._drawn.rules, self.typed["last_move"]
        names, cells = rules.layout.names, self._drawn.cells
        steps = {
            f"{names[source]}-{names[target]}"
            for source, targets in rules.steps.items()
            for target in targets
            if cells[source] == EMPTY != cells[target]
        }
        lasts = {step: step or "None, or not known" for step in sorted({"", last, *steps})}
        return box(
            "ol-form ol-tight",
            self._seat_field("to_move"),
            self._first_field(),
            select(_LABELS["last_move"], self.action("set:last_move"), lasts, last),
            self._stepper("counter"),
            self._stepper("moves_left"),
        )
