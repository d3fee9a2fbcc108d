"""The cures for the first mover's edge, and what docs/solution.md and notebook 09, with its seed, say of them."""

from dataclasses import replace
from functools import cache

import pytest

from onelib import oneup, views
from onelib.oneup import Rules, fairness, openings, studies
from onelib.oneup.search import placements
from tests.harness.kernels import ROOT

PAGE = " ".join((ROOT / "docs/solution.md").read_text(encoding="utf-8").split())
TURN = Rules(counter_rises="turn")
OURS = replace(TURN, counter_max=12)
JUMPS = replace(TURN, advanced=True)
ENDLESS = replace(TURN, counter_max=None)
BOTS = ("quick", "medium")


@cache
def played(rules, bot="quick"):
    games = {"quick": 800, "medium": 150}[bot]
    return oneup.play_games(games, rules, bot=bot, seed=9)


def lead(rules, bot="quick"):
    return max(views.order_shares(played(rules, bot)), key=lambda share: share.value)


def test_the_toss_mostly_picks_the_winner():
    table = fairness.toss_table()
    assert (table.to_numpy().sum(), table.loc["win", "win"], table.loc["draw", "draw"]) == (29_154, 19_756, 226)
    assert "loss" not in table and "19,756 are won by whoever moves first, and 226 are draws whoever does" in PAGE
    assert not fairness.can_force_safety(0) and not fairness.can_force_safety(1)
    assert fairness.if_second_places_first() == "the first mover wins by round 6"
    assert "still wins, by round 6" in PAGE
    tossing = oneup.start(Rules(opening="toss"))
    assert len(openings.best_moves(tossing)) == 16 and openings.score(tossing) == 0.5
    assert "68% of the 29,154" in views.toss_chart(table).title


def test_a_draw_can_first_be_offered_after_three_placements():
    table = fairness.swap_table()
    assert list(table["draw"][:3]) == [0, 0, 234] and list(table.columns) == ["win", "draw"]
    assert "placement 3: 234 of 1,078" in views.swap_chart(table).title
    assert "234 of the 1,078 positions are draws" in PAGE


def test_under_the_rising_counter_either_player_can_place_safely():
    assert fairness.can_force_safety(0, TURN) and fairness.can_force_safety(1, TURN)
    assert sum(bar.get_width() for bar in views.toss_chart(fairness.toss_table(TURN)).axes[0].patches) == 29_154


def test_best_play_under_each_cure_and_nothing_unsolved_is_called_a_draw():
    cures = {opening: Rules(opening=opening) for opening in ("plain", "toss", "swap", "ready")}
    table = fairness.best_play(cures | {"turn": TURN, "large": Rules(board="6x6")})
    assert list(table["With best play"]) == [
        "the first mover wins by round 5",
        "even chances",
        "a draw",
        "a draw",
        "a draw",
        "not solved",
    ]
    with pytest.raises(ValueError, match="says nothing about"):
        fairness.toss_table(Rules(players=3))


def test_the_ready_made_set_up_is_a_draw_whoever_moves_first_and_its_own_mirror_image():
    ready = oneup.start(Rules(opening="ready"))
    for first in range(2):
        found = oneup.solve(oneup.position(ready.diagram, to_move=first, first=first))
        assert found.proved and found.winner is None
    cells = placements.players_only(ready)
    assert "".join(cells[row : row + 5] for row in (15, 10, 5, 0)) == openings.other_way_round(cells)


def test_only_the_rising_counter_evens_out_both_kinds_of_bot():
    assert 0.8 < lead(Rules()).value < lead(Rules(), "medium").value
    for rules in (Rules(opening="toss"), Rules(opening="swap"), Rules(advanced=True), Rules(counter_max=6)):
        assert lead(rules).low > 0.8
    assert lead(Rules(opening="ready")).value < 0.6 < 0.75 < lead(Rules(opening="ready"), "medium").low
    assert all(lead(rules, bot).value < 0.6 for rules in (TURN, OURS, JUMPS, ENDLESS) for bot in BOTS)
    assert played(TURN).wins[1] > played(TURN).wins[0]


def test_which_cures_finish_their_games():
    assert played(Rules(advanced=True)).games.moves.mean() < played(Rules()).games.moves.mean()
    assert played(Rules(counter_max=6)).unfinished > 200
    assert played(TURN, "medium").unfinished > 2 * played(Rules(), "medium").unfinished
    assert not any(played(ENDLESS, bot).unfinished for bot in BOTS)


def test_our_rule_is_a_draw_but_the_placing_needs_care():
    table = fairness.best_play({"to 10": TURN, "to 12": OURS})
    assert table.loc["to 10", "By neither"] == "94.9%"
    assert list(table.loc["to 12"]) == ["a draw", "22.1%", "50.3%", "27.6%"]
    verdicts = oneup.book.choices(oneup.start(OURS))
    safe = sorted(hole for hole, verdict in verdicts.items() if verdict.winner != 1)
    assert safe == ["b2", "b3", "c1", "c4", "d2", "d3"] and "on b2, b3, c1, c4, d2 or d3" in PAGE


def test_with_advanced_play_instead_the_first_player_still_has_a_forced_win():
    verdicts = oneup.book.choices(oneup.start(JUMPS))
    assert {hole: verdict.round for hole, verdict in verdicts.items() if verdict.winner == 0} == {"c1": 5, "c4": 5}


def test_the_figures_for_our_rule_and_its_rivals_on_the_fresh_seed():
    runs = {rules: oneup.play_games(1_000, rules, bot="medium", seed=2027) for rules in (Rules(), TURN, OURS, JUMPS)}
    first = {rules: studies.order_shares(run)[0] for rules, run in runs.items()}
    left = {rules: studies.unfinished_share(run) for rules, run in runs.items()}
    for rules, best_play in fairness.best_play({rules: rules for rules in (TURN, OURS, JUMPS)}).iloc[:, 0].items():
        assert f"| {best_play} | {first[rules].brief} | {left[rules].brief} |" in PAGE
    assert runs[JUMPS].games.moves.mean() < runs[OURS].games.moves.mean()
    claim = (
        f"took {first[OURS].value:.0%} of the wins, down from {first[Rules()].value:.0%}, and {left[OURS].figure} of"
    )
    assert claim in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("players", [3, 4])
def test_a_bigger_table_is_more_even_but_drags(players):
    usual = Rules(players=players)
    assert lead(usual).high < 1 / players + 0.1 and played(usual, "medium").unfinished > 15
    for rules in (replace(usual, advanced=True), replace(ENDLESS, players=players)):
        assert played(rules, "medium").unfinished == 0 and lead(rules).low > 1 / players + 0.04


def test_the_chart_counts_wins_by_the_order_of_play_and_survives_games_that_no_one_won():
    run = played(Rules(opening="toss"))
    by_replay = [match.state.winner == match.state.first for match in map(run.match, range(30))]
    assert by_replay == list((run.games.winner == run.games["first"]).fillna(False)[:30])
    assert abs(views.seat_shares(run)[0].value - 0.5) < 0.06
    stuck = oneup.play_games(3, Rules(opening="ready"), max_rounds=1)
    chart = views.cures_chart({"Toss": [run], "Cut short": [stuck]})
    assert f"{views.order_shares(run)[0].value:.0%}" in chart.title and chart.png()
    assert "Go first." in views.rule_card("A rule", "Go first.").note
