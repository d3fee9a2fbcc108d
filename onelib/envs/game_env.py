"""The environment that both games share. A game's `Steps` say how its moves are spelled and what a seat observes."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from onelib.core.checks import one_of, quote, whole_number
from onelib.core.match import Match
from onelib.core.rng import Rng, check_seed
from onelib.core.words import listing

Features = dict[str, tuple[Any, float]]  # by name: the values, and the most that one can be


class Steps(Protocol):
    """`chosen` is always the words of the move so far. Only a view is given, so nothing hidden can get in."""

    name: str
    players: int
    words: tuple[str, ...]

    def start(self, seed: int) -> Any: ...
    def check_start(self, state: Any) -> None: ...
    def open_words(self, view: Any, chosen: Sequence[str]) -> Iterable[str]: ...
    def finished_move(self, view: Any, chosen: Sequence[str]) -> str | None: ...
    def spelled(self, view: Any, move: Any) -> list[str]: ...
    def features(self, view: Any, seat: int, chosen: Sequence[str]) -> Features: ...
    def public_words(self, view: Any) -> str: ...


class GameEnv(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo AEC environment. Make one with `oneup_env` or `doubleup_env`.

    action_names: each action in our notation.
    features:     each part of an observation, as a slice of its last axis.
    match:        the game so far, hidden cards and all, to replay or save. It is for you, not for an agent.

    The winner gets 1, and the others share -1. A draw gives 0, and so does a game cut off at `max_moves`.
    """

    def __init__(self, steps: Steps, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self._steps, self._max_moves = steps, whole_number("max_moves", max_moves, 1)
        self.metadata = {"name": steps.name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.render_mode = one_of("render_mode", render_mode, [None, "ansi", "human"])
        self.action_names = steps.words
        self._actions = {word: action for action, word in enumerate(steps.words)}
        self.possible_agents = [f"player_{seat}" for seat in range(steps.players)]
        self._open: list[int] = []  # the actions that are not masked
        self._rng = Rng(secrets.randbits(64))
        self._begin(steps.start(0))

        features = steps.features(self.match.state.view(), 0, [])
        highs = [np.full_like(values, most, np.float32) for values, most in features.values()]
        ends = np.cumsum([0, *(high.shape[-1] for high in highs)]).tolist()
        self.features = {name: slice(*ends[at : at + 2]) for at, name in enumerate(features)}
        self._high = np.concatenate(highs, axis=-1)
        self.action_spaces = {agent: spaces.Discrete(len(steps.words)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        """A dict of "observation" and "action_mask", whose shapes depend only on the rules."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """An action is an index into `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a new game, or from the state `options["start"]`. A seed deals as it does in `doubleup.deal`."""
        if (start := (options or {}).get("start")) is not None:
            self._steps.check_start(start)
        if seed is not None:
            self._rng = Rng(seed := check_seed(seed))
        self._begin(self._steps.start(self._rng.next() if seed is None else seed) if start is None else start)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What that agent can see, and the actions open to it."""
        seat, state = self.possible_agents.index(one_of("agent", agent, self.possible_agents)), self.match.state
        is_mover, mask = seat == state.to_move, np.zeros(len(self.action_names), np.int8)
        if is_mover:
            mask[self._open] = 1
        view = self._view if is_mover or self._view is state else state.view(seat)
        features = self._steps.features(view, seat, self._chosen if is_mover else [])
        seen = np.concatenate([values for values, _ in features.values()], axis=-1, dtype=np.float32)
        return {"observation": np.minimum(seen, self._high), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Take an action for `agent_selection`. One that is masked raises ValueError and changes nothing."""
        if not self.agents:
            raise ValueError("The game is over. Call reset() for another.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action = whole_number("action", action, 0, len(self.action_names) - 1)
        if action not in self._open:
            allowed = listing([f"{each} ({self.action_names[each]})" for each in self._open[:12]], "or")
            more = ", among others" * (len(self._open) > 12)
            raise ValueError(
                f"Action {action} ({self.action_names[action]}) is masked. {agent} may take {allowed}{more}."
            )
        self._chosen.append(self.action_names[action])
        if move := self._steps.finished_move(self._view, self._chosen):
            self.match.play(move)
            self._next_move()
            if self.render_mode == "human":
                self.render()
        else:
            self._find_open()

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

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": spaces.Box(0, self._high, dtype=np.float32), "action_mask": mask})

    def _begin(self, start: Any) -> None:
        self.match: Match[Any] = Match(start)
        self.agents = self.possible_agents.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._next_move()

    def _next_move(self) -> None:
        if getattr(self.match.state, "is_toss", False):
            self.match.play(self._rng.choice(self.match.state.legal_moves()))
        state = self.match.state
        self._view = state.view()
        self._chosen: list[str] = []
        self._find_open()
        is_cut_off = not state.is_over and (self.match.length >= self._max_moves or not self._open)
        if is_cut_off:
            self._open = []
        self.agent_selection = self.possible_agents[state.to_move]
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        loss = 0.0 if state.winner is None else -1 / (len(self.agents) - 1)
        self.rewards = {agent: 1.0 if seat == state.winner else loss for seat, agent in enumerate(self.agents)}
        self._cumulative_rewards = self.rewards.copy()  # only a game's last move gives any

    def _find_open(self) -> None:
        self._open = sorted({self._actions[word] for word in self._steps.open_words(self._view, self._chosen)})
