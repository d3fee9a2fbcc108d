from itertools import permutations

import ipywidgets
import matplotlib.pyplot as plt
import pytest

from onelib import Match, Rng, doubleup, oneup, records
from onelib.widgets import OneUpGame
from tests.panels.screen import Screen, click, drag, let_bots_play, slide

START = oneup.position(".GRG./PYPYP/RGRGR/.YPY.")
RED_WINS_IN_TWO = oneup.position("GGPY./PYGYP/RR.RG/PY.R.", counter=2)


def played(*moves, **options):
    game = OneUpGame(START, seats=["Al", "Bo"], **options)
    slide(game, *moves)
    return game


@pytest.mark.parametrize("board", [*oneup.BOARDS, "*....*/..##../....../*....*"])
def test_every_board_can_be_set_up_and_played_by_clicks(board):
    game, rng = OneUpGame(oneup.start(oneup.Rules(players=3, board=board, advanced=True))), Rng(1)
    while len(game.match.moves) < 24 and not game.state.is_over:
        move, before = rng.choice(game.state.legal_moves()), game.state
        slide(game, str(move))
        assert game.state == before.play(move)
        let_bots_play(game)
    assert game.state.has_all_bearings


@pytest.mark.parametrize(
    ("tried", "words", "culprits"),
    [
        ("a1-b1", "Ruling: No reversing", 2),
        ("d2-e1", "e1 is diagonal to d2", 2),
        ("e4", "Pick a bearing first", 0),
    ],
)
def test_a_wrong_try_is_explained_and_changes_nothing(tried, words, culprits):
    game = played("b1-a1", tried)
    assert game.state == START.play("b1-a1")
    assert words in Screen(game).text
    assert game.markup.count("ol-culprit") == culprits
    slide(game, "d1-e1")
    assert words not in Screen(game).text


def test_a_pick_can_be_put_back_or_changed():
    game = played("b1", "b1", "a3", "c1", "d1")
    assert 'role="alert"' not in game.markup
    slide(game, "e1")
    assert game.match.moves == (oneup.Move("d1", "e1"),)


def test_a_drag_is_a_move_whatever_was_picked():
    game = played("a3")
    drag(game, "c1-c2")
    assert "c2 already holds a red bearing" in Screen(game).text
    drag(game, "d1-e1")
    assert game.match.moves == (oneup.Move("d1", "e1"),)


@pytest.mark.parametrize("advanced", [False, True])
def test_advanced_play_shows_on_the_board_and_in_the_help(advanced):
    game = OneUpGame(oneup.position(START.diagram, oneup.Rules(advanced=advanced)))
    assert ("Advanced play" in game.picture()) == ("may also jump between the corners" in game.markup) == advanced


def test_the_log_and_the_announcement_tell_the_move():
    game = played("b1-a1")
    assert "Al (red) slid yellow from b1 to a1." in Screen(game).text
    assert game.announcement == "Al (red) slid yellow from b1 to a1. Bo (green) to move: 1 move left."


def test_a_bot_moves_once_for_each_timer_and_a_late_timer_moves_nothing():
    game = OneUpGame(START)
    slide(game, "b1-a1")
    ticket = Screen(game).timers["step"]["data-value"]
    slide(game, "d1-e1")
    assert "not your turn" in Screen(game).text
    game.press("step", ticket)
    slide(game, *map(str, game.state.legal_moves()[:1]))
    slide(game, *map(str, game.state.legal_moves()[:1]))
    game.press("step", ticket)
    assert len(game.match.moves) == 4


def test_step_mode_waits_for_a_click():
    game = OneUpGame(START, pace="step")
    slide(game, "b1-a1")
    assert "step" not in Screen(game).timers
    click(game, "step")
    assert len(game.match.moves) == 2


def test_undo_goes_back_to_the_persons_last_decision_and_redo_returns():
    game = OneUpGame(START)
    slide(game, "b1-a1")
    let_bots_play(game)
    reached = game.state
    click(game, "undo")
    assert game.state == START
    assert not Screen(game).controls("undo")
    click(game, "redo")
    assert game.state == reached
    assert not Screen(game).controls("redo")


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda state: 1 / 0, "ZeroDivisionError"),
        (lambda state: "c2-c3", "breaks ruling U4"),
        (lambda state: None, "None"),
    ],
)
def test_a_failing_bot_is_reported_and_can_be_replaced(bot, words):
    game = OneUpGame(START, seats=["you", bot])
    slide(game, "b1-a1")
    let_bots_play(game)
    assert words in Screen(game).text
    assert len(game.match.moves) == 1
    game.press("seating.kind:1", "random")
    click(game, "pause")
    let_bots_play(game)
    assert len(game.match.moves) == 2


def test_hints_come_in_layers_and_the_line_stays_while_it_is_followed():
    game = OneUpGame(RED_WINS_IN_TWO)
    click(game, "hint")
    assert "You can win this turn." in Screen(game).text
    assert "ol-arrow" not in game.markup
    click(game, "hint")
    click(game, "hint")
    assert not Screen(game).controls("hint")
    line = oneup.shortest_win(RED_WINS_IN_TWO)
    for left, move in zip((2, 1), line, strict=True):
        assert game.markup.count("ol-arrow") == left
        slide(game, str(move))
    assert "You (red) won" in Screen(game).text


