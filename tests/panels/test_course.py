import html
import re

import pytest

from onelib import oneup
from onelib.doubleup.engine.notation import parse_move
from onelib.widgets import Course
from tests.course.exercises import BY_GAME, CHAPTERS, EXERCISES, WRONG, wrong_moves
from tests.panels.screen import drag


def opened(name):
    game = next(game for game, exercises in BY_GAME.items() if EXERCISES[name] in exercises)
    course = Course(game)
    course.press("go", str(BY_GAME[game].index(EXERCISES[name])))
    return course


def click(course, text):
    """Make a move with the controls, as a learner does."""
    state = course.stage.state
    if isinstance(state, oneup.State):
        source, _, target = text.rpartition("-")
        if source and state.at(target) != ".":  # a click there would only change the pick
            return drag(course, text, "stage")
        for hole in text.split("-"):
            course.press("stage.hole", hole)
        return
    move = parse_move(text)
    for card in move.cards:
        place = -1 if move.kind == "name" else state.hands[0].index(card.unnamed)
        if place >= 0:
            course.press("stage.card", str(place))
        if card.wild or place < 0:
            course.press(f"stage.color:{place}", card.color)
            course.press(f"stage.number:{place}", str(card.number))
    course.press("stage.play", "whole" if move.whole else move.kind)


def words(course):
    return html.unescape(re.sub("<[^>]*>", "", course.markup))


def value_of(course, action):
    return re.findall(f'data-action="{action}" data-value="([^"]*)"', course.markup)[-1]


@pytest.mark.parametrize("game", BY_GAME)
def test_a_whole_course_can_be_clicked_through(game):
    course, exercises = Course(game), BY_GAME[game]
    for done, exercise in enumerate(exercises):
        assert course.exercise is exercise
        assert f"{done} of {len(exercises)} solved" in words(course)
        assert "Course complete" not in words(course)
        for move in exercise.solution:
            click(course, move)
        assert "Solved!" in words(course)
        assert exercise.reason in course.announcement
        if exercise is not exercises[-1]:
            course.press("go", value_of(course, "go"))
    assert course.solved == tuple(exercise.key for exercise in exercises)
    assert "Course complete" in words(course)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_wrong_answer_is_explained_and_solves_nothing(name):
    course = opened(name)
    for move in wrong_moves(name):
        click(course, move)
    with_its_ruling = re.search('role="alert">.*?</div>(<details.*?</details>)?', course.markup)[0]
    assert WRONG[name][1] in html.unescape(with_its_ruling)
    assert not course.solved


@pytest.mark.parametrize(("name", "title", "causes"), [("any-bearing", "Moving", 1), ("sum", "Sums", 2)])
def test_a_refusal_names_the_rule_and_marks_its_cause(name, title, causes):
    course = opened(name)
    click(course, *wrong_moves(name))
    assert f"Ruling: {title}" in words(course) and f"ruling {WRONG[name][1]} " in words(course)
    assert course.markup.count("ol-culprit") == causes
    assert course.stage.state == EXERCISES[name].state


def test_a_losing_try_is_shown_and_then_undone():
    course = opened("defend")
    click(course, "b4-a4")
    assert course.stage.state.winner == 1
    assert 'data-timer="undo"' in course.markup
    first = value_of(course, "undo")
    course.press("undo", first)
    assert course.stage.state == course.exercise.state
    assert "Green has four in a line" in words(course)

    click(course, "d4-e4")
    course.press("undo", first)  # the first timer, arriving late
    assert course.stage.state.winner == 1


def test_a_longer_answer_passes_and_is_told_the_par():
    course = opened("win-early")
    assert "It can be done in 3 moves." in words(course)
    for move in ("b4-a4", *course.exercise.solution):
        click(course, move)
    assert course.solved == ("win-early",)
    assert "Solved in 4 moves. It can be done in 3." in words(course)


def test_hints_come_in_layers_and_follow_the_learner():
    course = opened("two-moves")
    gentle, plain = (hint.text for hint in course.exercise.hints)
    course.press("hint")
    assert gentle in words(course)
    assert plain not in words(course)
    course.press("hint")
    assert plain in words(course)
    assert "ol-arrow" not in course.markup
    course.press("hint")
    assert "Move the bearing on c2 to c1." in words(course)
    assert "ol-arrow" in course.markup
    click(course, "b2-b1")
    assert "Move the bearing on c2 to b2." in words(course)
    course.press("restart")
    click(course, "d4-e4")
    assert "cannot be done from here" in words(course)


def test_a_goal_that_is_out_of_reach_once_the_rivals_have_replied_is_said_to_be():
    course = opened("who-next")
    click(course, "double-up W=R5")
    assert "Not quite. It cannot be done from here" in words(course)
    course.press("hint")
    assert course.exercise.hints[0].text not in words(course)
    course.press("restart")
    assert course.exercise.hints[0].text in words(course)
    assert "cannot be done" not in words(course)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_last_hint_gives_every_move(name):
    course = opened(name)
    for _ in range(len(course.exercise.hints) + 1):
        course.press("hint")
    for move in course.exercise.solution:
        assert f"Hint 3. {course.stage.advice(move)}" in words(course)
        click(course, move)
    assert course.solved == (name,)


@pytest.mark.parametrize(("game", "pointer"), [("oneup", "ol-arrow"), ("doubleup", "ol-marked")])
def test_the_guide_fades_and_then_goes(game, pointer):
    course, strengths = Course(game), []
    for index in range(len(BY_GAME[game])):
        course.press("go", str(index))
        if pointer in course.markup:
            strengths.append((index, float(re.search(r"--ol-guide:([\d.]+)", course.markup)[1])))
    assert strengths == [(0, 1), (1, 0.6), (2, 0.3)]


def test_next_comes_back_to_an_exercise_that_was_skipped():
    course = Course("oneup", chapter=3)
    course.press("go", "1")
    for move in course.exercise.solution:
        click(course, move)
    assert "Next: The barred move" in words(course)


@pytest.mark.parametrize("game", CHAPTERS)
def test_each_chapter_can_be_chosen_and_has_its_own_picture(game):
    course, pictures = Course(game), set()
    for number, chapter in enumerate(CHAPTERS[game]):
        course.press("chapter", str(number))
        assert course.exercise is chapter.tasks[0] is Course(game, chapter=number + 1).exercise
        pictures.add(course._repr_mimebundle_()[0]["image/png"])
    assert len(pictures) == len(CHAPTERS[game])


@pytest.mark.parametrize(
    ("game", "chapter", "message"),
    [
        ("chess", None, "game must be 'oneup' or 'doubleup'"),
        ("oneup", 0, "from 1 to 5"),
        ("doubleup", "1", "from 1 to 7"),
    ],
)
def test_an_unknown_game_or_chapter_is_refused(game, chapter, message):
    with pytest.raises(ValueError, match=message):
        Course(game, chapter=chapter)
