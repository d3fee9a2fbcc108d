"""What the course and the games keep, and what they do with it the next day."""

import json
import random
from pathlib import Path

import pytest

from onelib import Match, doubleup, oneup, records
from onelib.doubleup.decks import deck_csv
from onelib.learn import progress
from onelib.learn.progress import Folder, file_format
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.course import CoursePanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.doubleup.referee import DoubleUpRefereePanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from onelib.panels.progress_files import ProgressPanel
from tests.doubleup.random_play import OWN_DECK
from tests.oneup.random_play import NOTCHED
from tests.panels.screen import Screen, click, drag, lay, let_bots_play, slide

START = oneup.position(".GRG./PYPYP/RGRGR/.YPY.")
TABLE = doubleup.position(["R3c B9t B8t", "P9t P8t P2t"], "R7c", "Y2t Y3t Y4t Y5t")
VERSION_1 = Path(__file__).parents[1] / "progress" / "version-1.json"


@pytest.fixture(autouse=True)
def kept():
    with progress.using(progress.Progress()) as kept:
        yield kept


def test_an_exercise_keeps_its_moves_wrong_tries_and_hints(kept):
    course = CoursePanel("oneup", chapter=2)
    click(course, "hint")
    drag(course, "c2-b1", "stage")
    drag(course, "c2-c1", "stage")
    course = CoursePanel("oneup", chapter=2)
    drag(course, "c1-b1", "stage")
    answer = ["c2-c1", "c1-b1"]
    expected = {"hints": 1, "misses": 1, "wrong": [["c2-b1"]], "moves": answer, "solved": answer}
    assert kept.get("exercise/oneup/two-moves") == expected
    click(course, "restart")
    assert CoursePanel("oneup").solved == ("two-moves",)


def test_a_course_opens_where_it_was_left_but_its_picture_does_not():
    course = CoursePanel("doubleup")
    picture = course.picture()
    course.press("chapter", "3")
    again = CoursePanel("doubleup")
    assert (again.exercise, again.picture()) == (course.exercise, picture)


def test_the_picture_of_a_chapter_gives_tasks_and_no_answers():
    for game in ("oneup", "doubleup"):
        course = CoursePanel(game, chapter=1)
        assert course.exercise.title in course.picture()
        assert not any(spoiler in course.picture() for spoiler in ("Answer", "ol-arrow", "Now:"))


def test_a_chapter_started_afresh_leaves_the_rest_and_can_be_brought_back(kept):
    kept.merge(VERSION_1.read_bytes())
    first, whole = CoursePanel("oneup", chapter=1), CoursePanel("oneup")
    for _ in range(2):
        click(first, "files.forget", "own")
    assert (first.solved, whole.solved) == ((), ("two-moves",))
    click(first, "files.bring_back")
    assert whole.solved == ("row", "two-moves")


def test_a_version_1_file_still_opens():
    summary, game = ProgressPanel(), DoubleUpGamePanel()
    summary.press("files.upload", VERSION_1.read_bytes())
    assert "2 of 17 in ONE UP" in Screen(summary).text and "1 game" in Screen(summary).text
    assert (game.match.start, len(game.match.moves), game.match.seats) == (doubleup.deal(2, 4), 1, ("Zoë", "greedy"))
    summary.press("files.upload", VERSION_1.read_bytes()[:-9])
    assert "Not opened." in Screen(summary).text and "2 of 17" in Screen(summary).text


@pytest.mark.parametrize("junk", [None, True, -1, 10**30, "x", [], [["x"]], ["a1-a1"], {}, {"record": 1}])
def test_a_section_with_nonsense_in_it_breaks_no_panel(kept, junk):
    kept.merge(VERSION_1.read_bytes())
    for name, section in kept.contents().sections.items():
        if name.startswith("game/"):
            for entry in section["game"]:
                kept.put(name, {"game": section["game"] | {entry: junk}, "last": junk})
                assert DoubleUpGamePanel().markup
        kept.put(name, dict.fromkeys([*section, "wrong", "misses"], junk))
    course = CoursePanel("oneup")
    assert course.solved == () and not DoubleUpGamePanel().match.moves
    click(course, "hint")
    drag(course, "c3-d3", "stage")
    assert kept.get("exercise/oneup/row")["wrong"][-1] == ["c3-d3"]


def test_a_game_is_taken_up_with_a_word_and_the_example_is_a_click_away():
    game = OneUpGamePanel(START, seed=3)
    picture = game.picture()
    game.press("seating.kind:1", "random")
    slide(game, "b1-a1")
    let_bots_play(game)
    click(game, "undo")
    assert not OneUpGamePanel(START, seed=4).match.length

    again = OneUpGamePanel(START, seed=3)
    assert "This is the game that you left." in Screen(again).text and again.picture() == picture
    click(again, "redo")
    assert (again.state, again.match.seats) == (game.match.go_to(2), ("you", "random"))
    click(again, "afresh")
    third = OneUpGamePanel(START, seed=3)
    assert (third.match.length, third.match.seats) == (0, ("you", "greedy"))
    click(third, "restore")
    assert third.state == game.state


