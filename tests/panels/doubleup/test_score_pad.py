from pathlib import Path

import pytest

from onelib import doubleup
from onelib.core.rng import Rng
from onelib.doubleup.score_sheet import ScoreSheet, read_numbers
from onelib.learn import progress
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.doubleup.score_pad import ScorePadPanel
from tests.doubleup.random_play import OWN_DECK
from tests.panels.fields import enter
from tests.panels.screen import Screen, click

VERSION_1 = Path(__file__).with_name("progress-1-pad-and-count.json")


def opened(kept):
    with progress.using(kept):
        return ScorePadPanel()


def score(pad, seat, *numbers):
    click(pad, "player", seat)
    for number in numbers:
        click(pad, "card", number)
    click(pad, "score")


@pytest.mark.parametrize("seed", range(3))
def test_the_sums_of_a_whole_game_give_its_scores_and_its_winner(seed):
    state, sheet, rng = doubleup.deal(3, seed, doubleup.Rules(target=40)), ScoreSheet(("", "", ""), 40), Rng(seed)
    while not state.is_over:
        move = next(state.legal_moves("sum"), None) or next(state.legal_moves(rng.choice(state.view().kinds())))
        if move.kind == "sum":
            sheet = sheet.after(state.to_move, read_numbers(" ".join(map(str, move.cards))))
        state = state.play(move)
        assert (sheet.scores, sheet.winner) == (state.scores, state.winner)
    assert max(sheet.scores) >= 40


@pytest.mark.parametrize(
    "typed",
    [
        "3 4",
        " 3+4 ",
        "3, 4",
        "3 and 4",
        "3 + 4 = 7",
        "3+4+",
        "R3c G4s",
        "Red 3, green 4 square",
        "3 + wild as 4",
        "3 W=4",
    ],
)
def test_a_sum_is_read_as_people_type_it(typed):
    assert read_numbers(typed) == [3, 4]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Give the cards"),
        ("7", "two or more cards"),
        ("34", "from 1 to 10, not 34"),
        ("10 10", "make 20, but a rule is never more than 19"),
        ("3+4=8", "make 7, not 8"),
        ("1 " * 200, "limit is 200"),
        *(
            (typed, f"Cannot read '{typed}'")
            for typed in ("3 4 wild", "R3c W", "3.5 4", "5 -3", "2x3", "0 7", "<b>3 4")
        ),
    ],
)
def test_what_is_no_sum_scores_nothing_and_stays_to_be_put_right(typed, words):
    pad = ScorePadPanel()
    click(pad, "player", 0)
    enter(pad, "typed", typed)
    click(pad, "score")
    assert words in Screen(pad).text
    assert (pad.sheet.sums, Screen(pad).controls("typed")[0]["value"]) == ((), typed)


def test_cards_may_have_your_own_decks_names():
    pad = ScorePadPanel(components=OwnComponentsPanel(deck=OWN_DECK))
    enter(pad, "typed", "light blue 2, pink 5 star")
    click(pad, "score")
    assert "Choose who laid" in Screen(pad).text
    score(pad, 1)
    assert pad.sheet.scores == (0, 7)


def test_a_game_is_won_undone_and_played_on_to_a_higher_target():
    pad = ScorePadPanel()
    enter(pad, "name:1", " <Bo> ")
    enter(pad, "target", "12")
    score(pad, 1, 3, 3)
    score(pad, 1, 5, 2)
    assert "<Bo> won with 13 points!" in Screen(pad).text and not Screen(pad).controls("score")
    click(pad, "undo")
    click(pad, "erase")
    score(pad, 1, 1)
    assert (pad.sheet.scores, pad.sheet.winner) == ((0, 12), 1)
    enter(pad, "target", "20")
    score(pad, 0, 1, 1)
    before = pad.sheet
    for action, typed, words in [
        ("target", "10", "<Bo> reached 10 before the last sum"),
        ("target", "ten", "not 'ten'"),
        ("name:0", "<bo>", "same name"),
    ]:
        enter(pad, action, typed)
        assert words in Screen(pad).text and pad.sheet == before
    click(pad, "players", 1)
    score(pad, 2, 1, 2)
    click(pad, "players", -1)
    assert "Player 3 has scored" in Screen(pad).text and pad.sheet.scores == (2, 12, 3)


def test_neither_a_new_game_nor_an_upload_loses_a_pad():
    home, away = progress.Progress(), progress.Progress()
    pad = opened(home)
    enter(pad, "name:0", "Al")
    score(pad, 0, 3, 4)
    older = home.dumps()
    score(pad, 1, 2, 2)
    home.merge(older)
    assert opened(home).sheet.scores == (7, 4) and "Earlier" not in Screen(pad).text
    click(pad, "afresh")
    score(pad, 0, 5, 5)
    score(other := opened(away), 1, 9, 9)
    away.merge(home.dumps())
    seen = {other.sheet.scores}
    for _ in range(2):
        click(other, "restore", 1)
        seen.add(opened(away).sheet.scores)
    assert seen == {(7, 4), (10, 0), (0, 18)}


def test_version_1_opens_and_a_later_one_is_not_written_over():
    kept, text = progress.Progress(page="site"), VERSION_1.read_text(encoding="utf-8")
    kept.merge(text)
    sheet = opened(kept).sheet
    assert (sheet.names, sheet.target, sheet.scores) == (["Zoë", "Player 2", "Cy"], 30, (9, 0, 19))

    kept = progress.Progress(page="site")
    kept.merge(text.replace('"version": 1, "names"', '"version": 2, "names"'))
    score(opened(kept), 0, 1, 1)
    assert "Zoë" in kept.dumps() and "One that cannot be read" in Screen(opened(kept)).text
