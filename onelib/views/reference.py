"""A reference card: a game's rules on one small page. Each game words its own, in `views/KEY/reference.py`.

In those words [square brackets] mark our reading, and {braces} what the table has chosen.
"""

import math
import re
from typing import Any

from onelib.core.options import changed, options_of
from onelib.games import game_of
from onelib.views.findings import with_words
from onelib.views.svg import escape, picture, tag, text

_ROOM = 1_050  # letters that fit at full size, even in a wide font
_MARKS = {"[": '<span class="ol-ours">', "]": "<sup>†</sup></span>", "{": "<mark>", "}": "<sup>★</sup></mark>"}


class Reference:
    """The card for these rules. A changed option that its words do not speak of gets a line at the foot.

    >>> from onelib import doubleup
    >>> "{Deal 7 cards each.}" in dict(Reference(doubleup.Rules(hand_size=7)).lines)["Start"]
    True
    """

    def __init__(self, rules: Any) -> None:
        game = game_of(rules)
        self.rules, self.title = rules, game.title
        self.lines: list[tuple[str, str]] = []  # each a heading and its words
        self.picture_letters = 0  # how many letters the pictures take the room of
        self._pictures: list[tuple[str, str]] = []
        self._parts: list[str] = []
        self._unsaid = changed(rules)
        self._key = "Unofficial. [This marks our reading.]" + " {This, your choice.}" * bool(self._unsaid)
        game.module("reference", "views").write(self)
        if others := " ".join(self.option(name) for name in list(self._unsaid)):
            self.line("Also", others)

    def option(self, name: str, usual: str = "", chosen: str = "") -> str:
        """The `usual` words; or, if the option is changed, those `chosen`, which by default are its own."""
        self._unsaid.pop(name, None)
        if name not in changed(self.rules):
            return usual
        value, declared = getattr(self.rules, name), options_of(self.rules).get(name)
        if not chosen and declared:
            named = f"{declared.title}: {declared.words(value).lower()}."
            chosen = named if declared.span else declared.ways.get(value, named)
        return f"{{{chosen or f'{name}: {value}.'}}}"

    def number(self, name: str, words: str) -> str:
        """Words that hold the option's value already."""
        return self.option(name, words, words)

    def line(self, heading: str, *sentences: str, svg: str = "") -> None:
        self._parts.append(tag("p", self._entry(svg, heading, " ".join(filter(None, sentences)))))

    def tiles(self, *tiles: tuple[str, str, str]) -> None:
        """Pictures side by side, each with a heading and its words."""
        self._parts.append(tag("div", *(tag("p", self._entry(*tile)) for tile in tiles), class_="ol-tiles"))

    def _entry(self, svg: str, heading: str, words: str) -> str:
        self.lines += [(heading, words)] * bool(words)
        self._pictures += [(heading, svg)] * bool(svg)
        return svg + tag("span", tag("b", escape(heading), ": " * bool(words)), _marked(words))

    def html(self) -> str:
        """The more that it says, the smaller its type, so that it keeps its size."""
        letters = sum(len(heading + words) for heading, words in self.lines) + self.picture_letters
        fit = f"--ol-fit:{min(1, math.sqrt(_ROOM / letters)):.2f}"
        head, foot = tag("header", escape(self.title)), tag("footer", _marked(self._key))
        return tag("article", head, *self._parts, foot, class_="ol-reference", style=fit)

    def svg(self) -> str:
        """The same with its pictures in a column, for a notebook to store."""
        column = (
            tag("svg", re.sub(r' width="\d+" height="\d+"', "", svg, count=1), y=150 * at, width=150, height=110)
            + text(75, 150 * at + 124, heading)
            for at, (heading, svg) in enumerate(self._pictures)
        )
        signs = str.maketrans({"]": "]†", "{": "[", "}": "]★"})
        lines = [(heading, words.translate(signs)) for heading, words in [(self.title, self._key), *self.lines]]
        return with_words(picture(150, 150 * len(self._pictures), "", *column), lines)


def _marked(words: str) -> str:
    return re.sub(r"[][{}]", lambda mark: _MARKS[mark[0]], escape(words))
