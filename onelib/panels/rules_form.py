"""A form for the options of any game."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from onelib.core.options import option_words, options_of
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

    def render(self, before: str = "", after: str = "", leave_out: Collection[str] = ()) -> str:
        """The fields, between any of the owner's own."""
        fields = (self.field(key) for key in self._options if key not in leave_out)
        return box("ol-form", before, *fields, after, data_key=self.name)

    def field(self, key: str) -> str:
        option, choices, action = self._options[key], self._choices[key], self.action(f"set:{key}")
        if choices:
            return select(option.title, action, {_written(value): choices[value] for value in choices}, self.typed[key])
        return text_field(option.title, action, self.typed[key], placeholder=option.blank, inputmode="numeric")

    def do_set(self, key: str, typed: str) -> None:
        self.typed[key] = typed.strip()

    def value(self, key: str) -> Any:
        """One option as the form has it. An error calls it what its field is called."""
        option, typed = self._options[key], self.typed[key]
        name = f'"{option.title}"'
        value: Any
        if option.choices:
            value = next((choice for choice in self._choices[key] if _written(choice) == typed), typed)
        elif option.blank and typed.lower() in ("", option.blank):
            value = None
        else:
            value = typed_number(name, typed)
        return option.checked(value, name)


def field_words(rules: Any, key: str, value: Any) -> str:
    """An option and a value of it as a form has them, with no ruling's number: "Who may flip: anyone"."""
    return option_words(rules, key, value).replace(f" ({options_of(rules)[key].ruling})", "", 1)


def _written(value: object) -> str:
    return "" if value is None else str(value)
