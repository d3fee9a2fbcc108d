"""The environment that both games share. A game's `Steps` say how its moves are spelled and what a seat observes."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from typing import Any, Protocol

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from onelib.core.bot_games import bot_name, let_bot_move
from onelib.core.bots import Bot, checked_bot, seat_rngs, with_rng
from onelib.core.checks import one_of, quote, whole_number
from onelib.core.match import Match
from onelib.core.options import changed
from onelib.core.rng import Rng, check_seed
from onelib.core.words import listing
from onelib.games import game_of

Features = dict[str, tuple[Any, float]]  # by name: the values, and the most that one can be
Observation = dict[str, NDArray[Any]]

_OVER = "The game is over. Call reset() for another."


class Steps(Protocol):
    """`chosen` is always the words of the move so far. Only a view is given, so nothing hidden can get in."""

    name: str
    rules: Any
    players: int
    words: tuple[str, ...]

    def start(self, seed: int) -> Any: ...
    def check(self, seen: Any) -> None: ...
    def open_words(self, view: Any, chosen: Sequence[str]) -> Iterable[str]: ...
    def finished_move(self, view: Any, chosen: Sequence[str]) -> str | None: ...
    def spelled(self, view: Any, move: Any) -> list[str]: ...
    def features(self, view: Any, seat: int, chosen: Sequence[str]) -> Features: ...
    def public_words(self, view: Any) -> str: ...


class GameEnv(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo AEC environment. Make one with `oneup_env` or `doubleup_env`.

    action_names: each action in our notation.
    open_actions: those that are not masked for the mover, and none once the game has ended.
    features:     each part of an observation, as a slice of its last axis.
    match:        the game so far, hidden cards and all, to replay or save. It is for you, not for an agent.

    The winner gets 1, and the others share -1. A draw gives 0, and so does a game cut off at `max_moves`.
    """

    agent_selection: str
    open_actions: list[int]
    terminations: dict[str, bool]
    truncations: dict[str, bool]

    def __init__(self, steps: Steps, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self._steps, self._max_moves = steps, whole_number("max_moves", max_moves, 1)
        self.metadata = {"name": steps.name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.render_mode = one_of("render_mode", render_mode, [None, "ansi", "human"])
        self.action_names = steps.words
        self._actions = {word: action for action, word in enumerate(steps.words)}
        self.possible_agents = [f"player_{seat}" for seat in range(steps.players)]
        self._rng = Rng(secrets.randbits(64))
        self._begin(steps.start(0), 0)

        features = steps.features(self.match.state.view(), 0, [])
        highs = [np.full_like(values, most, np.float32) for values, most in features.values()]
        ends = np.cumsum([0, *(high.shape[-1] for high in highs)]).tolist()
        self.features = {name: slice(*ends[at : at + 2]) for at, name in enumerate(features)}
        self._high = np.concatenate(highs, axis=-1)
        self.action_spaces = {agent: spaces.Discrete(len(steps.words)) for agent in self.possible_agents}
        mask = spaces.Box(0, 1, (len(steps.words),), np.int8)
        space = spaces.Dict({"observation": spaces.Box(0, self._high, dtype=np.float32), "action_mask": mask})
        self.observation_spaces = {agent: deepcopy(space) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        """A dict of "observation" and "action_mask", whose shapes depend only on the rules."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """An action is an index into `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a new game, or from the state `options["start"]`. A seed deals as it does in `doubleup.deal`."""
        if (start := (options or {}).get("start")) is not None:
            if not isinstance(start, game_of(self._steps.rules).state_type):
                raise ValueError(f"start must be a state under the environment's rules, not {quote(start)}.")
            self._check(start)
        if seed is None:
            seed = self._rng.next()
        else:
            self._rng = Rng(seed := check_seed(seed))
        self._begin(start or self._steps.start(seed), seed)

    def observe(self, agent: str) -> Observation:
        """What that agent can see, and the actions open to it."""
        seat, state = self.possible_agents.index(one_of("agent", agent, self.possible_agents)), self.match.state
        if seat == state.to_move:
            return self._observation(self._view, seat, self._chosen, self.open_actions)
        return self._observation(self._view if self._view is state else state.view(seat), seat, [], [])

    def step(self, action: Any) -> None:
        """Take an action for `agent_selection`. One that is masked raises ValueError and changes nothing."""
        if not self.agents:
            raise ValueError(_OVER)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._chosen.append(self._word(action, self.open_actions))
        if move := self._steps.finished_move(self._view, self._chosen):
            self.match.play(move)
            self._after_move()
        else:
            self.open_actions = self._allowed(self._view, self._chosen)

    def let_play(self, bot: Bot | str) -> None:
        """Let a bot, or the built-in one of that name, make the mover's whole move. Raises BotError if it fails."""
        if not self.open_actions:
            raise ValueError(_OVER)
        player = with_rng(checked_bot(bot, game_of(self._view.rules).bots))
        let_bot_move(self.match, player, self._bot_rngs[self.match.state.to_move], bot_name(bot), self._seed)
        self._after_move()

    def as_bot(self, policy: Callable[..., Any]) -> Bot:
        """A function of (observation) or (observation, rng) that returns an action, as a bot under these rules.

        The policy sees what `observe` would show it, made from the bot's view alone. A masked action is an error.

        >>> from onelib import envs, tournament
        >>> def first(observation):
        ...     return observation["action_mask"].argmax()
        >>> tournament("doubleup", [envs.doubleup_env().as_bot(first), "greedy"], games=2).names
        ('first', 'greedy')
        """
        if not callable(policy):
            raise ValueError(f"policy must be a function from an observation to an action, not {quote(policy)}.")
        ask = with_rng(policy)

        def bot(view: Any, rng: Rng) -> str:
            self._check(view)
            seat = view.seat if hasattr(view, "seat") else view.to_move
            chosen: list[str] = []
            while True:
                allowed = self._allowed(view, chosen)
                chosen.append(self._word(ask(self._observation(view, seat, chosen, allowed), rng), allowed))
                if move := self._steps.finished_move(view, chosen):
                    return move

        bot.__name__ = bot_name(policy)
        return bot

    def to_actions(self, move: Any) -> list[int]:
        """The actions that make a move, or its text, from the start of that move. An illegal one raises IllegalMove."""
        return [self._actions[word] for word in self._steps.spelled(self._view, self.match.state.check(move))]

    def to_move(self, actions: Iterable[int]) -> Any:
        """The move that these actions make, from the start of that move. `str(move)` is its notation."""
        words = [self.action_names[whole_number("action", each, 0, len(self.action_names) - 1)] for each in actions]
        move = None
        for count, word in enumerate(words):
            if move or word not in self._steps.open_words(self._view, words[:count]):
                raise ValueError(f"{quote(word)} cannot come next in {quote(' '.join(words))}.")
            move = self._steps.finished_move(self._view, words[: count + 1])
        if not move:
            raise ValueError(f"{quote(' '.join(words))} is only the beginning of a move.")
        return self.match.state.check(move)

    def render(self) -> str | None:
        """The position as text, with no hand in it. The mode "human" prints it."""
        words = self._steps.public_words(self._view)
        if self.render_mode == "human":
            print(words)
        return words if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _check(self, seen: Any) -> None:
        """Refuse a state or a view that the observations and actions were not made for."""
        ours, theirs = self._steps.rules, seen.rules
        if type(theirs) is not type(ours):
            raise ValueError(f"The environment is for {game_of(ours).title}, but this game is {game_of(theirs).title}.")
        if theirs != ours:
            names = [name for name in changed(ours) | changed(theirs) if getattr(ours, name) != getattr(theirs, name)]
            raise ValueError(f"The environment's rules and this game's differ in {listing(names)}. Give both the same.")
        self._steps.check(seen)

    def _observation(self, view: Any, seat: int, chosen: Sequence[str], allowed: list[int]) -> Observation:
        features, mask = self._steps.features(view, seat, chosen), np.zeros(len(self.action_names), np.int8)
        mask[allowed] = 1
        seen = np.concatenate([values for values, _ in features.values()], axis=-1, dtype=np.float32)
        return {"observation": np.minimum(seen, self._high), "action_mask": mask}

    def _allowed(self, view: Any, chosen: Sequence[str]) -> list[int]:
        return sorted({self._actions[word] for word in self._steps.open_words(view, chosen)})

    def _word(self, action: Any, allowed: list[int]) -> str:
        number = whole_number("action", action, 0, len(self.action_names) - 1)
        if number not in allowed:
            some = listing([f"{each} ({self.action_names[each]})" for each in allowed[:12]], "or")
            more = ", among others" * (len(allowed) > 12)
            raise ValueError(f"Action {number} ({self.action_names[number]}) is masked. Take {some}{more}.")
        return self.action_names[number]

    def _begin(self, start: Any, seed: int) -> None:
        self.match: Match[Any] = Match(start)
        self._seed, self._bot_rngs = seed, seat_rngs(seed, start.players)
        self.agents = self.possible_agents.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._next_move()

    def _after_move(self) -> None:
        self._next_move()
        if self.render_mode == "human":
            self.render()

    def _next_move(self) -> None:
        if getattr(self.match.state, "is_toss", False):
            self.match.play(self._rng.choice(self.match.state.legal_moves()))
        state = self.match.state
        self._view = state.view()
        self._chosen: list[str] = []
        self.open_actions = self._allowed(self._view, [])
        is_cut_off = not state.is_over and (self.match.length >= self._max_moves or not self.open_actions)
        if is_cut_off:
            self.open_actions = []
        self.agent_selection = self.possible_agents[state.to_move]
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        loss = 0.0 if state.winner is None else -1 / (len(self.agents) - 1)
        self.rewards = {agent: 1.0 if seat == state.winner else loss for seat, agent in enumerate(self.agents)}
        self._cumulative_rewards = self.rewards.copy()  # only a game's last move gives any
