"""The rules pages in docs/, written from the rulings and illustrated by the course's exercises."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from onelib import doubleup, oneup
from onelib.core.rulings import BOOK, OURS, Question, Ruling
from onelib.doubleup import lessons as doubleup_lessons
from onelib.doubleup.engine.notation import parse_cards
from onelib.learn.tasks import Chapter
from onelib.oneup import lessons as oneup_lessons
from onelib.views.display import svg_to_png
from onelib.views.doubleup.pictures import cards_svg
from onelib.views.lesson_svg import example_svg, example_words
from onelib.views.oneup.pictures import board_svg

_ZOOM = 1.25


class _Picture(NamedTuple):
    name: str
    words: str
    svg: str


class _Page(NamedTuple):
    name: str
    title: str
    module: str
    publisher: str
    summary: str
    picture_key: str
    notebook: str
    rulings: Mapping[str, Ruling]
    chapters: tuple[Chapter, ...]
    examples: Mapping[str, str]  # a ruling's id, and the exercise that illustrates it
    opening: _Picture  # illustrates the first ruling


def pages() -> dict[str, str]:
    """Each page's file name under docs/, and its Markdown."""
    return {f"rules-{page.name}.md": "\n\n".join(_blocks(page)) + "\n" for page in _pages()}


def pictures() -> dict[str, bytes]:
    """Each picture's file name under figures/, and its PNG."""
    return {
        _file_name(page, picture): svg_to_png(picture.svg, zoom=_ZOOM)
        for page in _pages()
        for picture in _pictures(page).values()
    }


def _pages() -> Iterator[_Page]:
    yield _Page(
        name="one-up",
        title="ONE UP",
        module="oneup",
        publisher="Family Games America",
        summary="Be the first to line up your four bearings, or to put them on the four corners. You may slide "
        "anyone's bearing, and turns grow: one move each in the first round, two in the second, and so on.",
        picture_key="In the pictures you are red, and faded bearings do not matter.",
        notebook="01_oneup_rules",
        rulings=oneup.RULINGS,
        chapters=oneup_lessons.CHAPTERS,
        examples={"U3": "set-up", "U4": "any-bearing", "U5": "barred", "U6": "win-early", "U7": "diagonal"}
        | {"U8": "rivals-line", "U9": "jump"},
        opening=_Picture(
            "board",
            "A board ready to play: 16 bearings, four empty corners, and the counter on 1.",
            board_svg(oneup.position(".GRG./PYPYP/RGRGR/.YPY.")),
        ),
    )
    yield _Page(
        name="double-up",
        title="1Up Double Up",
        module="doubleup",
        publisher="Quiet Storm Games",
        summary="Be the first to lay all your cards. Match the face-up card, called the rule, by colour, number or "
        "symbol, or with cards that add up to it. Symbols make the next player draw. A wild thrown at a player "
        "with one card makes them draw two.",
        picture_key="In the pictures, the cards that you lay are numbered in order. Ben and Cleo are your rivals.",
        notebook="04_doubleup_rules",
        rulings=doubleup.RULINGS,
        chapters=doubleup_lessons.CHAPTERS,
        examples={"D5": "colour", "D6": "sum-order", "D7": "tens", "D8": "symbols", "D9": "wild", "D10": "rainbow"}
        | {"D11": "cover-units", "D12": "stuck", "D13": "flipped-wild", "D14": "pass-stack", "D15": "throw"}
        | {"D16": "throw-stack", "D19": "score"},
        opening=_Picture(
            "cards",
            "Six numbered cards, one of each colour, and the four kinds of wild: free, even, odd and coloured.",
            cards_svg(parse_cards("R1 O2t Y4c G5s B9c P10t W W-even W-odd W-red"), per_row=5),
        ),
    )


def _pictures(page: _Page) -> dict[str, _Picture]:
    """The picture for each ruling that has one."""
    exercises = {exercise.key: exercise for chapter in page.chapters for exercise in chapter.tasks}
    return {next(iter(page.rulings)): page.opening} | {
        ruling: _Picture(name, example_words(exercises[name]), example_svg(exercises[name]))
        for ruling, name in page.examples.items()
    }


def _file_name(page: _Page, picture: _Picture) -> str:
    return f"rules-{page.name}-{picture.name}.png"


def _blocks(page: _Page) -> Iterator[str]:
    yield f"<!-- Edit onelib/{page.module}/engine/rulings.py, then run `python figures/refresh.py rules`. -->"
    yield f"# The rules of {page.title}"
    yield page.summary
    yield (
        f"Settling an argument? Go to the [questions](#{page.name}-questions), or set up the position in "
        "[the referee](../notebooks/08_referee.ipynb). "
        f"To learn by playing, take [the course](../notebooks/{page.notebook}.ipynb). "
        "For the table, there is [a card](../notebooks/08_referee.ipynb#Reference-cards) with the rules in short."
    )
    yield (
        f"This page is unofficial, and in our own words. The game is published by {page.publisher}. "
        f"**{BOOK}** marks what their rulebook says. **{OURS}** marks what we decided where it is silent "
        "or can be read two ways; your table may decide otherwise."
    )
    yield "## The rules"
    yield page.picture_key
    shown = _pictures(page)
    for ruling in page.rulings.values():
        yield _target(ruling.id.lower(), f"### {ruling.id}. {ruling.title}")
        yield from (f"**{label}:** {words}" for label, words in ruling.parts)
        if picture := shown.get(ruling.id):
            yield f"![{picture.words}](../figures/{_file_name(page, picture)})"
    yield _target(f"{page.name}-questions", "## Questions players ask")
    yield " · ".join(f"[{ruling.title}](#{ruling.id.lower()}-questions)" for ruling in page.rulings.values())
    for ruling in page.rulings.values():
        yield _target(f"{ruling.id.lower()}-questions", f"### {ruling.title}")
        yield from (_answer(ruling, question) for question in ruling.questions)
    yield "## Other ways to play"
    yield f'Each is an option of `{page.module}.Rules`. On screen, most are under "Players, bots and rules".'
    yield "\n".join(
        f"- `{variant.setting}`: {variant.effect} ({_cite(ruling)})"
        for ruling in page.rulings.values()
        for variant in ruling.variants
    )


def _answer(ruling: Ruling, question: Question) -> str:
    answer = f"**{question.text}**\\\n{question.answer} *{question.source} ({_cite(ruling)}).*"
    return f"{answer} Option `{question.variant.setting}`: {question.variant.effect}" if question.variant else answer


def _cite(ruling: Ruling) -> str:
    return f"[{ruling.id}](#{ruling.id.lower()})"


def _target(name: str, heading: str) -> str:
    """JupyterLab and GitHub name a heading differently, so it gets an anchor of ours.

    Lab looks for it in every open tab, so the two pages share no name.
    """
    return f'<a id="{name}"></a>\n\n{heading}'
