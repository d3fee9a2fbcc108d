"""Both games as PettingZoo and Gymnasium environments, for training an agent and entering it as a bot."""

from onelib import doubleup, oneup
from onelib.core.bot_games import MAX_MOVES
from onelib.envs.doubleup_steps import DoubleUpSteps
from onelib.envs.game_env import GameEnv
from onelib.envs.oneup_steps import OneUpSteps
from onelib.envs.single_agent import SingleAgentEnv

__all__ = ["GameEnv", "SingleAgentEnv", "doubleup_env", "oneup_env"]


def oneup_env(
    rules: oneup.Rules | None = None,
    *,
    near_win: int | None = None,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
) -> GameEnv:
    """ONE UP as an environment. An action is one placement or one step, so a turn takes several.

    near_win: begin each game at a random position, with a turn of this many moves in which the mover can win.

    >>> from onelib import envs
    >>> env = envs.oneup_env()
    >>> env.reset(seed=0)
    >>> env.step(env.action_names.index("b1"))
    >>> env.agent_selection
    'player_1'
    """
    return GameEnv(OneUpSteps(rules, near_win), max_moves, render_mode)


def doubleup_env(
    players: int = 2, rules: doubleup.Rules | None = None, *, max_moves: int = MAX_MOVES, render_mode: str | None = None
) -> GameEnv:
    """Double Up as an environment. A move takes several actions: its kind, each card, and each wild's name."""
    return GameEnv(DoubleUpSteps(players, rules), max_moves, render_mode)
