"""Taking turns in a game: who sits where, the bots' pace, undo and redo, and replay."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, cast

from onelib.core import compiling
from onelib.core.bot_games import BotError, play_game
from onelib.core.bots import Bot, with_rng
from onelib.core.checks import one_of
from onelib.core.match import Match, S
from onelib.core.rng import Rng, derive
from onelib.games import Game, game_of
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.game_in_hand import Timeline
from onelib.panels.markup import button, note
from onelib.panels.move_input import MoveInput
from onelib.panels.seats import Seat

PACES = {"step": "One move at a time", "slow": "Slow", "normal": "Normal", "fast": "Fast"}
_SLOWNESS = {"slow": 2.0, "normal": 1.0, "fast": 0.2}
_NEVER_SEARCH = ("random", "greedy", "saver", "stacker")  # so they never wait for the compiler


class TurnsPanel(Panel, Generic[S]):
    """The part of a game panel that moves through one `match`. `state` is the position on screen.

    Bots move when the browser's timer says so, and each move is a message, so the kernel never waits.
    """

    _GAME: ClassVar[Game]
    _PAUSE: ClassVar[int]  # milliseconds before a bot's move, at the normal pace

    match: Match[S]
    _input: MoveInput[S]
    _seats: list[Seat]
    _seed: int
    _rng: Rng  # one object a game, reseeded for each move: a bot keeps the rest of its planned turn for it
    _foreseen: dict[int, tuple[S, Any, str]]  # the rest of a bot's turn: by moves played, a state, a move and a note
    _pace: str
    _is_replay: bool
    _is_paused: bool
    _caveat: str  # markup that says a bot's next move came from a smaller search, if it did
    _ticket = 0  # a timer sends this back, and it changes with the position, so that a late timer moves nothing

    @property
    def state(self) -> S:
        return self.match.state

    # What a game may change

    def _show(self) -> None:
        """Bring the board or table up to date."""
        self._input.follow(self.match)

    def _is_seen(self, move: Any) -> bool:
        """`move` may be a move's text."""
        return True

    @property
    def _is_secret(self) -> bool:
        """Whether the seed or the record would give away cards that are hidden."""
        return False

    # Whose move it is

    @property
    def _names(self) -> list[str]:
        return [seat.name for seat in self._seats]

    @property
    def _people(self) -> list[int]:
        return [index for index, seat in enumerate(self._seats) if seat.bot is None]

    @property
    def _person(self) -> int | None:
        """The seat of the person who must decide now, if one must."""
        return self.state.to_move if self.state.to_move in self._people and not self.state.is_over else None

    @property
    def _waits_for_bots(self) -> bool:
        return self._person is None and not self.state.is_over

    @property
    def _timeline(self) -> Timeline[S]:
        return Timeline(self.match, self._people, self._is_seen)

    # Moving on

    def _changed(self, *happened: str) -> None:
        self._ticket += 1
        self._plan: list[Any] | BotError | None = None
        self._notice = self._caveat = ""
        self._show()
        self.announce(" ".join(filter(None, [*happened, self._status()])))

    def _play(self, moves: Sequence[Any]) -> None:
        happened = []
        for move in moves:
            happened.append(self._move_words(self.state, move))
            self.match.play(move)
        self._is_paused = self._is_replay = False
        self._after_play(moves)
        self._changed(*happened)

    def _after_play(self, moves: Sequence[Any]) -> None:
        """A chance for a game to take note, before it is drawn."""

    def _bot_move(self, state: S, moves_played: int) -> Any:
        """The same position at the same point of a game gets the same reply, also after an undo."""
        bot = cast(Bot, self._seats[state.to_move].bot)
        name = self._built_in_name(bot)
        if name is None or name in _NEVER_SEARCH:
            return _one_move(bot, self._rng, state, derive(self._seed, moves_played), self._names)
        if moves_played not in self._foreseen or self._foreseen[moves_played][0] != state:
            moves, caveat = compiling.promptly(whole_turn, name, state, self._seed, moves_played, self._names)
            caveat = "" if caveat == compiling.BUDGET_NOTE else note(caveat, title=f"{self._names[state.to_move]}:")
            steps = zip(Match(state, moves).states, moves, strict=False)
            self._foreseen = {moves_played + later: (*step, caveat) for later, step in enumerate(steps)}
        _, move, self._caveat = self._foreseen[moves_played]
        return move

    def _built_in_name(self, bot: Bot | None) -> str | None:
        return next((name for name, built_in in self._GAME.bots.items() if built_in is bot), None)

    def _bots_moves(self) -> list[Any]:
        """What the bots do in their next step."""
        return [self._bot_move(self.state, len(self.match.moves))]

    def do_think(self, ticket: str) -> None:
        """Bots think during the pause before their move, so its length tells nothing about their thoughts."""
        if ticket in ("", str(self._ticket)) and self._waits_for_bots and self._plan is None:
            try:
                self._plan = self._bots_moves()
            except BotError as error:
                self._plan = error

    def do_step(self, ticket: str) -> None:
        if ticket not in ("", str(self._ticket)) or (ticket and self._is_paused):
            return
        self.do_think("")
        if isinstance(self._plan, BotError):
            words = f"{self._plan.reason} Give its seat to another player, or undo."
            seed = "" if self._is_secret else f" (game number {self._seed})"
            self._notice = note(words, "bad", title=f"{self._plan.bot} failed{seed}.")
            self._plan, self._is_paused = None, True
        elif self._plan is not None:
            caveat = self._caveat if any(map(self._is_seen, self._plan)) else ""  # or it would tell of a hidden pass
            self._play(self._plan)
            self._notice = caveat

    def do_pace(self, pace: str) -> None:
        self._pace = one_of("pace", pace, list(PACES))

    def do_pause(self, is_paused: str) -> None:
        self._is_paused, self._notice = bool(is_paused), ""

    # Going back

    def _go_to(self, place: int, *, to_decide: bool = False) -> None:
        self.match.go_to(place)
        self._changed()

    def do_undo(self, _: str) -> None:
        self._travel(self._timeline.undo_place())

    def do_redo(self, _: str) -> None:
        self._travel(self._timeline.redo_place())

    def _travel(self, place: int | None) -> None:
        if place is not None:
            self._is_paused, self._is_replay = not self._people, False
            self._go_to(place, to_decide=self._timeline.is_decision(place))

    def do_replay(self, stop: str) -> None:
        stops = self._timeline.stops
        self._is_paused = self._is_replay = True
        self._go_to(stops[min(max(int(stop), 0), len(stops) - 1)])
        self.announce(" ".join([*self._log_lines(1), self._status()]))

    def do_nudge(self, by: str) -> None:
        self.do_replay(str(self._timeline.stop + int(by)))

    def do_latest(self, _: str) -> None:
        self._travel(self._timeline.stops[-1])

    # Drawing

    def _status(self) -> str:
        return str(self._GAME.module("words", "views").status(self._input.state, self._names))

    def _move_words(self, state: S, move: Any) -> str:
        return str(self._GAME.module("words", "views").move_words(state, move, self._names))

    def _log_lines(self, most: int) -> list[str]:
        """The latest moves in words, newest first."""
        timeline = self._timeline
        places = timeline.stops[1 : timeline.stop + 1][-most:]
        return [self._move_words(timeline.states[place - 1], timeline.moves[place - 1]) for place in reversed(places)]

    def _go_button(self) -> str:
        """One button of one size that starts, steps or stops the bots, with the timers that drive them."""

        def go(label: str, *action: str, key: str = "go", **more: Any) -> str:
            return button(label, *action, data_key=key, data_go=True, **more)

        if len(self._people) == self.state.players:
            return ""
        if not self._waits_for_bots:  # a key of its own, so that the focus passes to the person's board or hand
            return go("Next move" if self._pace == "step" else "Pause", "step", key="wait", disabled=True)
        if self._is_paused:
            return go("Play" if self._timeline.is_at_end else "Play on", "pause", primary=True, data_once=True)
        think = markup.timer("think", self._ticket, 0)
        if self._pace == "step":
            return go("Next move", "step", primary=True, data_focus=True) + think
        return go("Pause", "pause", "on", data_once=True) + markup.timer("step", self._ticket, self._delay()) + think

    def _delay(self) -> int:
        return round(self._PAUSE * _SLOWNESS[self._pace])


def _one_move(bot: Bot, rng: Rng, state: S, seed: int, names: list[str]) -> Any:
    def seated(view: Any, fresh: Rng) -> Any:
        rng.state = fresh.state
        return with_rng(bot)(view, rng)

    return play_game(state, [seated] * state.players, seed=seed, max_moves=1, names=names).moves[0]


def whole_turn(name: str, state: S, seed: int, moves_played: int, names: list[str]) -> tuple[list[Any], str]:
    """A built-in bot's moves up to the end of its turn, and what is to be said of the budget that it had."""
    game, rng, turn = game_of(state), Rng(), Match(state)
    while turn.length < game.decision_length(state) and turn.state.to_move == state.to_move and not turn.state.is_over:
        turn.play(_one_move(game.bots[name], rng, turn.state, derive(seed, moves_played + turn.length), names))
    return list(turn.moves), compiling.BUDGET_NOTE
