"""Forms for the options of both games."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from onelib import doubleup, oneup
from onelib.core.checks import quote
from onelib.panels.base import Part
from onelib.panels.markup import select, text_field
from onelib.views.svg import tag

R = TypeVar("R", oneup.Rules, doubleup.Rules)


class _Option(NamedTuple):
    label: str
    choices: Mapping[Any, str] | None = None  # without them, a number is typed
    blank: str | None = None  # what typing nothing means, if that is allowed


_ONEUP = {
    "players": _Option("Players", {2: "2", 3: "3", 4: "4"}),
    "board": _Option(
        "Board (U1)",
        {name: name.replace("x", " × ").replace("-outside", ", access squares outside") for name in oneup.BOARDS},
    ),
    "colors": _Option(
        "Colours by seat (U2)",
        {
            "RGPY": "Red, green, purple, yellow",
            "GPYR": "Green, purple, yellow, red",
            "PYRG": "Purple, yellow, red, green",
            "YRGP": "Yellow, red, green, purple",
        },
    ),
    "reversal": _Option("Reversing a move (U5)", {"never": "Never", "own": "Within your own turn"}),
    "counter_max": _Option("Counter stops at (U6)", blank="never"),
    "advanced": _Option("Advanced play (U9)", {False: "Off", True: "Jumps between access squares"}),
}
_DOUBLEUP = {
    "target": _Option("Points to win (D19)", blank="plain game"),
    "hand_size": _Option("Cards dealt (D3)"),
    "rainbow": _Option("Rainbow wins (D10)", {None: "In the plain game", True: "Always", False: "Never"}),
    "two_digit": _Option("Two-digit rules take (D11)", {"match": "Any match", "sum": "Sums and wilds"}),
    "stuck_draw": _Option("Draw when stuck (D12)"),
    "may_pass": _Option("Who may flip (D12)", {False: "A stuck player", True: "Anyone"}),
    "stacking": _Option("A stack (D14)", {True: "Can be passed on", False: "Must be drawn"}),
    "double_up_draw": _Option("Draw for a Double Up (D15)"),
    "after_double_up": _Option(
        "Then play goes on (D17)", {"thrower": "After the thrower", "victim": "After the victim"}
    ),
}


def option_words(key: str, value: object) -> str:
    """An option and its value as the form words them, such as "Who may flip (D12): anyone"."""
    label, choices, blank = (_ONEUP | _DOUBLEUP)[key]
    words = choices[value].lower() if choices and value in choices else blank if value is None else value
    return f"{label}: {words}"


class RulesForm(Part, Generic[R]):
    """The options of whichever game `rules` belong to. A deck or a drawn board in them is kept.

    `leave_out` names options not to show.
    """

    def __init__(self, rules: R, *, name: str = "options", leave_out: tuple[str, ...] = ()) -> None:
        super().__init__(name)
        options = _ONEUP if isinstance(rules, oneup.Rules) else _DOUBLEUP
        self._options = {key: option for key, option in options.items() if key not in leave_out}
        self.show(rules)

    def show(self, rules: R) -> None:
        """Set every field from these rules."""
        self._base: R = rules
        self._typed = {key: _written(getattr(rules, key)) for key in self._options}
        for key, option in self._options.items():
            if option.choices and (value := getattr(rules, key)) not in option.choices:
                words = "Your own drawing" if "/" in value else value
                self._options[key] = option._replace(choices={**option.choices, value: words})

    def rules(self, **changes: Any) -> R:
        """The rules as the form has them, with these changes. Raises ValueError if they are impossible."""
        return replace(self._base, **{key: self.value(key) for key in self._options} | changes)

    def render(self, before: str = "", after: str = "") -> str:
        """The fields, between any of the owner's own."""
        fields = []
        for key, (label, choices, blank) in self._options.items():
            action, typed = self.action(f"set:{key}"), self._typed[key]
            if choices:
                fields.append(select(label, action, {_written(value): choices[value] for value in choices}, typed))
            else:
                fields.append(text_field(label, action, typed, placeholder=blank, inputmode="numeric"))
        return tag("div", before, *fields, after, class_="ol-form", data_key=self.name)

    def do_set(self, key: str, typed: str) -> None:
        self._typed[key] = typed.strip()

    def value(self, key: str) -> Any:
        """One option as the form has it."""
        (label, choices, blank), typed = self._options[key], self._typed[key]
        if choices:
            return next((value for value in choices if _written(value) == typed), typed)
        if blank and typed.lower() in ("", blank):
            return None
        if not (typed.isdecimal() and len(typed) < 20):
            raise ValueError(f'"{label}" must be a whole number, not {quote(typed)}.')
        return int(typed)


def _written(value: object) -> str:
    return "" if value is None else str(value)
