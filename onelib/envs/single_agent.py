"""One seat of an environment, with a bot in the others."""

import warnings
from copy import copy, deepcopy
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from onelib.core.bot_games import bot_name, bot_seats
from onelib.core.bots import Bot, checked_bot
from onelib.core.checks import quote, whole_number
from onelib.core.match import Match
from onelib.core.rng import check_seed
from onelib.envs.game_env import GameEnv, Observation
from onelib.games import game_of

_MOST_DEALS = 100


class SingleAgentEnv(gymnasium.Env[Observation, Any]):
    """A `GameEnv` as a Gymnasium environment, with `opponent`, a bot or a built-in bot's name, in every other seat.

    The agent has the mover's seat where a game begins at a position, and otherwise a random one. A masked action
    loses the episode, since Gymnasium's checker takes one and allows no error. `info["illegal"]` says what was open.

    >>> from onelib import envs
    >>> env = envs.SingleAgentEnv(envs.oneup_env(near_win=1, max_moves=1), "random")
    >>> observation, info = env.reset(seed=0)
    >>> env.step(env.action_masks().argmax())[1:4]
    (0.0, False, True)
    """

    def __init__(self, env: GameEnv, opponent: Bot | str) -> None:
        if not isinstance(env, GameEnv):
            raise ValueError(f"env must come from oneup_env or doubleup_env, not {quote(env)}.")
        self._env = copy(env)  # a reset replaces all that a game changes, so several views can share one `env`
        self._opponent = checked_bot(opponent, game_of(env.match.start).bots)
        self._agent: str | None = None  # None between episodes
        self.metadata = {"render_modes": env.metadata["render_modes"], "render_fps": 1}
        self.render_mode = env.render_mode
        self.observation_space = deepcopy(env.observation_space("player_0"))
        self.action_space = deepcopy(env.action_space("player_0"))

    @property
    def match(self) -> Match[Any]:
        """The game so far, hidden cards and all, to replay or save."""
        return self._env.match

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are open, as sb3-contrib asks for them."""
        return np.bincount(self._env.open_actions, minlength=len(self._env.action_names)) > 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """As `GameEnv.reset`. A game that ends before the agent has had a turn is dealt again."""
        super().reset(seed=None if seed is None else check_seed(seed))
        env, self._agent = self._env, None
        for deal in range(_MOST_DEALS):
            dealt = int(self.np_random.integers(2**63)) if seed is None or deal else seed
            env.reset(dealt, options)
            start = env.match.start
            usual = game_of(start).start(start.players, dealt, start.rules)
            is_usual = start == usual and not (options or {}).get("start")
            seat = int(self.np_random.integers(start.players)) if is_usual else env.match.state.to_move
            names = ["agent" if each == seat else bot_name(self._opponent) for each in range(start.players)]
            env.match.seats = bot_seats(names)
            if self._let_others_play(agent := env.possible_agents[seat]):
                return env.observe(agent), {"seat": seat}
        raise ValueError(f"All of {_MOST_DEALS} games ended before the agent had a turn.")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action, and let the others play until the agent must act again. Raises BotError if they fail."""
        env, agent = self._env, self._agent
        if agent is None:
            raise ValueError("No game is under way. Call reset() for one.")
        action = whole_number("action", action, 0, len(env.action_names) - 1)
        self._agent = None  # until it is clear that the episode goes on
        try:
            env.step(action)
        except ValueError as error:
            warnings.warn("A masked action lost an episode. Choose among action_masks().", stacklevel=2)
            return env.observe(agent), -1.0, True, False, {"illegal": str(error)}
        self._let_others_play(agent)
        return env.observe(agent), env.rewards[agent], env.terminations[agent], env.truncations[agent], {}

    def render(self) -> Any:
        """As `GameEnv.render`."""
        return self._env.render()

    def _let_others_play(self, agent: str) -> bool:
        """Whether the episode goes on."""
        env = self._env
        while env.open_actions and env.agent_selection != agent:
            env.let_play(self._opponent)
        self._agent = agent if env.open_actions else None
        return self._agent is not None
