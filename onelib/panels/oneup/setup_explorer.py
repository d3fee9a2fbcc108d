"""Place the bearings yourself, and see what the opening book says of every choice."""

from onelib.core.checks import quote
from onelib.core.rng import Rng
from onelib.core.words import listing
from onelib.oneup import book
from onelib.oneup.engine.notation import Move, parse_diagram
from onelib.oneup.engine.positions import placing, position, start
from onelib.oneup.engine.state import State
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.markup import button, paragraph
from onelib.panels.oneup.board_input import BoardInput
from onelib.views.oneup import book_marks
from onelib.views.oneup.pictures import board_svg


class SetupExplorerPanel(Panel):
    """Click a hole to place the next bearing. `state` is the position on screen, ready for `OneUpGame`.

    state: a placement position or a start that the book covers; by default the empty board.
    seed:  drives the random set-ups.
    """

    def __init__(self, state: State | None = None, *, seed: int = 0) -> None:
        state = start() if state is None else _covered(state)
        self._rng = Rng(seed)
        super().__init__()
        self._history = [state]
        self._typed, self._typed_refusal = state.diagram, ""
        self.board = BoardInput(state, self._place)
        self.refresh()

    @property
    def state(self) -> State:
        return self._history[-1]

    @property
    def verdict(self) -> book.Verdict:
        verdict = book.lookup(self.state)
        assert verdict is not None  # every state in the history is covered
        return verdict

    def render(self) -> str:
        state = self.state
        return markup.beside(
            self.board.render(guide=False, track=False, **book_marks.overlays(state)),
            markup.heading(self._headline()),
            paragraph(self._next_words()),
            self.board.refusal_note(),
            markup.row(
                button("Best placement", "best", primary=True, disabled=not state.is_placing),
                button("Undo", "undo", disabled=len(self._history) == 1),
                button("Empty board", "clear"),
                button("Random set-up", "random"),
            ),
            markup.text_field("Or type a diagram, rows from the top, and press Enter", "diagram", self._typed),
            markup.note(self._typed_refusal, "bad"),
            paragraph("These results are exact for two players on the 4 x 5 board that we inferred.", quiet=True),
        )

    def picture(self) -> str:
        return board_svg(self.state, track=False, caption=self._headline(), **book_marks.overlays(self.state))

    def do_best(self, _: str) -> None:
        if self.state.is_placing:
            self._place(self.verdict.move)

    def do_undo(self, _: str) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._show()

    def do_clear(self, _: str) -> None:
        self._go_to(start(self.state.rules))

    def do_random(self, _: str) -> None:
        state = start(self.state.rules)
        while state.is_placing:
            state = state.play(self._rng.choice(state.legal_moves()))
        self._go_to(state)

    def do_diagram(self, text: str) -> None:
        rules = self.state.rules
        try:
            has_neutrals = not set(parse_diagram(text, rules.layout)).isdisjoint(rules.colors[rules.players :])
            self._go_to(_covered((position if has_neutrals else placing)(text, rules)))
        except ValueError as error:
            self._typed, self._typed_refusal = text, str(error)

    def _place(self, move: Move) -> None:
        if self.state.is_placing:
            self._go_to(self.state.play(move), move)
        else:
            self.board.refusal = ValueError("The set-up is finished. Undo a placement, or empty the board.")

    def _go_to(self, state: State, last: Move | None = None) -> None:
        if state != self.state:
            self._history.append(state)
        self._show(last)

    def _show(self, last: Move | None = None) -> None:
        self._typed, self._typed_refusal = self.state.diagram, ""
        self.board.show(self.state, last)
        self.announce(f"{self._headline()}. {self._next_words()}")

    def _headline(self) -> str:
        return f"With best play: {book_marks.words(self.verdict, self.state.rules)}"

    def _next_words(self) -> str:
        state, rules = self.state, self.state.rules
        player = rules.color_name(state.to_move).capitalize()
        if not state.is_placing:
            return f"The set-up is finished. {player} moves first, and {self.verdict.move} is a best move."
        best = sorted(hole for hole, after in book.choices(state).items() if str(after) == str(self.verdict))
        return (
            f"{player} to place: click a labelled hole. Each label is the result of placing there: "
            f"{rules.colors[0]}5 means that {rules.color_name(0)} wins by round 5. Best: {listing(best, 'or')}."
        )


def _covered(state: object) -> State:
    if not isinstance(state, State):
        raise ValueError(f"state must be a ONE UP state, not {quote(state)}.")
    if book.lookup(state) is None:
        raise ValueError(
            book.why_not(state.rules)
            or "The opening book covers the set-up and the start: the corners empty, no line made and no move played."
        )
    return state
