"""Putting in what your own box holds, where ours is an inference. Each game has its part in `own_component.py`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

from onelib.core.checks import quote
from onelib.games import GAMES, Game
from onelib.learn.progress import section_name
from onelib.panels.base import Panel, Part
from onelib.panels.markup import column, heading, note
from onelib.views.findings import with_words

_OURS = {game.component: getattr(game.rules_type(), game.component) for game in GAMES.values()}


class Component(Part):
    """One game's board or deck. `rules` are that game's usual ones, with the component that is in use."""

    def __init__(self, game: Game, given: object, panel: "OwnComponentsPanel") -> None:
        super().__init__(game.key)
        self.game, self.panel, self.note = game, panel, ""
        self.rules = self.given = game.rules_type(**{game.component: given})
        self.watchers: list[Callable[[OwnComponentsPanel], None]] = []
        self.show()

    @property
    def is_ours(self) -> bool:
        return bool(self.rules == self.game.rules_type())

    def render(self) -> str:
        raise NotImplementedError

    def facts(self) -> str:
        """What is in use, in a sentence."""
        raise NotImplementedError

    def written(self) -> object:
        """What is in use, as it is kept."""
        return getattr(self.rules, self.game.component)

    def read(self, kept: Any) -> Any:
        """The rules with what `written` gave."""
        return self.game.rules_type(**{self.game.component: kept})

    def show(self) -> None:
        """Bring any fields up to date with `rules`."""

    def picture(self) -> str:
        """SVG for a notebook to store, if the facts are not enough."""
        return ""

    def captions(self) -> list[tuple[str, str]]:
        return [(f"{self.game.title} {self.game.component}", self.facts())]

    def take(self, rules: Any) -> None:
        self.rules, self.note = rules, ""
        self.show()
        for watcher in self.watchers:
            watcher(self.panel)

    def use(self, read: Callable[[], Any]) -> bool:
        """Put in and keep the rules that `read` gives, or say why not. Returns whether they were put in."""
        what = self.game.component
        try:
            rules = read()
        except ValueError as error:
            self.note = note(f"{error} The {what} in use is unchanged.", "bad", title="Not used.")
            return False
        self.take(rules)
        self.panel.progress.update(self.panel.section, **{what: self.written()})
        self.note = note(words := self.panel._next_step(what), "good")
        self.panel.announce(f"{words} {self.facts()}")
        return True


class OwnComponentsPanel(Panel):
    """Pick, draw or upload a ONE UP board, and upload a Double Up deck. A bad one changes nothing.

    `board` and `deck` are those in use, ready for `oneup.Rules(board=...)` and `doubleup.Rules(deck=...)`.
    What you put in is kept with your progress, so it is still in use after Run All.
    """

    def __init__(self, *, board: str = _OURS["board"], deck: Sequence[Any] = _OURS["deck"]) -> None:
        given, self._parts = {"board": board, "deck": deck}, dict[str, Component]()
        for game in GAMES.values():
            part = game.module("own_component", "panels").OwnComponent(game, given[game.component], self)
            self._parts[game.component] = part
            setattr(self, part.name, part)  # where its actions look for it
        super().__init__()
        parts = self._parts.values()
        is_ours = all(part.is_ours for part in parts)
        self.section = section_name("box", "own" if is_ours else " ".join(str(part.written()) for part in parts))
        self.recall()
        self.refresh()

    @property
    def board(self) -> str:
        return cast(str, self._parts["board"].rules.board)

    @property
    def deck(self) -> tuple[Any, ...]:
        return tuple(self._parts["deck"].rules.cards)

    def watch(self, what: str, watcher: Callable[["OwnComponentsPanel"], None]) -> None:
        """Call `watcher(self)` whenever a new "board", or a new "deck", is put in."""
        self._parts[what].watchers.append(watcher)

    def recall(self) -> None:
        kept = self.progress.get(self.section)
        for what, part in self._parts.items():
            rules = part.given
            with suppress(KeyError, ValueError):
                rules = part.read(kept[what])
            if rules != part.rules:
                part.take(rules)

    def render(self) -> str:
        return "".join(
            column(heading(f"{part.game.title} {what}"), part.render(), data_key=what)
            for what, part in self._parts.items()
        )

    def picture(self) -> str:
        parts = self._parts.values()
        captions = [caption for part in parts for caption in part.captions()]
        return with_words(next(filter(None, (part.picture() for part in parts))), captions)

    def _next_step(self, what: str) -> str:
        part = self._parts[what]
        taken = (
            f"The {part.game.title} referee above now uses this {what}" if part.watchers else f"This {what} is accepted"
        )
        return f"{taken}. For the games below, click the next cell and choose Run > Run Selected Cell and All Below."


def checked_box(components: object) -> OwnComponentsPanel | None:
    if not isinstance(components, OwnComponentsPanel | None):
        raise ValueError(f"components must be an OwnComponents, not {quote(components)}.")
    return components
