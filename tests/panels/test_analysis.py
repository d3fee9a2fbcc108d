import json
from dataclasses import replace
from pathlib import Path

import pytest

from onelib import Match, RecordError, Variations, doubleup, oneup, records
from onelib.learn import progress
from onelib.panels.analysis import AnalysisPanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.doubleup.referee import DoubleUpRefereePanel
from onelib.panels.ladder import LadderPanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from onelib.panels.review import ReviewPanel
from tests.panels.screen import Screen, click, drag, let_bots_play, slide
from tests.site.tabs import Tab

WON = oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2)
NOTE = '<b onclick="x">“é” & co</b>'
VERSION_3 = Path(__file__).parents[1] / "records" / "version-3"


def outline(tree):
    return [[(str(node.move), node.note) for node in line] for line in tree.lines()], tree.moves


def forked():
    board = AnalysisPanel(oneup.start())
    slide(board, "b1", "c3", "d2")
    click(board, "select", 1)
    slide(board, "d3")
    board.press("note", NOTE)
    return board


def test_a_different_move_makes_a_variation_and_a_note_stays_text():
    board = forked()
    assert [[move for move, _ in line] for line in outline(board.match)[0]] == [["None", "b1", "c3", "d2"], ["d3"]]
    assert NOTE in Screen(board).text
    assert "<b " not in board.markup
    click(board, "nudge", -1)
    slide(board, "c3")
    assert (len(board.match.nodes()), board.match.length) == (5, 3)


def test_a_deletion_can_be_undone():
    board = forked()
    before = outline(board.match)
    click(board, "delete")
    assert len(board.match.nodes()) == 4
    click(board, "undelete")
    assert outline(board.match) == before


def test_it_is_kept_and_a_new_position_sets_it_aside():
    with progress.using(progress.Progress()):
        before = outline(forked().match)
        board = AnalysisPanel(oneup.start())
    assert outline(board.match) == before
    click(board, "set_up")
    board.press("setup.set:placing", "")
    board.press("setup.set:diagram", WON.diagram)
    click(board, "begin")
    assert board.state.diagram == WON.diagram
    click(board, "restore")
    assert outline(board.match) == before


def test_only_variations_and_notes_change_the_record():
    plain = Match(oneup.start(), ["b1", "c3"])
    assert records.dumps(AnalysisPanel(plain).match) == records.dumps(plain)
    assert json.loads(records.dumps(plain))["version"] == 2
    tree = forked().match
    assert outline(records.loads(records.dumps(tree))) == outline(tree)


@pytest.mark.parametrize("name", ["oneup", "doubleup"])
def test_version_3_records_still_open(name):
    """These files never change."""
    tree = records.load(VERSION_3 / f"{name}-variations.json")
    assert [len(line) for line in tree.lines()] == [4, 2, 1]
    assert (len(tree.moves), tree.here.note) == (3, "Is “this” better?")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"at": 9}, '"at"'),
        ({"notes": {"9": "x"}}, "numbered only up to 4"),
        ({"notes": {"1": 5}}, "must be text"),
        ({"notes": {"1": "x" * 501}}, "500 characters"),
        ({"variations": [{"after": 7, "moves": []}]}, 'variation 1 .*"after"'),
        ({"variations": [{"after": 1, "moves": ["b1"]}]}, "variation 1 .*b1"),
        ({"variations": [3]}, "JSON object"),
    ],
)
def test_a_damaged_tree_is_refused_with_the_cause(change, cause):
    with pytest.raises(RecordError, match=cause):
        records.loads(json.dumps(json.loads(records.dumps(forked().match)) | change))


def test_the_coach_offers_turns_the_turn_graph_and_a_proof():
    board = AnalysisPanel(WON)
    let_bots_play(board)
    assert "Proved: Red can force a win" in Screen(board).text
    assert "What can I do this turn?" in Screen(board).text
    click(board, "why.open")
    assert "Why is this won?" in Screen(board).text
    click(board, "line")
    assert board.match.moves == oneup.analyse(WON).line
    let_bots_play(board)
    assert "Proved: Red can force a win next turn" in Screen(board).text


@pytest.mark.parametrize("rules", [{}, {"opening": "toss"}, {"opening": "swap"}])
def test_the_coach_has_a_choice_all_through_the_set_up(rules):
    board = AnalysisPanel(oneup.start(oneup.Rules(**rules)))
    while board.state.is_placing:
        let_bots_play(board)
        click(board, "line")
    assert board.state.has_all_bearings