def test_a_game_that_nobody_has_touched_is_not_kept(kept):
    let_bots_play(OneUpGamePanel(seats=["greedy", "you"]))
    OneUpGamePanel(Match(START, ["b1-a1"], ["Al", "Bo"])).press("nudge", "-1")
    assert not kept.storage


def test_a_shared_game_comes_back_covered_even_if_one_person_has_left():
    game = DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])
    click(game, "uncover")
    lay(game, "color R3c")
    assert "Hand the screen to Bo" in Screen(DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])).text
    game.press("seating.kind:1", "greedy")
    assert "Hand the screen to Al" in Screen(DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])).text


@pytest.mark.parametrize("is_open", [True, False])
def test_an_upload_keeps_both_games_also_after_a_reload(kept, is_open):
    game = DoubleUpGamePanel()
    game.press("seed", "1")
    click(game, "new")
    lay(game, str(next(game.state.legal_moves())))
    (kept if is_open else progress.Progress(kept.storage)).merge(VERSION_1.read_bytes())
    for seed in (4, 1):
        click(DoubleUpGamePanel(), "restore")
        assert DoubleUpGamePanel().match.start == doubleup.deal(2, seed)
    kept.forget()
    assert not game.match.moves and not Screen(game).controls("restore")


def test_the_last_game_of_a_version_1_section_is_still_on_offer(kept):
    [(name, section)] = [item for item in progress.read(VERSION_1.read_bytes()).sections.items() if "game" in item[1]]
    kept.storage[name] = file_format.write({name: {"game": None, "last": section["game"]}})
    game = DoubleUpGamePanel()
    click(game, "restore")
    assert game.match.start == doubleup.deal(2, 4)


def two_people():
    return OneUpGamePanel(START, seats=["Al", "Bo"])


def test_an_older_file_of_the_same_game_changes_nothing(kept):
    game = two_people()
    slide(game, "b1-a1")
    older = kept.dumps()
    slide(game, str(next(iter(game.state.legal_moves()))))
    kept.merge(older)
    assert two_people().match.length == 2 and not Screen(two_people()).controls("restore")


def test_earlier_games_are_dropped_only_on_request():
    game = DoubleUpGamePanel(seats=["Al", "Bo"])
    for _ in range(12):
        click(game, "uncover")
        lay(game, str(next(game.state.legal_moves())))
        click(game, "new")
    game = DoubleUpGamePanel(seats=["Al", "Bo"])
    assert Screen(game).text.count("Game of 1 move") == 12
    click(game, "forget_older")
    assert Screen(DoubleUpGamePanel(seats=["Al", "Bo"])).text.count("Game of 1 move") == 10


def test_a_click_in_a_stale_kernel_catches_up_and_erases_nothing(kept):
    with progress.using(progress.Progress(kept.storage)):
        stale = two_people()
    slide(two_people(), "b1-a1")
    drag(stale, "d1-e1")
    assert "another window" in Screen(stale).text
    assert stale.state == two_people().state == START.play("b1-a1")


@pytest.mark.parametrize("seed", range(4))
def test_no_game_is_lost_whatever_the_order_of_kernels_and_uploads(kept, seed):
    rng, folders, games, files = random.Random(seed), [{}, {}], [], []
    for folder in folders * 2:
        with progress.using(progress.Progress(folder)):
            games.append(two_people())
    played = set()
    for _ in range(16):
        game = rng.choice(games)
        if files and rng.random() < 0.3:
            game.progress.merge(rng.choice(files))
        elif not game.state.is_over:
            drag(game, str(rng.choice(list(game.state.legal_moves()))))
        played.add(game.match.moves)
        files.append(game.progress.dumps())
    for folder in folders:
        kept.merge(progress.Progress(folder).dumps())
    game = two_people()
    found = [game.match.moves]
    for _ in range(others := len(Screen(game).controls("restore")[1:])):
        click(game, "restore", others - 1)
        found.append(game.match.moves)
    for moves in played:
        assert moves in [each[: len(moves)] for each in found]


def test_seats_chosen_before_the_first_move_are_kept():
    OneUpGamePanel().press("seating.kind:1", "random")
    game = DoubleUpGamePanel(seed=4)
    game.press("seating.kind:1", "a person")
    again = DoubleUpGamePanel(seed=4)
    assert OneUpGamePanel().match.seats == ("you", "random")
    assert (again.state, again.match.seats, Screen(again).hand) == (game.state, ("Player 1", "Player 2"), [])


