"""Forms for the options of both games."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from onelib.core.options import options_of
from onelib.panels.base import Part
from onelib.panels.markup import box, select, text_field, typed_number

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

R = TypeVar("R", bound="DataclassInstance")


class RulesForm(Part, Generic[R]):
    """The options of whichever game `rules` belong to. A deck or a drawn board in them is kept.

    `leave_out` names options not to show.
    """

    def __init__(self, rules: R, *, name: str = "options", leave_out: tuple[str, ...] = ()) -> None:
        super().__init__(name)
        # A deck has a form of its own.
        declared = options_of(rules).items()
        self._options = {key: each for key, each in declared if (each.choices or each.span) and key not in leave_out}
        self._choices = {key: dict(option.choices) for key, option in self._options.items()}
        self.show(rules)

    def show(self, rules: R) -> None:
        """Set every field from these rules."""
        self.base: R = rules
        self.typed = {key: _written(getattr(rules, key)) for key in self._options}
        for key, option in self._options.items():
            if option.choices:
                self._choices[key][getattr(rules, key)] = option.words(getattr(rules, key))

    def rules(self, **changes: Any) -> R:
        """The rules as the form has them, with these changes. Raises ValueError if they are impossible."""
        return replace(self.base, **{key: self.value(key) for key in self._options} | changes)

    def change(self, fallback: R, **changes: Any) -> None:
        """Make these changes in the form. If it holds impossible rules, start from `fallback` instead."""
        try:
            self.show(self.rules(**changes))
        except ValueError:
            self.show(replace(fallback, **changes))

    def render(self, before: str = "", after: str = "") -> str:
        """The fields, between any of the owner's own."""
        fields = []
        for key, option in self._options.items():
            label, choices, blank = option.label, self._choices[key], option.blank
            action, typed = self.action(f"set:{key}"), self.typed[key]
            if choices:
                fields.append(select(label, action, {_written(value): choices[value] for value in choices}, typed))
            else:
                fields.append(text_field(label, action, typed, placeholder=blank, inputmode="numeric"))
        return box("ol-form", before, *fields, after, data_key=self.name)

    def do_set(self, key: str, typed: str) -> None:
        self.typed[key] = typed.strip()

    def value(self, key: str) -> Any:
        """One option as the form has it. An error calls it by its label."""
        option, typed = self._options[key], self.typed[key]
        name = f'"{option.label}"'
        value: Any
        if option.choices:
            value = next((choice for choice in self._choices[key] if _written(choice) == typed), typed)
        elif option.blank and typed.lower() in ("", option.blank):
            value = None
        else:
            value = typed_number(name, typed)
        return option.checked(value, name)


def _written(value: object) -> str:
    return "" if value is None else str(value)
