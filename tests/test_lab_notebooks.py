"""What notebook 06 says in fixed words is true."""

from onelib.doubleup import Rules, alternatives, dilemmas, simulate, studies


def test_what_the_strategy_notebook_says_of_seats_and_guesses():
    gaps = {players: studies.seat_gap(simulate(40_000, players, seed=1)) for players in (2, 3, 4, 6, 8)}
    assert -0.02 < gaps[2].low < gaps.pop(2).high < 0.02
    assert {gap.side_of(0) for gap in gaps.values()} == {1}
    assert len(alternatives.DECKS) == 6
    assert simulate(2_000, rules=Rules(may_pass=True)).games.equals(simulate(2_000).games)


def test_holding_a_symbol_back_pays_with_two_players_but_not_with_four():
    for players, side in ((2, 1), (4, -1)):
        assert dilemmas.weigh("hold a symbol back", 600, players=players).gains["answering a stack"].side_of(0) == side