@pytest.mark.parametrize("level", ["easy", "medium", "strong", "expert", "perfect"])
def test_each_level_can_be_chosen_and_takes_a_win(level):
    game = OneUpGame(RED_WINS_IN_TWO, seats=["Al", "Bo"])
    assert f", {level}: " in Screen(game).text
    game.press("seating.kind:0", level)
    let_bots_play(game)
    assert game.state.winner == 0


def test_the_perfect_bot_says_when_it_has_no_proof():
    game = OneUpGame(oneup.position(START.diagram, oneup.Rules(advanced=True), to_move=1), seats=["you", "perfect"])
    let_bots_play(game)
    assert "Perfect bot: I was not fitted to these rules" in Screen(game).text


def test_bots_alone_wait_to_be_started_and_follow_the_seed():
    games = [OneUpGame(seats=["random", "random"], seed=seed) for seed in (1, 1, 2)]
    for game in games:
        assert not Screen(game).timers
        click(game, "pause")
        let_bots_play(game, most=10)
    assert games[0].match.moves == games[1].match.moves != games[2].match.moves


def test_no_widget_or_figure_is_made_in_200_moves():
    game, rng = OneUpGame(START, seats=["Al", "Bo"]), Rng(0)
    counts = len(ipywidgets.widgets.widget._instances), len(plt.get_fignums())
    sizes = []
    for _ in range(200):
        for hole in rng.choice(m for m in game.state.legal_moves() if not game.state.play(m).is_over):
            game.press("board.hole", hole)
        sizes.append(len(game.markup))
    assert len(game.match.moves) == 200
    assert (len(ipywidgets.widgets.widget._instances), len(plt.get_fignums())) == counts
    assert sizes[-1] < 1.05 * sizes[100]


def test_a_new_game_takes_the_options_and_the_last_one_can_be_had_back():
    game = played("b1-a1")
    game.press("options.set:counter_max", "ten")
    click(game, "new")
    assert "must be a whole number, not 'ten'" in Screen(game).text
    assert len(game.match.moves) == 1
    for option, value in {"counter_max": "", "players": "3", "board": "5x5", "advanced": "True"}.items():
        game.press(f"options.set:{option}", value)
    click(game, "new")
    assert game.state == oneup.start(oneup.Rules(3, "5x5", counter_max=None, advanced=True))
    click(game, "restore")
    assert game.state == START.play("b1-a1")


def test_a_match_opens_as_a_replay_and_is_left_alone():
    match = Match(START, ["b1-a1", "d1-e1", "c1-b1"])
    game = OneUpGame(match)
    game.press("replay", "1")
    assert game.state == START.play("b1-a1")
    assert not Screen(game).timers
    click(game, "nudge", 1)
    assert "2 of 3" in Screen(game).text
    assert len(match.moves) == 3


def test_a_record_is_saved_whole_from_the_middle_of_a_replay_and_opens_again():
    game, saved = played("b1-a1", "d1-e1"), {}
    game.download = saved.__setitem__
    game.press("replay", "1")
    click(game, "record.download")
    other = OneUpGame()
    other.press("record.upload", saved["one-up-game.json"].encode())
    assert other.state == START.play("b1-a1").play("d1-e1")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ('{"format": ', "line 1, column 12"),
        (records.dumps(Match(START, ["b1-a1"])).replace("b1-a1", "b1-b2"), "Move 1"),
        (records.dumps(Match(START)).replace('"version": 2', '"version": 99'), "version 99"),
        (records.dumps(Match(doubleup.deal(2))), "other game"),
        (" " * (records.MAX_BYTES + 1), "limit"),
    ],
    ids=["empty", "damaged", "illegal", "newer", "other game", "oversized"],
)
def test_a_refused_record_leaves_the_game_on_screen(content, words):
    game = played("d1-e1")
    game.press("record.text", content)
    game.press("record.paste")
    assert words in Screen(game).text.partition("Not opened.")[2]
    assert game.state == START.play("d1-e1")


def test_a_name_shows_as_typed():
    game = played("b1-a1")
    game.press("seating.name:0", "<b>Al</b>")
    assert "<b>Al</b> (red) slid" in Screen(game).text
    assert "<b>" not in game.markup + game.picture()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": doubleup.deal(2)}, "start must be"),
        ({"start": START, "seats": ["a", "b", "c"]}, "2 seats"),
        ({"seats": ["a"] * 5}, "number of seats"),
        ({"seats": "greedy"}, "seats must list"),
        ({"seats": ["you", 3]}, "A bot must be"),
        ({"pace": "warp"}, "pace"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_refused_by_name(options, words):
    with pytest.raises(ValueError, match=words):
        OneUpGame(**options)


@pytest.mark.parametrize(
    ("state", "goal"),
    [
        (START, "corners"),
        (
            oneup.position(".RGRG./PYPYPY/RGRGPY/......", oneup.Rules(board=".*..*./....../....../*....*")),
            "access squares",
        ),
    ],
)
def test_the_access_squares_are_called_corners_where_they_are(state, goal):
    assert f"on the four {goal}, win" in Screen(OneUpGame(state)).text


def test_the_players_choose_any_colours():
    for first, second in permutations("RGPY", 2):
        game = OneUpGame()
        for seat, color in enumerate((first, second)):
            choices = [e["value"] for e in Screen(game).elements if e["tag"] == "option" and len(e["value"]) == 4]
            own = [choice for choice in choices if choice.isupper()][4 * seat : 4 * seat + 4]
            game.press("options.set:colors", next(choice for choice in own if choice[seat] == color))
        click(game, "new")
        assert game.state.rules.colors.startswith(first + second)
