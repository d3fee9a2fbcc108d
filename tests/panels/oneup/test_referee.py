import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from onelib import NotationError, doubleup, oneup
from onelib.oneup.engine.state import is_lined_up
from onelib.widgets import OneUpReferee
from tests.oneup.random_play import any_match
from tests.panels.fields import enter
from tests.panels.screen import Screen, click

START = ".GRG./PYPYP/RGRGR/.YPY."
MOVED = ".GRG./PYPYP/RGRGR/Y.PY."
MID_TURN = oneup.position(MOVED, counter=3, moves_left=2, last_move="b1-a1")


def test_a_whole_board_takes_one_click_a_bearing():
    referee, wanted = OneUpReferee(), oneup.position("RRR../GPYRG/PYGPY/.GPY.", counter=2)
    click(referee, "setup.clear")
    assert "0 red bearings" in Screen(referee).text
    for hole in sorted(wanted.rules.layout.index, key=lambda hole: "RGPY.".index(wanted.at(hole)))[:16]:
        click(referee, "setup.hole", hole)
    click(referee, "page", "try")
    assert referee.state == wanted


def test_a_dispute_in_mid_turn_is_settled_by_clicks_and_can_be_played_the_other_way():
    referee = OneUpReferee()
    click(referee, "setup.hole", "b1")
    click(referee, "setup.hole", "a1")
    click(referee, "setup.step:counter", 1)
    click(referee, "setup.step:moves_left", -1)
    assert any(element.get("value") == "b1-a1" for element in Screen(referee).elements)
    enter(referee, "setup.set:last_move", "b1-a1")
    click(referee, "page", "try")
    assert referee.state == MID_TURN

    click(referee, "board.hole", "a1")
    click(referee, "board.hole", "b1")
    text = Screen(referee).text
    assert "Not allowed, by our reading." in text and "ruling U5" in text
    assert all(f"{label} {words}" in text for label, words in oneup.RULINGS["U5"].parts)
    assert referee.markup.count('class="ol-culprit"') == 2
    assert "Playing with" not in text
    assert "reversal=" not in text
    click(referee, "allow", "reversal")
    assert "Reversing a move: within your own turn." in Screen(referee).text
    assert referee.verdict.startswith("Allowed.")
    assert (referee.state.diagram, referee.state.rules.reversal) == (START, "own")
    click(referee, "usual")
    assert referee.state == MID_TURN
    assert referee.verdict.startswith("Not allowed, by our reading.")
    assert not Screen(referee).controls("usual")


def test_an_option_is_offered_only_if_it_would_help():
    referee = OneUpReferee(oneup.position(MOVED, to_move=1, last_move="b1-a1"), move="a1-b1")
    assert referee.verdict.startswith("Not allowed.")
    assert not Screen(referee).controls("allow")


def test_typed_moves_are_played_and_taken_back():
    referee = OneUpReferee(oneup.position(START, counter=3))
    click(referee, "try")
    assert referee.verdict.startswith("Type a move first")
    for move, verdict in [
        ("B1 A1", "Allowed."),
        ("<b>x", "Cannot read '<b>x'"),
        ("c1b1", "Allowed."),
        ("d1-e1", "Allowed."),
    ]:
        enter(referee, "typed", move)
        click(referee, "try")
        assert referee.verdict.startswith(verdict)
        assert "<b>" not in referee.markup
    assert "Green is next" in referee.announcement
    click(referee, "back", 2)
    click(referee, "page", "search")
    click(referee, "page", "try")
    assert (referee.state.moves_left, referee.verdict) == (1, "")
    click(referee, "back", 0)
    assert referee.state.diagram == START


def test_what_can_be_played_lists_moves_to_click():
    referee = OneUpReferee(MID_TURN)
    click(referee, "plays")
    offered = {control["data-value"] for control in Screen(referee).controls("try")} - {""}
    assert offered == set(map(str, MID_TURN.legal_moves()))
    click(referee, "try", "c1-b1")
    assert referee.state == MID_TURN.play("c1-b1")
    click(referee, "plays")
    assert len(Screen(referee).controls("try")) == 1


def test_a_set_up_under_way():
    referee = OneUpReferee()
    enter(referee, "options.set:players", "3")
    enter(referee, "setup.set:placing", "on")
    click(referee, "setup.clear")
    for hole in ("b1", "d4", "a3"):
        click(referee, "setup.hole", hole)
    click(referee, "page", "try")
    assert referee.state.diagram == "...G./P..../...../.R..."
    click(referee, "board.hole", "c2")
    assert "touches your red on b1" in referee.verdict


def test_the_colour_in_hand_and_the_player_can_be_chosen():
    referee = OneUpReferee()
    click(referee, "setup.color", "P")
    click(referee, "setup.hole", "a1")
    assert "5 purple bearings" in Screen(referee).text
    click(referee, "setup.hole", "c1")
    enter(referee, "setup.set:to_move", "1")
    click(referee, "page", "try")
    assert (referee.state.at("a1"), referee.state.to_move) == ("P", 1)


