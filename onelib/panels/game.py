"""What the two game widgets share: seats, the bots' pace, undo and redo, the log, options and records."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, cast

from onelib.core.bot_games import BotError, play_game
from onelib.core.bots import Bot
from onelib.core.checks import one_of, quote
from onelib.core.match import Match, S
from onelib.core.rng import MASK, check_seed, derive
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.markup import button, fold, note, paragraph, row
from onelib.panels.parts.move_input import MoveInput
from onelib.panels.parts.record_files import Keeping
from onelib.panels.parts.rules_form import RulesForm
from onelib.panels.parts.seats import Seat, SeatsForm
from onelib.panels.parts.timeline import Timeline
from onelib.views.svg import escape, tag

_PACES = {"step": "One click a move", "slow": "Slow", "normal": "Normal", "fast": "Fast"}
_SLOWNESS = {"slow": 2.0, "normal": 1.0, "fast": 0.2}
_LOG_LINES = 60


class GamePanel(Panel, Generic[S]):
    """A game to play or replay. `match` is its history and `state` the position on screen.

    Bots move when the browser's timer says so, and each move is a message, so the kernel never waits.
    """

    _TITLE: ClassVar[str]
    _STATE: ClassVar[type]
    _PAUSE: ClassVar[int]  # milliseconds before a bot's move, at the normal pace

    options: RulesForm[Any]
    _input: MoveInput[S]

    def __init__(
        self, start: S | Match[S], seats: Sequence[str | Bot] | None, bots: Mapping[str, Bot], seed: int, pace: str
    ) -> None:
        match = self._own_match(start)
        self.seating = SeatsForm(["you"] if seats is None else seats, bots, self._changed)
        if seats is not None and len(seats) != match.start.players:
            raise ValueError(f"The game has {match.start.players} seats, but seats lists {len(seats)}.")
        self._seed, self._pace = check_seed(seed), one_of("pace", pace, list(_PACES))
        super().__init__()
        filename = f"{self._TITLE.lower().replace(' ', '-')}-game.json"
        self.record = Keeping(self, filename, self._match_to_keep, self._open_record)
        self._opens_as_replay = isinstance(start, Match)
        self._typed_seed = ""
        self._ticket = 0  # changes with the position, so that a late timer moves nothing
        self._replaced: tuple[Match[S], int] | None = None
        self._begin(match, is_replay=self._opens_as_replay)
        self.refresh()

    @property
    def state(self) -> S:
        return self.match.state

    # What each game provides

    def _fresh_start(self, seed: int) -> S:
        """The start of a new game under the options on screen."""
        raise NotImplementedError

    def _next_players(self) -> int:
        """How many would play in that game."""
        raise NotImplementedError

    def _show(self) -> None:
        """Bring the board or table up to date."""
        raise NotImplementedError

    def _status(self) -> str:
        raise NotImplementedError

    def _move_words(self, state: S, move: Any) -> str:
        raise NotImplementedError

    @property
    def _can_hint(self) -> bool:
        raise NotImplementedError

    def _is_seen(self, move: Any) -> bool:
        return True

    # Whose move it is

    @property
    def _seats(self) -> list[Seat]:
        return self.seating.seats(self.state.players)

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

    # Moving on and back

    @staticmethod
    def _seat_count(seats: object) -> int:
        """How many play if no start is given. Seats that are no list are refused later."""
        return len(seats) if isinstance(seats, Sequence) and not isinstance(seats, str) else 2

    def _own_match(self, start: object) -> Match[S]:
        first: Any = start.start if isinstance(start, Match) else start
        if not isinstance(first, self._STATE):
            raise ValueError(f"start must be a state or a Match of {self._TITLE}, not {quote(start)}.")
        return Match(*((start.start, start.moves) if isinstance(start, Match) else (first,)))

    def _begin(self, match: Match[S], *, is_replay: bool) -> None:
        self.match = match
        self._is_replay = is_replay
        self._is_paused = is_replay or not self._people
        self._go_to(len(match.moves))

    def _go_to(self, place: int, *, to_decide: bool = False) -> None:
        self.match.go_to(place)
        self._changed()

    def _changed(self, *happened: str) -> None:
        self._ticket += 1
        self._plan: list[Any] | BotError | None = None
        self._notice = self._options_note = ""
        self.record.forget()
        self._show()
        self.announce(" ".join(filter(None, [*happened, self._status()])))

    def _play(self, moves: Sequence[Any]) -> None:
        happened = []
        for move in moves:
            happened.append(self._move_words(self.state, move))
            self.match.play(move)
        self._is_paused = self._is_replay = False
        self._replaced = None
        self._after_play(moves)
        self._changed(*happened)

    def _after_play(self, moves: Sequence[Any]) -> None:
        """A chance for a game to take note, before it is drawn."""

    def _bot_move(self, state: S, moves_played: int) -> Any:
        """The same position at the same point of a game gets the same reply, also after an undo."""
        bot = cast(Bot, self._seats[state.to_move].bot)
        seed = derive(self._seed, moves_played)
        return play_game(state, [bot] * state.players, seed=seed, max_moves=1, names=self._names).moves[0]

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
            self._notice = note(words, "bad", title=f"{self._plan.bot} failed (seed {self._seed}).")
            self._plan, self._is_paused = None, True
        elif self._plan is not None:
            self._play(self._plan)

    def do_pace(self, pace: str) -> None:
        self._pace = one_of("pace", pace, list(_PACES))

    def do_pause(self, is_paused: str) -> None:
        self._is_paused, self._notice = bool(is_paused), ""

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

    # Other games

    def do_seed(self, typed: str) -> None:
        self._typed_seed = typed.strip()

    def do_new(self, _: str) -> None:
        typed = self._typed_seed
        try:
            number = int(typed) if typed.isdecimal() and len(typed) < 30 else typed
            seed = check_seed(number) if typed else (self._seed + 1) & MASK
            start = self._fresh_start(seed)
        except ValueError as error:
            self._notice = self._options_note = note(str(error), "bad", title="No new game.")
        else:
            self._replace(Match(start), seed, is_replay=False)
            self._typed_seed = ""

    def do_restore(self, _: str) -> None:
        if self._replaced:
            self._replace(*self._replaced, is_replay=False)

    def _open_record(self, match: Match[Any]) -> None:
        if not isinstance(match.start, self._STATE):
            raise ValueError(f"That is a record of the other game, not of {self._TITLE}.")
        self._replace(match, self._seed, is_replay=True)

    def _replace(self, match: Match[S], seed: int, *, is_replay: bool) -> None:
        if self.match.length:
            self._replaced = (self.match, self._seed)
        elif self._replaced and self._replaced[0] is match:
            self._replaced = None
        self._seed = seed
        self._begin(match, is_replay=is_replay)

    def _match_to_keep(self) -> Match[S]:
        """While replaying, the whole game; otherwise the game up to the position on screen."""
        return Match(self.match.start, self._timeline.moves) if self._is_replay else self.match

    # Drawing

    def _layout(self, status: str, surface: str, *side: str, options: str = "", replay: str = "") -> str:
        timeline = self._timeline
        tools = row(
            button("Hint", "hint", disabled=not self._can_hint),
            button("Undo", "undo", disabled=timeline.undo_place() is None),
            button("Redo", "redo", disabled=timeline.redo_place() is None),
            button("New game", "new", primary=self.state.is_over),
        )
        back = row(button("Back to the last game", "restore"), data_key="restore") if self._replaced else ""
        return "".join(
            [
                tag("div", status, class_="ol-status"),
                tag(
                    "div",
                    *map(escape, self._log_lines(1) or ["No moves yet."]),
                    class_="ol-last",
                    aria_hidden=True,
                    tabindex=-1,
                ),
                markup.beside(
                    tag("div", surface, class_="ol-play-area"),
                    self._input.refusal_note(),
                    tag("div", markup.column(tools, self._bot_controls(timeline), back), class_="ol-tools"),
                    self._notice,
                    *side,
                    self._log_box(),
                ),
                fold(
                    "Replay, save and open",
                    self._slider(timeline),
                    replay,
                    self.record.render(),
                    is_open=self._opens_as_replay,
                ),
                fold("Players, bots and rules", self._options_fields(options)),
            ]
        )

    def _bot_controls(self, timeline: Timeline[S]) -> str:
        if len(self._people) == self.state.players:
            return ""
        parts = [markup.select("Bots' pace", "pace", _PACES, self._pace)]
        if not self._waits_for_bots:
            return row(*parts)
        if self._is_paused:
            label = "Play" if timeline.is_at_end else "Play on from here"
            parts.append(button(label, "pause", primary=True, data_key="go"))
        elif self._pace == "step":
            parts.append(button("Next move", "step", primary=True, data_key="go", data_focus=True))
        else:
            parts += [button("Pause", "pause", "on", data_key="go"), markup.timer("step", self._ticket, self._delay())]
        return row(*parts, "" if self._is_paused else markup.timer("think", self._ticket, 0))

    def _delay(self) -> int:
        return round(self._PAUSE * _SLOWNESS[self._pace])

    def _log_lines(self, most: int) -> list[str]:
        """The latest moves in words, newest first."""
        timeline = self._timeline
        places = timeline.stops[1 : timeline.stop + 1][-most:]
        return [self._move_words(timeline.states[place - 1], timeline.moves[place - 1]) for place in reversed(places)]

    def _log_box(self) -> str:
        lines, count = self._log_lines(_LOG_LINES), self._timeline.stop
        entries = [tag("div", escape(line), data_key=count - age) for age, line in enumerate(lines)]
        if count > _LOG_LINES:
            entries.append(tag("div", "The replay slider goes further back."))
        label = "Moves so far, newest first"
        return tag("div", *entries, class_="ol-log", role="region", aria_label=label, tabindex=0) if entries else ""

    def _slider(self, timeline: Timeline[S]) -> str:
        stop, last = timeline.stop, len(timeline.stops) - 1
        return row(
            button("◂", "nudge", -1, disabled=stop == 0, aria_label="One move back"),
            button("▸", "nudge", 1, disabled=stop == last, aria_label="One move on"),
            markup.slider("Move", "replay", stop, 0, last, shown=f"{stop} of {last}"),
        )

    def _options_fields(self, extra: str) -> str:
        seed = markup.text_field("Seed", "seed", self._typed_seed, placeholder="blank for a new one")
        return markup.column(
            self.seating.render(self._next_players()),
            paragraph("Changing a player takes effect now. The settings below apply to the next game.", quiet=True),
            self.options.render(extra, seed),
            row(button("Start a new game", "new", primary=True)),
            self._options_note,
        )