def test_your_own_board_and_deck_are_kept_with_their_names(kept):
    box = OwnComponentsPanel()
    box.press("oneup.drawing", NOTCHED)
    box.press("oneup.draw")
    box.press("doubleup.deck_file", deck_csv(OWN_DECK).encode())
    again = OwnComponentsPanel()
    assert (again.board, again.deck) == (NOTCHED, OWN_DECK)
    assert OneUpRefereePanel(components=again).options.value("board") == NOTCHED
    assert OwnComponentsPanel(board="5x5").board == "5x5"
    kept.forget()
    assert (again.board, again.deck) == (oneup.Rules().board, doubleup.Rules().cards)
    kept.merge(file_format.write({"box/own": {"board": "5x5", "deck": ["R3c"] * 20}}))
    assert (again.board, len(again.deck)) == ("5x5", 20)


REFEREES = [
    (OneUpRefereePanel, [("setup.set:counter", "3"), ("page", "try"), ("try", "b1-a1"), ("try", "a1-b1")]),
    (OneUpRefereePanel, [("options.set:board", "5x5"), ("setup.hole", "c3"), ("setup.set:counter", "x")]),
    (DoubleUpRefereePanel, [("setup.set:rule", "R9c"), ("page", "try"), ("try", "color R3c")]),
    (DoubleUpRefereePanel, [("options.set:hand_size", "?"), ("setup.players", "3"), ("setup.set:deck", "R3c G")]),
]


@pytest.mark.parametrize(("make", "clicks"), REFEREES)
def test_a_referee_is_found_as_it_was_left_and_can_start_afresh(kept, make, clicks):
    referee = make(components=OwnComponentsPanel())
    example, picture = (referee.state, dict(referee.setup.typed)), referee.picture()
    assert not kept.storage
    for action, value in clicks:
        referee.press(action, value)

    def seen(panel):
        return panel.state, panel.verdict, panel.setup.typed, panel.options.typed

    again = make(components=OwnComponentsPanel())
    assert seen(again) == seen(referee) and again.picture() == picture
    assert "This is the position that you left." in Screen(again).text
    click(again, "afresh")
    third = make(components=OwnComponentsPanel())
    assert (third.state, third.setup.typed) == example
    click(third, "restore")
    assert seen(third) == seen(referee)


def test_a_kept_referee_takes_up_a_board_or_deck_that_was_put_in_since():
    for make, clicks in REFEREES[::2]:
        make(components=OwnComponentsPanel()).press(*clicks[0])
    box = OwnComponentsPanel()
    box.press("oneup.draw", "5x5")
    box.press("doubleup.deck_file", deck_csv(OWN_DECK).encode())
    assert OneUpRefereePanel(components=box).options.value("board") == "5x5"
    assert DoubleUpRefereePanel(components=box).options.rules().cards == OWN_DECK


@pytest.mark.parametrize(("make", "clicks"), REFEREES[::2])
def test_nonsense_in_a_kept_position_breaks_no_referee(kept, make, clicks):
    make().press(*clicks[0])
    [(name, section)] = kept.contents().sections.items()
    fields = section["position"]
    spoilt = [fields | {key: ["x"]} for key in fields]
    for form in ("setup", "options"):
        keys = fields[form].keys() & {"players", "to_move", "moment", "board"}
        spoilt += [fields | {form: fields[form] | {key: "9" * 12}} for key in keys]
    for position in [*spoilt, 1]:
        kept.put(name, {"position": position})
        assert "Look it up" in make().markup


def test_more_than_a_file_can_hold_is_downloaded_forgotten_and_brought_back(kept, monkeypatch):
    monkeypatch.setattr(file_format, "MAX_SECTIONS", 4)
    for number in range(9):
        kept.put(f"bet/{number}", {"tries": [number]})
    whole, summary, elsewhere = kept.contents(), ProgressPanel(), progress.Progress()
    click(summary, "files.download")
    for _, [file] in summary.outbox:
        elsewhere.merge(file)
    assert elsewhere.contents() == whole and "3 files" in Screen(summary).text
    click(summary, "files.forget", "all")
    assert not kept.storage
    click(summary, "files.bring_back")
    assert kept.contents() == whole


def test_a_move_that_cannot_be_saved_says_so_at_once(tmp_path):
    (tmp_path / "file").touch()
    with progress.using(progress.Progress(Folder(tmp_path / "file" / "progress"))):
        game = two_people()
    drag(game, "b1-a1")
    assert Screen(game).text.count("cannot be saved") == 1


def test_a_kept_game_is_an_ordinary_record(kept):
    slide(OneUpGamePanel(START), "b1-a1")
    [section] = json.loads(kept.dumps())["sections"].values()
    assert records.loads(json.dumps(section["game"]["record"])).state == START.play("b1-a1")
