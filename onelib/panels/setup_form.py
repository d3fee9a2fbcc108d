"""What setting up a position has in common in the two games. Whatever is typed is kept as it was typed."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic

from onelib.core.match import S
from onelib.panels.base import Part
from onelib.panels.markup import box, button, text_field, typed_number
from onelib.panels.rules_form import RulesForm


class SetupForm(Part, Generic[S]):
    """A position that may be half-finished or impossible. `build` asks the engine which."""

    _LABELS: ClassVar[Mapping[str, str]]
    _LEAST: ClassVar[int] = 0  # of any number field

    def __init__(self, options: RulesForm[Any], announce: Callable[[str], None]) -> None:
        super().__init__("setup")
        self._options, self._announce = options, announce
        self.typed: dict[str, str] = {}

    def show(self, state: S) -> None:
        """Fill in every field from this state."""
        raise NotImplementedError

    def build(self, **changes: Any) -> S:
        """The position, under the options with these changes. Raises a ValueError in the form's own words."""
        raise NotImplementedError

    def render(self, ending: str) -> str:
        """The form. `ending` is markup that says whether the position will do."""
        raise NotImplementedError

    def follow_options(self) -> None:
        """Catch up with any option that changes what the form shows."""

    def retype(self, typed: Mapping[str, str]) -> None:
        """Fill in the fields as they were left, under the options as they now are."""
        self.follow_options()
        for key, text in typed.items():
            self.do_set(key, text)

    def do_set(self, key: str, typed: str) -> None:
        self.typed[key] = typed

    def do_step(self, key: str, by: str) -> None:
        self.typed[key] = str(max(self._count(key) + int(by), self._LEAST))
        self._announce(f"{self._LABELS[key]}: {self.typed[key]}.")

    def _blank(self, key: str) -> int:
        """What an empty number field stands for."""
        return self._LEAST

    def _number(self, key: str) -> int:
        typed = self.typed[key].strip()
        return typed_number(self._LABELS[key], typed) if typed else self._blank(key)

    def _count(self, key: str) -> int:
        """The number to step from, whatever is typed."""
        try:
            return self._number(key)
        except ValueError:
            return self._blank(key)

    def _field(self, key: str, **more: Any) -> str:
        return text_field(self._LABELS[key], self.action(f"set:{key}"), self.typed[key], data_live=True, **more)

    def _stepper(self, key: str) -> str:
        """A number to type, or to click up and down."""
        action, label = self.action(f"step:{key}"), self._LABELS[key]
        return box(
            "ol-stepper",
            self._field(key, placeholder=self._blank(key), inputmode="numeric"),
            button("−", action, -1, disabled=self._count(key) <= self._LEAST, aria_label=f"{label}: one less"),
            button("+", action, 1, aria_label=f"{label}: one more"),
            data_key=key,
        )
