"""Records know who played, and no change of seats or of game shows a hand."""

import re
import subprocess

import pytest

from onelib import Match, doubleup, oneup, records
from onelib.core import compiling
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.oneup.game import OneUpGamePanel
from tests.panels.screen import Screen, click, lay, let_bots_play, slide

TABLE = doubleup.position(["R3c B9t B8t", "P9t P8t P2t"], "R7c", "Y2t Y3t Y4t Y5t")
RED_WINS_IN_TWO = oneup.position("GGPY./PYGYP/RR.RG/PY.R.", counter=2)


def reopened(game):
    click(game, "record.download")
    other = type(game)()
    other.press("record.upload", game.outbox[-1][1][0])
    return other


def hands_shown(game):
    sent = game.markup + game.picture()
    return [name for name, card in [("Al", "blue 9"), ("Bo", "purple 9")] if card in sent]


def test_a_game_saved_at_the_cover_opens_at_the_cover():
    game = DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])
    click(game, "uncover")
    lay(game, "color R3c")
    other = reopened(game)
    assert "Hand the screen to Bo" in Screen(other).text and not hands_shown(other)


def test_the_winner_stays_the_winner_when_the_next_game_is_seated():
    game = OneUpGamePanel(RED_WINS_IN_TWO, seats=["greedy", "you"])
    game.press("seating.kind:0", "easy")
    let_bots_play(game)
    game.press("seating.kind:0", "random")
    assert "Easy bot (red) won" in Screen(game).text and "Easy bot (red) won" in Screen(reopened(game)).text
    click(game, "new")
    assert game.match.seats == ("random", "you")
    click(game, "restore")
    assert "Easy bot (red) won" in Screen(game).text


def test_a_person_with_a_bots_name_and_a_bot_of_your_own_stay_what_they_were():
    def mine(view):
        return next(view.legal_moves())

    game = DoubleUpGamePanel(TABLE, seats=["Al", mine])
    game.press("seating.name:0", "greedy")
    other = reopened(game)
    assert "greedy's hand" in Screen(other).text and hands_shown(other) == ["Al"]
    lay(other, "color R3c")
    let_bots_play(other)
    assert "Mine bot failed" in Screen(other).text and "not its code" in Screen(other).text


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_an_old_record_is_asked_about_and_stays_covered(is_uploaded):
    old = Match(TABLE, ["color R3c"])
    game = DoubleUpGamePanel(None if is_uploaded else old)
    if is_uploaded:
        game.press("record.upload", records.dumps(old))
    for step in [("uncover", "1"), ("seating.kind:0", "greedy"), ("seating.kind:1", "greedy"), ("hint", "")]:
        game.press(*step)
        assert "Who played?" in Screen(game).text and not hands_shown(game)
    game.press("seating.kind:1", "a person")
    game.press("seating.name:1", "Bo")
    click(game, "seated")
    assert game.match.seats == ("greedy", "Bo") and not hands_shown(game)
    click(game, "uncover")
    assert hands_shown(game) == ["Bo"]


@pytest.mark.parametrize("seats", [["Al", "Bo"], ["Al", "greedy"]])
@pytest.mark.parametrize(
    "changes",
    [
        [(0, "greedy")],
        [(0, "greedy"), (1, "greedy")],
        [(0, "greedy"), (1, "a person")],
        [(1, "a person"), (0, "random")],
    ],
)
def test_no_change_of_seats_shows_the_other_hand(seats, changes):
    game = DoubleUpGamePanel(TABLE, seats=seats)
    game.press("uncover", "0")
    for seat, kind in changes:
        game.press(f"seating.kind:{seat}", kind)
        assert "Bo" not in hands_shown(game)


def test_open_hands_close_for_the_next_game():
    game = DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])
    game.press("open_hands", "on")
    assert hands_shown(game) == ["Al", "Bo"]
    click(game, "new")
    assert "ol-open" not in game.markup and not Screen(game).hand


def test_with_no_seed_every_deal_is_fresh_and_its_seed_deals_it_again():
    deals = set()
    for game in (DoubleUpGamePanel(), DoubleUpGamePanel()):
        for _ in range(2):
            assert "Game number:" not in Screen(game).text
            click(game, "show_seed")
            seed = int(re.search(r"Game number: (\d+)", Screen(game).text)[1])
            assert game.state == doubleup.deal(2, seed) == DoubleUpGamePanel(seed=seed).state
            deals |= {seed, seed + 1}
            click(game, "new")
    assert len(deals) == 8


def test_playing_on_from_an_earlier_position_keeps_a_way_back():
    game = OneUpGamePanel(RED_WINS_IN_TWO, seats=["Al", "Bo"])
    slide(game, "d1-c1", "c1-c2")
    game.press("replay", "0")
    slide(game, "d4-e4")
    click(game, "restore")
    assert game.state.winner == 0


def test_a_finished_game_can_be_reviewed_and_returned_to():
    game = DoubleUpGamePanel(
        doubleup.position(["R3c B4t", "P9t P8t"], "R7c", "Y2t Y3t Y4t Y5t"), seats=["Al", "greedy"]
    )
    assert not Screen(game).controls("review")
    lay(game, "sum R3c B4t")
    click(game, "review")
    assert "Who stood better" in Screen(game).text and game.review.found.match.seats == ("Al", "greedy")
    click(game, "review.close")
    assert "Al won" in Screen(game).text


def test_a_click_gets_a_bots_whole_turn_from_one_smaller_search_and_says_so(monkeypatch):
    started, run = [], subprocess.run
    monkeypatch.setattr(compiling, "is_compiling", lambda: True)
    monkeypatch.setattr(subprocess, "run", lambda *args, **more: started.append(args) or run(*args, **more))
    game = OneUpGamePanel(oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=2), seats=["medium", "greedy"], pace="step")
    for is_said in (True, True, False):
        game.receive({"action": "step", "value": ""})
        assert ("still getting ready" in Screen(game).text) == is_said
    assert (game.match.length, len(started)) == (3, 1)
