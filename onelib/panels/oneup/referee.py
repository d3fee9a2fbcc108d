"""A referee for ONE UP."""

from onelib import oneup
from onelib.core.errors import IllegalMove
from onelib.core.match import Match
from onelib.games import ONE_UP
from onelib.learn.tasks import Hint
from onelib.oneup import Move, State
from onelib.oneup.engine.notation import NO_PASSING, is_pass
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.markup import button, column, note, row
from onelib.panels.oneup.move_input import BoardInput
from onelib.panels.oneup.rules_form import BoardRulesForm
from onelib.panels.oneup.setup_form import BoardSetup
from onelib.panels.referee import RefereePanel
from onelib.views.oneup.pictures import board_svg


class OneUpRefereePanel(RefereePanel[State]):
    """Set up any position, try a move, and get the verdict and why; or ask what to play.

    start:      the position to open with; by default an example to change.
    move:       a move to try in it at once.
    components: an OwnComponents, whose board is taken up whenever it changes.
    """

    _GAME, _FORM, _INPUT = ONE_UP, BoardSetup, BoardInput
    _OPTIONS = BoardRulesForm
    _EXAMPLE = oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=2)
    _MOVE_EXAMPLE, _SEARCH_EXAMPLE = "b1-a1", "push back, diagonal, counter"

    board: BoardInput
    _advice: list[Hint]

    def _take_up(self, components: OwnComponentsPanel) -> bool:
        if is_new := components.board != self.options.value("board"):
            self._change_options(board=components.board)
        return bool(is_new)

    @property
    def _line(self) -> tuple[Move, ...]:
        return self._advice[-1].moves if self._advice else ()

    def do_advise(self, _: str) -> None:
        """Show the hints for this position, or put them away."""
        self._advice = [] if self._advice else self.board.hints()
        self.announce(" ".join(hint.text for hint in self._advice))

    def do_follow(self, _: str) -> None:
        """Play the advised turn."""
        moves, self._advice = self._line, []
        for move in moves:
            self.board.attempt(move)

    def _try(self, move: Move | str) -> None:
        if is_pass(str(move)) and not (self.state.is_placing or self.state.is_over):
            self._tried = move
            raise IllegalMove(oneup.RULINGS["U6"], NO_PASSING)
        line = self._line
        super()._try(move)
        is_following = line[1:] and line[0] == self._match.moves[-1]
        self._advice = self.board.hints() if is_following else []

    def _start_from(self, match: Match[State]) -> None:
        self._advice = []
        super()._start_from(match)

    def _surface(self) -> str:
        arrows = [move for move in self._line if not move.is_call]
        return self.board.render(arrows=arrows, marked=self._advice[-1].holes if self._advice else ())

    def _more_answers(self) -> str:
        if not self._advice:
            return ""
        *lead_up, best = self._advice
        return column(
            column(note(best.text, "good", title=f"{best.title}."), data_verdict=True),
            row(button("Play it for me", "follow")) if best.moves else "",
            *(note(hint.text, title=f"{hint.title}.") for hint in lead_up),
            data_key="advice",
        )

    def _still(self) -> str:
        return board_svg(
            self.state, culprits=self.board.culprits, last=self.board.last, caption=self._status(self.state)
        )