@pytest.mark.parametrize(
    ("action", "typed", "message"),
    [
        ("setup.set:diagram", ".GRG./PY", "The diagram has 2 rows"),
        ("setup.set:diagram", "RRRR./GGGG./PYPY./YPYP.", "red and green lined up"),
        ("setup.set:counter", "<i>", "Counter must be a whole number, not '<i>'"),
        ("setup.set:counter", "²", "Counter must be a whole number"),
        ("setup.set:counter", "11", "Counter must be a whole number from 1 to 10"),
        ("setup.set:moves_left", "7", "Moves left must be a whole number from 1 to 2"),
        ("setup.set:last_move", "b1-a1", "The last move b1-a1 would have left b1 empty"),
        ("options.set:counter_max", "lots", "must be a whole number, not 'lots'"),
    ],
)
def test_an_impossible_position_is_explained_and_nothing_typed_is_lost(action, typed, message):
    referee = OneUpReferee()
    enter(referee, action, typed)
    click(referee, "page", "try")
    screen = Screen(referee)
    assert message in screen.text
    assert message in referee.announcement
    assert typed in screen.text or screen.controls(action)[0]["value"] == typed


def test_a_click_does_not_write_over_a_half_typed_diagram():
    referee = OneUpReferee()
    enter(referee, "setup.set:diagram", "rrr../gp")
    click(referee, "setup.hole", "b1")
    assert "finish the rows" in Screen(referee).text
    assert "rrr../gp" in Screen(referee).text


def test_each_board_keeps_its_diagram_and_one_typed_early_is_carried_over():
    referee = OneUpReferee()
    enter(referee, "options.set:board", "6x6")
    assert len(Screen(referee).controls("setup.hole")) == 36
    enter(referee, "options.set:board", "4x5")
    assert referee.setup.build().diagram == START
    enter(referee, "setup.set:diagram", f"{START}/.....")
    enter(referee, "options.set:board", "5x5")
    assert referee.setup.build().diagram == f"{START}/....."


def test_the_search_answers_with_the_source_and_the_option():
    referee = OneUpReferee()
    click(referee, "page", "search")
    assert all(ruling.title in Screen(referee).text for ruling in oneup.RULINGS.values())
    enter(referee, "search.words", "to and fro")
    assert "Our reading No reversing Another way to play: You may take back" in Screen(referee).text
    enter(referee, "search.words", "<zebra>")
    assert "No question has those words" in Screen(referee).text
    assert "<zebra>" not in referee.markup


@settings(max_examples=25)
@given(any_match())
def test_the_form_can_hold_any_position(match):
    referee = OneUpReferee(match.state)
    click(referee, "page", "setup")
    assert referee.setup.build() == match.state


@pytest.mark.parametrize(
    ("move", "words"), [(None, "Set up"), ("a1-b1", "Our reading (U5)"), ("c1-b1", "c1-b1: allowed")]
)
def test_the_stand_in_carries_the_verdict(move, words):
    referee = OneUpReferee(MID_TURN, move=move)
    assert words in referee.picture()
    assert "image/png" in referee._repr_mimebundle_()[0]


@pytest.mark.parametrize("arguments", [{"start": doubleup.deal()}, {"components": "5x5"}])
def test_wrong_arguments_are_named(arguments):
    with pytest.raises(ValueError, match=f"{next(iter(arguments))} must be"):
        OneUpReferee(**arguments)


@pytest.mark.parametrize("typed", ["pass", " Skip my turn"])
def test_a_pass_gets_its_ruling(typed):
    assert "Not allowed. You may not pass" in Screen(OneUpReferee(MID_TURN, move=typed)).text
    with pytest.raises(NotationError, match="must make all your moves"):
        MID_TURN.play(typed)


def test_the_rest_is_filled_in_away_from_the_dispute():
    referee = OneUpReferee()
    assert not Screen(referee).controls("setup.fill")
    enter(referee, "setup.set:diagram", "...../...../...R./RRR..")
    click(referee, "setup.fill")
    assert referee.setup.build().play("d2-d1").winner == 0


@settings(max_examples=25)
@given(any_match(), st.randoms())
def test_filling_in_keeps_what_is_there_and_makes_no_line(match, random):
    kept = "".join("." if cell.isalpha() and random.random() < 0.5 else cell for cell in match.state.cells)
    sparse = oneup.State(match.state.rules, kept)
    assume(not any(is_lined_up(kept, sparse.rules, color) for color in "RGPY"))
    referee = OneUpReferee(oneup.start(sparse.rules))
    referee.setup.typed["placing"] = ""
    referee.press("setup.set:diagram", sparse.diagram)
    referee.press("setup.fill")
    filled = referee.setup.build()
    assert filled.has_all_bearings
    assert all(old in (".", new) for old, new in zip(kept, filled.cells, strict=True))
    assert not any(is_lined_up(filled.cells, filled.rules, color) for color in "RGPY")


def test_it_says_what_to_play_for_as_long_as_that_is_followed():
    referee = OneUpReferee(oneup.position("GPYG./RRR.P/YGPRY/.PGY.", counter=3, to_move=1))
    click(referee, "advise")
    text = Screen(referee).text
    assert "Red threatens to win next turn" in text
    first, *rest = text.split("Best line. Play ")[1].split(".")[0].split()
    referee.do_try(first)
    referee.refresh()
    assert f"Play {' '.join(rest)}." in Screen(referee).text
    click(referee, "follow")
    assert referee.state.to_move == 0 and not oneup.shortest_win(referee.state)
    assert "Best line" not in Screen(referee).text


@pytest.mark.parametrize("opening", ["plain", "toss", "swap"])
def test_its_advice_can_be_followed_through_the_set_up(opening):
    referee = OneUpReferee(oneup.start(oneup.Rules(opening=opening)))
    while referee.state.is_placing and not referee.state.is_toss:
        click(referee, "advise")
        assert "opening book" in Screen(referee).text
        click(referee, "follow")
    assert referee.state.has_all_bearings
