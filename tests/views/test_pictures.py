import base64
import io
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from onelib import doubleup, oneup
from onelib.doubleup.engine.legend import legend_for
from onelib.views import palette
from onelib.views.display import svg_to_png
from onelib.views.doubleup.pictures import card_svg, cards_svg, table_svg
from onelib.views.oneup.pictures import board_svg, mini_svg
from onelib.views.svg import picture, text

START = ".GRG./PYPYP/RGRGR/.YPY."
BOARDS = [*oneup.BOARDS, "*....*/..##../....../*....*", "*......*/......../*......*"]


def words_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("board", BOARDS)
def test_every_board_has_a_control_for_each_hole_and_a_letter_on_each_bearing(board):
    state = oneup.start(oneup.Rules(board=board))
    while state.is_placing:
        state = state.play(state.legal_moves()[0])
    svg = board_svg(state, action="hole", track=False)
    controls = ElementTree.fromstring(svg).findall(".//*[@data-action]")
    assert [control.get("data-value") for control in controls] == list(state.rules.layout.index)
    assert sum("access square" in control.get("aria-label") for control in controls) == 4
    for drawn in (svg, mini_svg(state)):
        assert sorted(word for word in words_in(drawn) if word in "RGPY") == sorted("RGPY" * 4)


@pytest.mark.parametrize(
    ("most", "counter", "shown"),
    [(10, 1, range(1, 11)), (3, 2, range(1, 4)), (None, 40, range(33, 43)), (12, 12, range(3, 13))],
)
def test_the_track_shows_the_numbers_around_the_counter(most, counter, shown):
    words = words_in(board_svg(oneup.position(START, oneup.Rules(counter_max=most), counter)))
    assert words[words.index("Counter") + 1 :] == [str(number) for number in shown]


def test_the_barred_move_and_the_winning_line_are_drawn():
    state = oneup.position(START)
    assert palette.ALERT not in board_svg(state)
    assert palette.GOLD not in board_svg(state)
    assert palette.ALERT in board_svg(state.play("b1-a1"))
    assert palette.GOLD in board_svg(oneup.position(".GPG./PYPYP/RRRRG/.YGY."))


def test_overlays_are_drawn():
    svg = board_svg(
        oneup.position(START), arrows=["b1-a1", "c1-b1"], culprits=["c3"], labels={"a4": "<7"}, caption="a & b"
    )
    assert svg.count("ol-arrow") == 2
    assert {"!", "<7", "a & b"} <= set(words_in(svg))


def test_no_two_cards_differ_by_colour_alone():
    cards = set(doubleup.Rules().cards)
    shapes = {
        (*words_in(svg), *(node.get("d") or node.get("points") for node in ElementTree.fromstring(svg).iter()))
        for svg in map(card_svg, cards)
    }
    assert len(shapes) == len(cards)


def test_other_colours_and_symbols_are_drawn():
    legend = legend_for(["pink", "light-blue", "mauve", "teal", "red", "ochre"], ["star", "anchor", "acorn"])
    cards = [legend.card("mauve", 4, "anchor"), legend.card("light-blue", 4, "acorn"), legend.card("pink", 4, "star")]
    words = words_in(cards_svg(cards, legend))
    assert {"MAUVE", "LIGHT-BLUE", "PINK", legend.symbols["anchor"], legend.symbols["acorn"]} <= set(words)


def test_a_table_shows_only_the_hands_asked_for():
    state = doubleup.position(["R3c", "G4s B5t"], "Y7t")
    assert {"RED", "GREEN", "BLUE", "YELLOW"} <= set(words_in(table_svg(state)))
    words = words_in(table_svg(state, face_up=[0], names=["<b>Al</b>", "Bo\0"]))
    assert not {"GREEN", "BLUE"} & set(words)
    assert {"RED", "<b>Al</b> to play.", "Bo\ufffd: 2 cards"} <= set(words)


@pytest.mark.parametrize("state", [oneup.start(), doubleup.deal(12)])
def test_states_show_themselves(state):
    bundle = state._repr_mimebundle_()
    svg = ElementTree.fromstring(bundle["image/svg+xml"])
    dots = imread(io.BytesIO(base64.b64decode(bundle["image/png"])))
    assert dots.shape[:2] == (int(svg.get("height")), int(svg.get("width")))


def test_a_png_has_its_letters():
    assert imread(io.BytesIO(svg_to_png(picture(20, 20, "", text(10, 10, "W")))))[..., 3].sum() > 10