def test_with_three_players_no_estimate_is_made_up():
    board = AnalysisPanel(oneup.position(".GRG./PYPYP/RGRGR/.YPY.", oneup.Rules(players=3)))
    let_bots_play(board)
    assert "No evaluation." in Screen(board).text
    assert "Estimate" not in Screen(board).text


@pytest.mark.parametrize("game", ["oneup", "doubleup"])
def test_a_bot_answers_a_move_but_not_a_step_through_the_line(game):
    board = AnalysisPanel(game)
    board.press("bot", "greedy")
    let_bots_play(board)
    click(board, "line")
    made = board.match.length
    let_bots_play(board)
    assert board.state.to_move == 0
    assert board.match.length > made
    click(board, "select", made)
    let_bots_play(board)
    assert len(board.match.moves) == made


def test_a_game_is_sent_whole_and_is_left_as_it_was():
    game = OneUpGamePanel(seats=["Al", "Bo"])
    slide(game, "b1", "c3")
    click(game, "analyse")
    slide(game, "d2")
    click(game, "leave")
    slide(game, "d3")
    click(game, "analyse")
    assert game.guest.match.moves == game.match.moves
    assert [len(line) for line in game.guest.match.lines()] == [4, 1]


@pytest.mark.parametrize("kind", [OneUpRefereePanel, DoubleUpRefereePanel])
def test_a_referee_sends_its_position(kind):
    referee = kind()
    click(referee, "page", "try")
    click(referee, "analyse")
    assert referee.guest.state == referee.state


def test_a_card_game_in_play_sends_only_what_its_player_sees():
    deal = doubleup.deal(2, seed=3)
    size = len(deal.hands[1])
    other = replace(deal, hands=(deal.hands[0], deal.deck[:size]), deck=deal.deck[size:] + deal.hands[1], seed=9)
    sent = []
    for start in (deal, other):
        click(game := DoubleUpGamePanel(start), "analyse")
        sent.append((game.markup, records.dumps(game.guest.match)))
        assert game.guest.state.view() == deal.view()
    assert sent[0] == sent[1]

    shared = DoubleUpGamePanel(deal, seats=["Al", "Bo"])
    click(shared, "uncover")
    shared.press("analyse")
    assert shared.guest is None


def test_a_puzzle_is_not_earned_after_a_look_at_the_analysis():
    ladder = LadderPanel("oneup")
    assert not Screen(ladder).controls("why.open")
    click(ladder, "analyse")
    assert ladder.guest.state == ladder.task.state
    click(ladder, "leave")
    for move in ladder.task.solution:
        drag(ladder, str(move), "stage")
    assert (ladder.judgement.is_solved, ladder.solved) == (True, ())
    click(ladder, "why.open")
    assert "Why is this won?" in Screen(ladder).text


def test_a_hint_and_a_review_say_why():
    game = OneUpGamePanel(WON, seats=["Al", "Bo"])
    while not Screen(game).controls("why.open"):
        click(game, "hint")
    click(game, "why.open")
    assert "Whatever Green does, Red gets row 4." in Screen(game).text

    start = oneup.position("GPYG./RRR.P/YGPRY/.PGY.")
    review = ReviewPanel(Match(start, ["b1-a1"]))
    click(review, "review.show", "better")
    click(review, "review.why.open")
    assert "Red can win this turn." in Screen(review).text
    click(review, "review.analyse")
    assert (review.guest.state, review.guest.match.length) == (start, 1)


def test_the_site_keeps_and_shares_what_was_sent():
    tab, friend = Tab(), Tab()
    tab.open("oneup/analysis")
    tab.open("oneup/play")
    tab.tap("analyse")
    tab.tap("board.hole", "b1")
    tab.fill("note", NOTE)
    link = tab.ask(share=tab.address)["link"]
    for each, address in ((friend, link), (tab, "oneup/analysis"), (Tab(tab.stored), "oneup/analysis")):
        each.open(address)
        assert NOTE in each.text


def test_a_tree_has_a_limit(monkeypatch):
    monkeypatch.setattr("onelib.core.variations.MAX_NODES", 1)
    with pytest.raises(ValueError, match="at most 1 moves"):
        Variations(oneup.start(), ["b1", "c3"])
