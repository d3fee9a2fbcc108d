"""A game's reference card, to keep beside the table or to print."""

from collections.abc import Callable
from typing import Any

from onelib import games
from onelib.core.options import changed
from onelib.learn.progress import section_name
from onelib.panels.base import STATIC, Panel
from onelib.panels.components import OwnComponentsPanel, checked_box
from onelib.panels.markup import button, fold, note, row
from onelib.panels.rules_form import RulesForm
from onelib.views.reference import Reference
from onelib.views.sheets import sheet

_TO_A_PAGE = 4


class ReferenceCardPanel(Panel):
    """The rules of a game on one card, with our readings and your house rules marked. It prints four to a page.

    rules:      "oneup" or "doubleup", or either game's `Rules`.
    components: an `OwnComponents`, whose board or deck is shown if it is not ours.

    `rules` are then those on the card. What you change under "House rules" is kept with your progress.

    >>> from onelib import doubleup
    >>> "Deal 7 cards each." in ReferenceCardPanel(doubleup.Rules(hand_size=7)).sheet()
    True
    """

    def __init__(self, rules: Any, *, components: OwnComponentsPanel | None = None) -> None:
        given = games.named(rules).rules_type() if isinstance(rules, str) else rules
        self._game, self._box = games.game_of(given), checked_box(components)
        given = getattr(given, "rules", given)  # a position will do
        super().__init__()
        self.follows: Callable[[], Any] = lambda: given
        self._section = section_name("card", self._game.key, f"{self.progress.page} {changed(given)}")
        if components:
            components.watch(self._game.component, lambda _: self.refresh())
        self.refresh()

    def refresh(self) -> None:
        """The form holds the rules that are followed, but for what the reader has set in it."""
        self.rules, self._problem, part = self.follows(), "", self._game.component
        self._form, own = RulesForm(self.rules), getattr(self._box, part, None)
        for key, typed in self._set().items():
            self._form.do_set(key, typed)
        is_own = own not in (None, getattr(self._game.rules_type, part)) and part not in self._set()
        try:
            self.rules = self._form.rules(**{part: own} if is_own else {})
            self._form.show(self.rules)
        except ValueError as error:
            self._problem = str(error)
        super().refresh()

    def _set(self) -> dict[str, str]:
        kept = self.progress.get(self._section)
        return {key: typed for key, typed in kept.items() if key in self._form.typed and isinstance(typed, str)}

    def press(self, action: str, value: str | bytes = "") -> None:
        if key := action.partition(self._form.action("set:"))[2]:
            self.progress.update(self._section, **{key: value})
            self.refresh()
        else:
            super().press(action, value)

    def do_usual(self, _: str) -> None:
        self.progress.update(self._section, **dict.fromkeys(self._set()))

    def sheet(self) -> str:
        """A page of cards to print, as HTML."""
        styles = (STATIC / "reference.css").read_text(encoding="utf-8")
        return sheet(f"{self._game.title}: rules cards", styles, *[Reference(self.rules).html()] * _TO_A_PAGE)

    def do_print(self, _: str) -> None:
        self.send({"print": self.sheet()})

    def do_download(self, _: str) -> None:
        self.download(f"{self._game.key}-cards.html", self.sheet())

    def render(self) -> str:
        problem = note(self._problem, "bad", title="The card lacks your changes.")
        ways = row(
            button("Print four to a page", "print", primary=True, disabled=bool(problem), data_once=True),
            button("Download", "download", disabled=bool(problem), data_once=True),
        )
        undo = row(button("Undo my changes", "usual", disabled=not self._set()))
        return Reference(self.rules).html() + ways + fold("House rules", self._form.render(), undo) + problem

    def picture(self) -> str:
        return Reference(self.follows()).svg()  # a notebook stores this, so an earlier visit stays out of it
