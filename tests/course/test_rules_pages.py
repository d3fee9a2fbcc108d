import dataclasses
import io
import json
import pickle
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from figures import rules_pages
from onelib import doubleup, oneup
from onelib.core.rulings import BOOK, OURS
from tests.course.exercises import CHAPTERS

ROOT = Path(__file__).parents[2]
STALE = "Run: python figures/refresh.py rules"
each_game = pytest.mark.parametrize("game", [oneup, doubleup], ids=["oneup", "doubleup"])


@each_game
def test_every_option_is_described_and_every_variant_is_a_real_change(game):
    variants = [variant for ruling in game.RULINGS.values() for variant in ruling.variants]
    assert {variant.option for variant in variants} == {field.name for field in dataclasses.fields(game.Rules)}
    for variant in variants:
        if variant.value is not ...:
            assert eval(f"Rules({variant.setting})", {"Rules": game.Rules}) != game.Rules()


@each_game
def test_rulings_are_complete_hashable_and_picklable(game):
    variants = {variant for ruling in game.RULINGS.values() for variant in ruling.variants}
    for ruling in game.RULINGS.values():
        assert ruling.parts
        assert ruling.questions
        assert ruling in {pickle.loads(pickle.dumps(ruling))}
        for question in ruling.questions:
            assert question.source in ((BOOK, OURS) if ruling.book else (OURS,))
            assert question.variant in {None, *variants}


def test_the_committed_pages_are_fresh():
    for name, text in rules_pages.pages().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, STALE


def test_the_committed_pictures_are_fresh():
    pictures = rules_pages.pictures()
    assert {path.name for path in (ROOT / "figures").glob("rules-*.png")} == set(pictures), STALE
    for name, png in pictures.items():
        fresh, stored = (Image.open(file).convert("RGBA") for file in (io.BytesIO(png), ROOT / "figures" / name))
        assert fresh.size == stored.size, STALE
        # Processors round the edges of shapes a little differently.
        assert max(high for _, high in ImageChops.difference(fresh, stored).getextrema()) < 64, STALE


@pytest.mark.parametrize(("game", "name"), [(oneup, "rules-one-up.md"), (doubleup, "rules-double-up.md")])
def test_a_page_has_every_answer_with_its_source_and_option(game, name):
    page = rules_pages.pages()[name]
    for ruling in game.RULINGS.values():
        assert all(f"**{label}:** {words}" in page for label, words in ruling.parts)
        for question in ruling.questions:
            (block,) = (block for block in page.split("\n\n") if question.text in block)
            assert question.answer in block
            assert question.source in block
            assert not question.variant or question.variant.setting in block
    anchors = set(re.findall('<a id="(.*?)">', page))
    assert set(re.findall(r"\]\(#(.*?)\)", page)) <= anchors
    assert "|" not in page, "a table is too wide for a phone"


@pytest.mark.parametrize(("game", "name"), [("oneup", "01_oneup_rules"), ("doubleup", "04_doubleup_rules")])
def test_a_notebook_shows_every_chapter_under_its_title(game, name):
    cells = json.loads((ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    for number, chapter in enumerate(CHAPTERS[game], 1):
        (index,) = (at for at, source in enumerate(sources) if f'Course("{game}", chapter={number})' in source)
        assert f"## {number}. {chapter.title}\n" in sources[index - 1]
