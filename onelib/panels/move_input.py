"""What the board and the card table share: they hand a tried move to their owner, and keep its refusal."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from onelib.core.errors import IllegalMove, NotationError
from onelib.core.state import GameState
from onelib.panels import markup
from onelib.panels.base import Part

S = TypeVar("S", bound=GameState)


class MoveInput(Part, Generic[S]):
    """`on_try(move)` gets every try, legal or not. If it raises IllegalMove, that becomes `refusal`."""

    def __init__(self, name: str, state: S, on_try: Callable[[Any], object]) -> None:
        super().__init__(name)
        self._on_try = on_try
        self.show(state)

    def show(self, state: S) -> None:
        """Go on to this state, with nothing picked and nothing refused."""
        self.state = state
        self.refusal: ValueError | None = None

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
        return markup.refusal(self.refusal)
