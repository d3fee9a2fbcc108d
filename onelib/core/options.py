"""A game declares each option once, as a field of its `Rules`.

The checks, the forms, the words on screen, the rulings' other ways to play and the tests' random rules follow.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, TypeVar

from onelib.core.checks import one_of, whole_number
from onelib.core.rulings import Ruling, Variant
from onelib.core.words import listing

T = TypeVar("T")


@dataclass(frozen=True)
class RuleOption:
    """One of a list of `choices`, a whole number in a `span`, or whatever `read` accepts."""

    title: str  # what its control is called
    ruling: str  # the id of the ruling that it changes
    ways: Mapping[Any, str]  # some other values, each with what then happens
    choices: Mapping[Any, str] = field(default_factory=dict)  # each with its words
    span: tuple[int, int | None] | None = None
    blank: str | None = None  # what None means, if a number may be left out
    read: Callable[[Any], Any] | None = None  # checks a value, which need not be among the choices
    unlisted: Callable[[Any], str] = str  # the words for such a value

    @property
    def label(self) -> str:
        return f"{self.title} ({self.ruling})"

    def checked(self, value: Any, name: str) -> Any:
        """The value as `Rules` keep it, or a ValueError that calls the option by this name."""
        if self.read:
            return self.read(value)
        if self.span:
            return None if value is None and self.blank else whole_number(name, value, *self.span)
        return one_of(name, value, list(self.choices))

    def words(self, value: Any) -> str:
        """A value as its control shows it."""
        if self.choices and value in self.choices:
            return self.choices[value]
        return self.blank if value is None and self.blank else self.unlisted(value)


def option(default: T, title: str, ruling: str, *, ways: Mapping[Any, str], **kind: Any) -> T:
    """A field of `Rules`. The other arguments are `RuleOption`'s."""
    return field(default=default, metadata={RuleOption: RuleOption(title, ruling, ways, **kind)})


def options_of(rules: Any) -> Mapping[str, RuleOption]:
    """The options of some `Rules`, or of their class, by name. A plain field gets no control, and is left out."""
    return _declared(rules if isinstance(rules, type) else type(rules))


@cache
def _declared(kind: Any) -> Mapping[str, RuleOption]:
    return {each.name: each.metadata[RuleOption] for each in fields(kind) if RuleOption in each.metadata}


def check_options(rules: Any) -> None:
    """Check every option of frozen `Rules`, and give each its one spelling."""
    for name, declared in options_of(rules).items():
        object.__setattr__(rules, name, declared.checked(getattr(rules, name), name))


def changed(rules: Any) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    return {each.name: value for each in fields(rules) if (value := getattr(rules, each.name)) != each.default}


def option_words(rules: Any, name: str, value: Any) -> str:
    """An option and a value of it as the controls word them, such as "Who may flip (D12): anyone"."""
    if not (declared := options_of(rules).get(name)):
        return f"{name}: {value}"
    words = declared.words(value)
    return f"{declared.label}: {words[:1].lower()}{words[1:]}"


def describe(rules: Any, names: Iterable[str] | None = None) -> str:
    """These options in the controls' words, each in quotes; by default all that are changed."""
    names = changed(rules) if names is None else names
    return listing([f'"{option_words(rules, name, getattr(rules, name))}"' for name in names])


def refuse_unknown(rules: Any, known: Collection[str], who: str) -> None:
    """Refuse a changed option that `who` was not written for: ignoring it would answer for another game."""
    if unknown := [name for name in changed(rules) if name not in known]:
        raise ValueError(f"{who} does not know {describe(rules, unknown)}.")


def variant(rules: Any, name: str, *value: Any) -> Variant:
    """One of an option's other ways to play; by default its first."""
    ways = options_of(rules)[name].ways
    chosen = value[0] if value else next(iter(ways))
    return Variant(name, chosen, ways[chosen])


def with_variants(rulings: Iterable[Ruling], rules: Any) -> dict[str, Ruling]:
    """The rulings by id, each with the other ways to play that its options declare."""

    def variants(ruling: Ruling) -> tuple[Variant, ...]:
        own = {name: declared for name, declared in options_of(rules).items() if declared.ruling == ruling.id}
        return tuple(variant(rules, name, value) for name in own for value in own[name].ways)

    return {ruling.id: replace(ruling, variants=variants(ruling)) for ruling in rulings}
