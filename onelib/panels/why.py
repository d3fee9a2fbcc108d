"""The "Why?" button, and the graph that it opens."""

from typing import Any

from onelib.games import game_of
from onelib.panels.base import Part
from onelib.panels.markup import button, column, row


class Why(Part):
    """The answer comes from `panels/GAME/why.py`, and stays for as long as the same state is rendered."""

    _state: Any = None
    _answer = ""

    def render(self, state: Any) -> str:
        """`state` is the one whose mover is asked about. Nothing is proved in a game with secrets."""
        if state != self._state:
            self._state, self._answer = state, ""
        if state is None or game_of(state).has_secrets or not self._module.has_answer(state):
            return ""
        ask = button("Why?", self.action("close" if self._answer else "open"), aria_expanded=bool(self._answer))
        return column(row(ask), self._answer, data_key="why")

    def do_open(self, opened: str) -> None:
        if self._state is not None:
            self._answer = self._module.why(self._state, self.action("open"), opened)

    def do_close(self, _: str) -> None:
        self._answer = ""

    @property
    def _module(self) -> Any:
        return game_of(self._state).module("why", "panels")
