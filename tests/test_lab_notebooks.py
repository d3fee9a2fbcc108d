"""What notebook 06 says in fixed words is true."""

from pathlib import Path

import nbformat

from onelib.doubleup import Rules, advise, alternatives, deal, dilemmas, pressure, simulate, studies
from onelib.doubleup.ladder import tasks
from onelib.homework.answers import answer_key

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "06_doubleup_strategy.ipynb"


def defined_in_the_notebook(name):
    """A function of the notebook's, from its cell less the last line."""
    (source,) = [cell.source for cell in nbformat.read(NOTEBOOK, as_version=4).cells if f"def {name}(" in cell.source]
    exec(source.rpartition("\n")[0], names := {})
    return names[name]


def test_what_the_strategy_notebook_says_of_seats_and_guesses():
    gaps = {players: studies.seat_gap(simulate(40_000, players, seed=1)) for players in (2, 3, 4, 6, 8)}
    assert -0.02 < gaps[2].low < gaps.pop(2).high < 0.02
    assert {gap.side_of(0) for gap in gaps.values()} == {1}
    assert len(alternatives.DECKS) == 6
    assert simulate(2_000, rules=Rules(may_pass=True)).games.equals(simulate(2_000).games)


def test_holding_a_symbol_back_pays_with_two_players_but_not_with_four():
    for players, side in ((2, 1), (4, -1)):
        assert dilemmas.weigh("hold a symbol back", 600, players=players).gains["answering a stack"].side_of(0) == side


def test_the_bets_answers():
    run, key = simulate(100_000), answer_key()
    assert key["06 bet 1"].passes(["the first", "the second", "the third", "the last"][run.games.winner.mode()[0]])
    assert pressure.by_seat(run).mean(axis=0).argmax() == 0
    best, *others = advise(deal(2, 4).view()).options
    with_wild = [option for option in others if any(card.is_wild for card in option.move.cards)]
    keeps = not any(card.is_wild for card in best.move.cards) and best.low > with_wild[0].high
    assert key["06 bet 2"].passes("keep it" if keeps else "lay it")


def test_the_experts_habits_and_how_far_the_card_goes():
    habits = studies.habits(games=80, seed=1)
    sides = {name: row.expert.side_of(row.greedy.value) for name, row in habits.iterrows()}
    rarer = {"lays a wild when it has another play", "puts a 1 in front when it has another play"}
    assert sides == {name: -1 if name in rarer else 1 for name in habits.index}
    card, expert = (studies.challenge(bot, "greedy", 2_000, players=2).win_rate for bot in ("card", "expert"))
    assert (0.5 + expert.value) / 2 < card.low < card.high < expert.low


def test_greedy_loses_the_game_that_is_reviewed_and_the_ladder_ends_hard():
    assert simulate(1, 2, ["greedy", "expert"]).games.winner[0] == 1
    assert tasks()[-1].difficulty > 0.9


def test_a_stuck_player_draws_until_they_can_play():
    run = simulate(60, rules=Rules(stuck_draw=1), house_rule=defined_in_the_notebook("draw_until_you_can_play"))
    stuck = run.draws[run.draws.cause == "stuck"]
    assert stuck["size"].min() == 1 < stuck["size"].max()
    for match in map(run.match, stuck.game.unique()):
        for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
            if move.kind in ("flip", "name") and not after.flipped:
                assert after.view(before.to_move)._replace(is_my_turn=True).kinds() != ["flip"]
