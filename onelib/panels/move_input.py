"""What the board and the card table share: they hand a tried move to their owner, and keep its refusal."""

from collections.abc import Callable
from typing import Any, Generic

from onelib.core.errors import IllegalMove, NotationError
from onelib.core.match import Match, S
from onelib.panels.base import Part
from onelib.panels.markup import note
from onelib.panels.ruling_cards import ruling_fold


class MoveInput(Part, Generic[S]):
    """`on_try(move)` gets every try, legal or not. If it raises IllegalMove, that becomes `refusal`."""

    def __init__(self, state: S, on_try: Callable[[Any], object], name: str = "") -> None:
        super().__init__(name or self.name)
        self._on_try = on_try
        self.show(state)

    def show(self, state: S) -> None:
        """Go on to this state, with nothing picked and nothing refused."""
        self.state = state
        self.refusal: ValueError | None = None

    def follow(self, match: Match[S]) -> None:
        """Show where the match has got to."""
        self.show(match.state)

    def attempt(self, move: object) -> None:
        """Try a move, or its text."""
        self.refusal = None
        try:
            self._on_try(move)
        except (IllegalMove, NotationError) as error:
            self.refusal = error

    @property
    def culprits(self) -> tuple[str, ...]:
        return self.refusal.culprits if isinstance(self.refusal, IllegalMove) else ()

    def refusal_note(self) -> str:
        """Why the last try was refused, if it was, to put beside the picture."""
        error = self.refusal
        if isinstance(error, IllegalMove):
            return note(str(error), "bad", title=f"{error.verdict}.") + ruling_fold(error.source)
        return note(str(error or ""), "bad")
