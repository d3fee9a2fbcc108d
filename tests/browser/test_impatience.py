"""Double clicks, spare key presses, drags and hasty sliders."""

import pytest
from playwright.sync_api import expect

from onelib import Match, Rng, doubleup, oneup, records
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.course import CoursePanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from tests.browser.bare import answers_held
from tests.browser.games import click, control, key_in, settle

BOARD = oneup.position(".GRG./PYPYP/RGRGR/.YPY.")
DECK = "Y2t Y3t Y4t Y5t Y6t Y7t Y8t Y9t"
each_width = pytest.mark.parametrize("width", [400, 760, 1000])


def two_people(stack=0):
    hands = ["B3t B4s G8t G9t R10t Y8s Y9s Y10s", "P9t P8t"]
    return DoubleUpGamePanel(doubleup.position(hands, "R7c", DECK, stack=stack), seats=["Al", "Bo"])


def middle(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slow_double_click(element):
    """The answer to the first click is drawn before the second."""
    mouse = element.page.mouse
    mouse.move(*middle(element))
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        settle(element.page)


def places(panel, selector):
    return [part.bounding_box()[axis] for part in panel.locator(selector).all() for axis in "xy"]


@each_width
@pytest.mark.parametrize(("stack", "cards", "way"), [(7, [], "draw"), (0, [0, 1], "sum")])
def test_a_double_click_on_a_way_to_play_moves_once_and_the_button_stays(show, width, stack, cards, way):
    game = show(panel := two_people(stack), width=width)
    game.get_by_text("Replay, save and open").click()
    click(game, "uncover", 0)
    for place in cards:
        click(game, "table.card", place)
    button = control(game, "table.play", way)
    before = middle(button)
    slow_double_click(button)
    assert middle(button) == pytest.approx(before, abs=1)
    assert len(panel.match.moves) == 1
    expect(game).to_contain_text("Hand the screen to Bo")
    expect(game.locator(".ol-open, .ol-hand")).to_have_count(0)


def test_the_second_click_of_a_double_click_never_lands_on_another_control(show):
    game = show(panel := two_people())
    slow_double_click(control(game, "uncover", 0))
    expect(game.locator(".ol-hand")).to_be_visible()
    assert panel.table.picked == []
    board = show(panel := OneUpGamePanel(seats=["Al", "Bo"]))
    slow_double_click(control(board, "board.hole", "b1"))
    assert len(panel.match.moves) == 1
    expect(board.get_by_role("alert")).to_have_count(0)


def test_spare_key_presses_uncover_nothing(show):
    game = show(two_people())
    game.focus()
    for step in [("uncover", 0), ("table.card", 4), ("table.play", "color")]:
        key_in(game, *step)
    for key in ("Enter", " ", "Enter"):
        game.page.keyboard.press(key)
        settle(game.page)
    expect(game.locator(".ol-hand")).to_have_count(0)
    game.page.keyboard.press("Tab")
    expect(control(game, "uncover", 1)).to_be_focused()


def test_a_seat_given_to_a_bot_and_an_upload_leave_the_cover_on(show, tmp_path):
    game = show(panel := two_people())
    records.save(panel.match, saved := tmp_path / "game.json")
    click(game, "uncover", 0)
    for title in game.locator("summary").all():
        title.click()
    game.get_by_role("combobox", name="Player 1").select_option("greedy")
    expect(game).to_contain_text("Hand the screen to Bo")
    game.locator("input[type=file]").set_input_files(saved)
    expect(game).to_contain_text("Hand the screen to Al")
    records.save(Match(panel.match.start), saved)
    game.locator("input[type=file]").set_input_files(saved)
    expect(game.get_by_text("Who played?")).to_be_in_viewport()
    expect(game.locator(".ol-open, .ol-hand")).to_have_count(0)


@each_width
def test_the_replay_controls_keep_still_while_the_hands_rewrap(show, width):
    match, rng = Match(doubleup.deal(4, seed=2), seats=["random"] * 4), Rng(0)
    while len(match.moves) < 16 and not match.state.is_over:
        match.play(doubleup.bots.random(match.state.view(), rng))
    game = show(DoubleUpGamePanel(match), width=width)
    before, surface = places(game, ".ol-replay :is(button, input)"), game.locator(".ol-felt")
    expect(surface).to_have_css("outline-style", "none")
    while control(game, "nudge", -1).is_enabled():
        click(game, "nudge", -1)
        assert places(game, ".ol-replay :is(button, input)") == pytest.approx(before, abs=1)
    expect(game).to_contain_text("An earlier position.")
    expect(surface).to_have_css("outline-style", "dashed")


@pytest.mark.parametrize(
    ("make", "first", "action"),
    [
        (lambda: CoursePanel("oneup", chapter=2), ("stage.hole", "a4"), ("hint", "")),
        (lambda: OneUpGamePanel(BOARD, seats=["Al", "Bo"]), ("board.hole", "a4"), ("hint", "")),
        (lambda: OneUpRefereePanel(BOARD, move="b1-a1"), ("plays", ""), ("back", 0)),
    ],
)
def test_a_control_stays_under_the_pointer_when_a_message_goes(show, make, first, action):
    panel = show(make(), width=400, height=1400)
    panel.page.add_style_tag(content="main { margin-top: 1500px !important; }")
    click(panel, *first)
    button = control(panel, *action).first.element_handle()
    before = middle(button)
    click(panel, *action)
    assert middle(button) == pytest.approx(before, abs=1)


def test_a_bearing_is_dragged_and_a_pick_is_changed(show):
    game = show(panel := OneUpGamePanel(BOARD, seats=["Al", "Bo"]))
    for hole in ("c1", "b1"):
        click(game, "board.hole", hole)
    assert panel.board.picked == "b1"
    expect(game.get_by_role("alert")).to_have_count(0)
    control(game, "board.hole", "d1").drag_to(control(game, "board.hole", "e1"))
    expect(game.locator(".ol-log")).to_contain_text("from d1 to e1")
    control(game, "board.hole", "b1").drag_to(game.locator(".ol-log"))
    settle(game.page)
    assert (len(panel.match.moves), panel.board.picked) == (1, None)
    expect(game.locator(".ol-dragged, .ol-lifted")).to_have_count(0)


def test_a_finger_drags_a_bearing_without_scrolling(show):
    game = show(OneUpGamePanel(BOARD, seats=["Al", "Bo"]), width=400, has_touch=True)
    (x, low), (_, high) = (middle(control(game, "board.hole", hole)) for hole in ("a3", "a4"))
    finger = game.page.context.new_cdp_session(game.page)
    for kind, heights in [("Start", [low]), ("Move", [(low + high) / 2]), ("Move", [high]), ("End", [])]:
        touches = [{"x": x, "y": y} for y in heights]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(game.locator(".ol-log")).to_contain_text("from a3 to a4")
    assert game.page.evaluate("scrollY") == 0
    control(game, "board.hole", "b1").tap()
    expect(control(game, "board.hole", "b1")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(("kind", "focus"), [(OneUpGamePanel, ".ol-hole"), (DoubleUpGamePanel, ".ol-pick")])
def test_a_new_game_comes_into_view_with_the_focus(show, kind, focus):
    game = show(kind(), width=400, height=700)
    game.get_by_role("button", name="New game").click()
    expect(control(game, "new", "")).to_be_in_viewport()
    click(game, "new")
    expect(game.locator(f"{focus}:focus")).to_be_in_viewport()
    expect(game.locator(".ol-status")).to_be_in_viewport()


def test_back_to_the_last_game_outlasts_the_bots_opening(show):
    game = show(OneUpGamePanel(seats=["greedy", "you"], pace="fast"))
    expect(game.locator(".ol-status")).to_contain_text("Your turn")
    game.locator('[aria-label$="open"]').first.click()
    expect(game.locator(".ol-log > div")).to_have_count(3)
    for _ in range(2):
        game.get_by_role("button", name="New game").click()
        click(game, "new")
        expect(game.locator(".ol-log > div")).to_have_count(1)
    click(game, "restore")
    expect(game.locator(".ol-log > div")).to_have_count(3)


def test_a_shared_hand_vanishes_out_of_sight_before_python_answers(show):
    game = show(two_people())
    click(game, "uncover", 0)
    expect(game.locator(".ol-hand")).to_be_visible()
    with answers_held(game.page):
        game.page.evaluate("scrollTo(0, 5000)")
        expect(game.locator(".ol-hand")).to_be_hidden()
    game.page.evaluate("scrollTo(0, 0)")
    expect(control(game, "uncover", 0)).to_be_visible()
    expect(game.locator(".ol-hand")).to_have_count(0)


def test_a_refused_card_stays_picked_for_a_sum(show):
    course = show(CoursePanel("doubleup", chapter=1))
    for step in [("go", 2), ("stage.card", 2), ("stage.play", "color"), ("stage.card", 0), ("stage.play", "sum")]:
        click(course, *step)
    expect(course).to_contain_text("Solved!")


class Sliders(Panel):
    def __init__(self):
        super().__init__()
        self.values, self.heard = {"a": 0, "b": 0}, 0
        self.refresh()

    def render(self):
        return "".join(markup.slider(name, f"set:{name}", value, 0, 9) for name, value in self.values.items())

    def do_set(self, name, value):
        self.values[name], self.heard = int(value), self.heard + 1


def test_every_slider_moved_during_a_wait_keeps_its_last_value(show):
    form = show(panel := Sliders())
    first, second = form.get_by_role("slider").all()
    with answers_held(form.page):
        for slider, value in [(first, "2"), (first, "5"), (first, "8"), (second, "3")]:
            slider.fill(value)
        expect(form.get_by_role("status")).to_have_text("Working…")
    settle(form.page)
    assert (panel.values, panel.heard) == ({"a": 8, "b": 3}, 3)
    expect(first).to_have_value("8")
