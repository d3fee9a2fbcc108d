from collections import Counter

import pandas as pd
import pytest
from scipy.stats import chisquare

from onelib import Rng, oneup
from onelib.core.bot_games import play_game
from onelib.oneup import Rules
from onelib.oneup.playouts import play_games
from onelib.oneup.warming import warm
from tests.oneup.brute_force import RULES, label
from tests.options import random_rules

OPENING = oneup.position(".GRG./PYPYP/RGRGR/.YPY.")


@pytest.mark.parametrize("bot", ["random", "quick", "medium"])
@pytest.mark.parametrize("rules", RULES, ids=label)
def test_the_engine_replays_every_game_to_the_same_end(rules, bot):
    played = play_games(8, rules, bot=bot, seed=21, max_rounds=6)
    for game, row in played.games.iterrows():
        match = played.match(game)
        steps = [(s, move) for s, move in zip(match.states, match.moves, strict=False) if move.source]
        rounds = sum(s.to_move == 0 and s.moves_left == s.counter for s, _ in steps)
        assert match.state.winner == (None if pd.isna(row.winner) else row.winner)
        assert (row.moves, row["round"]) == (len(steps), max(rounds, 1))
        if not match.state.is_over:
            assert (rounds, match.state.to_move, match.state.moves_left) == (6, 0, match.state.counter)
        if bot != "random":
            for index, (state, _) in enumerate(steps):
                if state.moves_left == state.counter and (win := oneup.shortest_win(state)):
                    assert (len(steps), match.state.winner) == (index + len(win), state.to_move)


def test_the_tables_agree_with_the_games():
    played = play_games(40, Rules(players=3), seed=22, max_rounds=8)
    assert 0 < played.unfinished == played.games.winner.isna().sum() == 40 - sum(played.wins)
    assert f"{played.unfinished} unfinished" in repr(played)
    assert tuple(played.seats.groupby("seat").won.sum()) == played.wins
    for game in range(10):
        match, placed = played.match(game), played.placements.query(f"game == {game}")
        assert list(placed.hole) == [str(move) for move in match.moves[:12]]
        assert list(placed.won) == [state.to_move == match.state.winner for state in match.states[:12]]
        distances = [oneup.distance(match.states[12], seat) for seat in range(3)]
        assert list(played.seats.query(f"game == {game}").distance) == distances


def test_a_placement_can_win_a_game():
    played = play_games(3, oneup.placing(".RGP./YYY.R/GPRGP/.RGP.", Rules(players=4)))
    assert (played.wins, list(played.games.moves)) == ((0, 0, 0, 3), [0, 0, 0])
    assert list(played.seats.distance.isna()[:4]) == [True, True, True, False]


def test_random_moves_and_placements_are_evenly_spread():
    state = oneup.position(OPENING.diagram, to_move=1, last_move="a1-b1")
    played = play_games(700, state, bot="random", max_rounds=1)
    moves = Counter(played.match(game).moves[0] for game in range(700))
    assert set(moves) == set(state.legal_moves()) and chisquare(list(moves.values())).pvalue > 0.001
    holes = play_games(1_600, bot="random", max_rounds=1).placements.groupby("game").hole.first().value_counts()
    assert len(holes) == 16 and chisquare(holes).pvalue > 0.001


def test_a_seed_fixes_each_game_however_many_are_played():
    many, few = play_games(120, seed=23).games, play_games(70, seed=23).games
    assert many[:70].equals(few) and not few.equals(play_games(70, seed=24).games)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"games": 0}, "games"),
        ({"games": 10**9}, "games"),
        ({"bot": "mighty"}, "bot"),
        ({"bot": ["quick"]}, "2 seats"),
        ({"seed": -1}, "seed"),
        ({"max_rounds": 0}, "max_rounds"),
        ({"start": "4x5"}, "ONE UP state"),
        ({"start": oneup.position(OPENING.diagram, Rules(counter_max=None), 10**9)}, "limit"),
    ],
)
def test_bad_options_are_named(arguments, named):
    with pytest.raises(ValueError, match=named):
        play_games(**{"games": 1, **arguments})


def test_warming_leaves_nothing_to_compile():
    from numba.core.event import install_recorder

    warm()
    with install_recorder("numba:compile") as compiles:
        play_games(2, Rules(players=3, advanced=True), bot="medium").seats.sum()
        oneup.solve(OPENING.play("b1-a1"), seconds=0.01)
        oneup.shortest_win(OPENING)
    assert not compiles.buffer


def agrees_with_its_replays(played):
    for game, row in played.games.iterrows():
        match = played.match(game)
        steps = [state for state, move in zip(match.states, match.moves, strict=False) if move.source]
        assert (match.state.winner, len(steps)) == (None if pd.isna(row.winner) else row.winner, row.moves)
        yield game, match, steps


@pytest.mark.parametrize("seed", range(40))
def test_any_declared_options_play_as_the_engine_does(seed):
    rng = Rng(seed)
    rules = random_rules(Rules, rng, **({"players": 2, "opening": "swap"} if seed % 5 == 0 else {"board": "4x5"}))
    state = oneup.start(rules)
    for _ in range(rng.choice([0, 0, 3, 4, 8, 19])):
        state = state if state.is_over else state.play(rng.choice(state.legal_moves()))
    played = play_games(6, state, seed=seed, max_rounds=4)
    for game, match, steps in agrees_with_its_replays(played):
        placed = [(s.to_move, str(m)) for s, m in zip(match.states, match.moves, strict=False) if m.source is None]
        table = played.placements.query(f"game == {game}")
        assert list(zip(table.seat, table.hole, strict=True)) == [each for each in placed if len(each[1]) == 2]
        if steps:
            distances = [oneup.distance(steps[0], seat) for seat in range(rules.players)]
            assert list(played.seats.query(f"game == {game}").distance) == distances
            assert played.games.get("first", {game: steps[0].first})[game] == steps[0].first
            begun = sum(s.to_move == s.first and s.moves_left == s.counter for s in steps[1:])
            assert played.games["round"][game] == state.round + begun
            assert match.state.is_over or (begun, match.state.to_move) == (3, match.state.first)


@pytest.mark.parametrize("opening", ["plain", "toss", "swap"])
@pytest.mark.parametrize("bots", [("random", "medium"), ("medium", "greedy")])
def test_each_seat_keeps_its_own_bot_whoever_moves_first(bots, opening):
    played = play_games(6, Rules(opening=opening), bot=bots, seed=3, max_rounds=8)
    assert played.wins[bots.index("medium")] >= 5
    for game, match, steps in agrees_with_its_replays(played):
        assert match.seats == bots
        assert played.games["round"][game] == steps[-1].round


def test_the_quick_bot_plans_alike_in_the_engine_and_in_compiled_code():
    state = oneup.position(OPENING.diagram, counter=4)
    played = play_games(30, state, max_rounds=1)
    asked = {play_game(state, [oneup.bots.quick] * 2, seed=seed, max_moves=4).moves for seed in range(30)}
    assert asked == {played.match(game).moves[:4] for game in range(30)}


def test_the_toss_is_even_and_owes_nothing_to_the_set_up():
    played = play_games(1_200, Rules(players=3, opening="toss"), bot="random", max_rounds=1)
    holes = played.placements.groupby("game").hole.first()
    assert chisquare(pd.crosstab(holes, played.games["first"]).to_numpy().ravel()).pvalue > 0.001


def test_a_game_on_a_large_board_owes_nothing_to_the_games_before_it():
    played = play_games(5, Rules(board="5x5"))
    assert len(list(agrees_with_its_replays(played))) == 5
    assert played.match(4).moves == played.match(4).moves
