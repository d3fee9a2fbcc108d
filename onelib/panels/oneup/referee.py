"""A referee for ONE UP."""

from functools import partial
from typing import TYPE_CHECKING

from onelib import oneup
from onelib.core.checks import quote
from onelib.core.compiling import promptly
from onelib.core.errors import IllegalMove
from onelib.oneup import Move, State
from onelib.oneup.engine.notation import NO_PASSING, is_pass
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.markup import button, column, note, row
from onelib.panels.oneup.move_input import BoardInput
from onelib.panels.oneup.setup_form import BoardSetup
from onelib.panels.referee import RefereePanel
from onelib.panels.rules_form import RulesForm
from onelib.views.findings import Finding, Plays
from onelib.views.oneup import findings as oneup_findings
from onelib.views.oneup import words as oneup_words
from onelib.views.oneup.pictures import board_svg

if TYPE_CHECKING:
    from onelib.oneup.hints import Hint

_EXAMPLE = oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=2)


class OneUpRefereePanel(RefereePanel[State]):
    """Set up any position, try a move, and get the verdict and why; or ask what to play.

    start:      the position to open with; by default an example to change.
    move:       a move to try in it at once.
    components: an OwnComponents, whose board is taken up whenever it changes.
    """

    _OPTIONS_TITLE = "Players, board and rule options"
    _MOVE_EXAMPLE, _SEARCH_EXAMPLE = "b1-a1", "push back, diagonal, counter"

    def __init__(
        self,
        start: State | None = None,
        *,
        move: Move | str | None = None,
        components: OwnComponentsPanel | None = None,
    ) -> None:
        if not isinstance(start, State | None):
            raise ValueError(f"start must be a ONE UP position, not {quote(start)}.")
        super().__init__()
        state = start or _EXAMPLE
        self._advice: list[Hint] = []
        self.options = RulesForm(state.rules)
        self.setup = BoardSetup(self.options, self.announce)
        self._input = self.board = BoardInput(state, self._try)
        self._begin(state, move, components, is_example=start is None)

    def _take_up(self, components: OwnComponentsPanel) -> bool:
        if is_new := components.board != self.options.value("board"):
            self.options.show(self._rules_with(board=components.board))
        return bool(is_new)

    @property
    def _line(self) -> tuple[Move, ...]:
        return self._advice[-1].moves if self._advice else ()

    def do_advise(self, _: str) -> None:
        """Show the hints for this position, or put them away."""
        self._advice = [] if self._advice else self._hints()
        self.announce(" ".join(hint.text for hint in self._advice))

    def do_follow(self, _: str) -> None:
        """Play the advised turn."""
        moves, self._advice = self._line, []
        for move in moves:
            self.board.attempt(move)

    def _hints(self) -> "list[Hint]":
        from onelib.oneup.hints import hints  # the search is slow to load

        return promptly(partial(hints, asker=id(self)), self.state)

    def _try(self, move: Move | str) -> None:
        if is_pass(str(move)) and not (self.state.is_placing or self.state.is_over):
            self._tried = move
            raise IllegalMove(oneup.RULINGS["U6"], NO_PASSING)
        line = self._line
        super()._try(move)
        if line[1:] and line[0] == self._match.moves[-1]:  # the advice stays for as long as it is followed
            self._advice = self._hints()

    def _explain(self, state: State, move: Move) -> list[Finding]:
        return oneup_findings.findings(state, move)

    def _plays(self) -> list[Plays]:
        return oneup_findings.plays(self.state)

    def _status(self, state: State) -> str:
        return oneup_words.status(state)

    def _show(self) -> None:
        self._advice = []
        self.board.show(self.state, last=self._match.moves[-1] if self._match.moves else None)

    def _surface(self) -> str:
        arrows = [move for move in self._line if not move.is_call]
        return self.board.render(arrows=arrows, marked=self._advice[-1].holes if self._advice else ())

    def _more_tools(self) -> str:
        return button("What should I play?", "advise", disabled=self.state.is_over, aria_expanded=bool(self._advice))

    def _more_answers(self) -> str:
        if not self._advice:
            return ""
        *lead_up, best = self._advice
        return column(
            note(best.text, "good", title=f"{best.title}."),
            row(button("Play it for me", "follow")) if best.moves else "",
            *(note(hint.text, title=f"{hint.title}.") for hint in lead_up),
            data_key="advice",
        )

    def _still(self) -> str:
        return board_svg(
            self.state, culprits=self.board.culprits, last=self.board.last, caption=self._status(self.state)
        )
