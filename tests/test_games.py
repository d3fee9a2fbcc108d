import pytest

import onelib
from onelib.games import GAMES, game_of, named
from onelib.learn.coaching import Coach
from onelib.panels.player import Stage


def methods(protocol):
    return {name for name in vars(protocol) if not name.startswith("_")}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_supplies_all_that_shared_code_asks_of_it(game):
    start = game.start(2, 1, None)
    assert game_of(start) is game_of(start.rules) is named(game.key) is named(getattr(onelib, game.key)) is game
    assert (start != game.start(2, 2, None)) == game.has_deal
    assert (start.view() != start) == game.has_secrets
    assert hasattr(start.rules, game.component) and game.component in game.setting(start.rules)
    assert game.record.read_start(game.record.write_start(start), start.rules) == start
    assert all(task.limit == game.decision_length(task.state) for task in game.ladder)
    assert methods(Coach) <= set(dir(game.coach))
    assert methods(Stage) <= set(dir(game.module("move_input", "panels").Stage))


@pytest.mark.parametrize("stranger", ["chess", None, onelib])
def test_anything_else_is_refused_with_the_names_of_the_games(stranger):
    with pytest.raises(ValueError, match="'oneup' or 'doubleup'"):
        named(stranger)
    with pytest.raises(ValueError, match="ONE UP or Double Up"):
        game_of(stranger)
