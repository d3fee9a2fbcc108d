"""What the two game panels share beyond taking turns: which game is on the table, and the layout round it."""

import secrets
from collections.abc import Sequence
from typing import Any, ClassVar

from onelib.core.bots import Bot
from onelib.core.checks import one_of, quote, whole_number
from onelib.core.match import Match, S
from onelib.core.rng import MASK, Rng, check_seed
from onelib.core.words import counted, listing
from onelib.panels import markup
from onelib.panels.analysis import analyse_in
from onelib.panels.game_in_hand import GameInHand, outline, packed, unpacked, whole
from onelib.panels.kept import KeptPanel
from onelib.panels.markup import box, button, column, fold, note, paragraph, row
from onelib.panels.record_files import RecordFiles
from onelib.panels.review import Reviewing
from onelib.panels.rules_form import RulesForm
from onelib.panels.seats import SeatsForm
from onelib.panels.turns import PACES, TurnsPanel
from onelib.views.svg import escape, tag

_FRESH_SEEDS = 10**9  # few enough digits to read out to a friend
_LOG_LINES = 60
_RECENT_GAMES = 10
_NEW_GAME = "Players, bots and rules"


class GamePanel(TurnsPanel[S], KeptPanel):
    """A game to play or replay. Once a person has touched it, it is kept in their progress.

    A panel made with the same arguments on the same page takes that game up again, and says so.
    """

    _SEAT_RANGE: ClassVar[tuple[int, int]]  # the fewest and the most
    _OPTIONS: ClassVar[type[RulesForm[Any]]] = RulesForm
    _CHOSEN_FIRST: ClassVar[tuple[str, ...]]  # the options that `_first_choices` shows; the others are folded away

    def __init__(
        self,
        start: S | Match[S] | None = None,
        *,
        seats: Sequence[str | Bot] | None = None,
        seed: int | None = None,
        pace: str = "normal",
    ) -> None:
        self.seating = SeatsForm(["you"] if seats is None else seats, self._GAME.bots, self._seats_changed)
        self._pace = one_of("pace", pace, list(PACES))
        self._given = self._checked(start, seats, seed)
        self._is_unseeded = start is None and seed is None
        super().__init__()
        name = self._GAME.title.lower().replace(" ", "-")
        self.record = RecordFiles(
            self, f"{name}-game.json", self._match_to_keep, self._open_record, lambda: self._is_secret
        )
        self.review = Reviewing(self)
        self._typed_seed = ""
        self._restore(None)
        self._keep_as("game", name, [self._given.match.seats, seed, start is not None and packed(self._given)])

    # What each game provides

    def _next_players(self) -> int:
        """How many would play in a new game, under the options on screen."""
        raise NotImplementedError

    def _first_choices(self) -> str:
        """Which game to play next, and for how many."""
        raise NotImplementedError

    @property
    def _can_hint(self) -> bool:
        raise NotImplementedError

    # The game that the arguments give

    def _checked(self, start: object, seats: Sequence[str | Bot] | None, seed: int | None) -> GameInHand:
        seed = check_seed(seed) if seed is not None else fresh_seed() if start is None else 0
        first: Any = start.start if isinstance(start, Match) else start
        if start is None:
            players = 2 if seats is None else whole_number("The number of seats", len(seats), *self._SEAT_RANGE)
            first = self._GAME.start(players, seed, None)
        elif not isinstance(first, self._GAME.state_type):
            raise ValueError(f"start must be a state or a Match of {self._GAME.title}, not {quote(start)}.")
        if seats is not None and len(seats) != first.players:
            raise ValueError(f"The game has {first.players} seats, but seats lists {len(seats)}.")
        names = self.seating.for_record(first.players)
        if isinstance(start, Match):
            return GameInHand(Match(first, start.moves, start.seats if seats is None else names), seed, is_replay=True)
        return GameInHand(Match(first, (), names), seed, is_dealt=start is None)

    def _as_given(self) -> GameInHand:
        match = self._given.match
        if not self._is_unseeded:
            return self._given._replace(match=Match(match.start, match.moves, match.seats))
        seed = fresh_seed()
        return GameInHand(
            Match(self._GAME.start(match.start.players, seed, None), (), match.seats), seed, is_dealt=True
        )

    # Keeping it

    def _packed(self) -> Any:
        return packed(self._in_hand) if self._is_touched else None

    def _restore(self, entry: Any) -> None:
        self._is_touched = entry is not None
        self._begin(unpacked(entry, self._GAME.state_type) if self._is_touched else self._as_given())

    def _worth_returning_to(self) -> Any:
        return packed(self._in_hand) if self._is_played else None

    def _includes(self, newer: Any, older: Any) -> bool:
        """An old file often holds the same game, fewer moves in."""
        (heading, moves), (old_heading, old_moves) = outline(newer), outline(older)
        return not old_moves or (heading == old_heading and moves[: len(old_moves)] == old_moves)

    @property
    def _in_hand(self) -> GameInHand:
        return GameInHand(self.match, self._seed, self._is_dealt, self._is_replay, self._is_guarded)

    @property
    def _is_played(self) -> bool:
        """Whether there is anything to lose. A bot's opening, which nobody has answered, is not."""
        timeline = self._timeline
        movers = {state.to_move for state in timeline.states[:-1]}
        is_opening = self._people and movers.isdisjoint(self._people) and not self.state.is_over
        return bool(movers) and (self._is_replay or not is_opening)

    def _begin(self, game: GameInHand) -> None:
        self._rng, self._foreseen = Rng(), {}
        self.match, self._seed, self._is_dealt, self._is_replay, self._is_guarded = game
        self.options = self._OPTIONS(self.match.start.view().rules)
        self.seating.take(self.match)
        self._seats = self.seating.seats(self.state.players)
        self._is_paused = self._is_replay or not self._people
        self._is_resumed = self._has_moved = self.review.is_open = False
        self._go_to(len(self.match.moves), to_decide=self._timeline.is_decision(len(self.match.moves)))

    def _changed(self, *happened: str) -> None:
        self._options_note, self._shows_seed = "", False
        self.record.forget()
        super()._changed(*happened)

    def _play(self, moves: Sequence[Any]) -> None:
        if self._person is not None:
            self._is_touched, self._has_moved, self._is_resumed = True, True, False
        if self._is_replay and not self._timeline.is_at_end:  # playing on from here forgets the rest
            self._set_aside(packed(self._in_hand._replace(match=whole(self.match))))
            self._has_moved = False
        super()._play(moves)

    # Who plays

    def _seats_changed(self) -> None:
        """A finished game keeps its players, though their names can be mended."""
        seats, is_known = self.seating.seats(self.state.players), self.match.seats is not None
        if is_known and self.state.is_over and [seat.bot for seat in seats] != [seat.bot for seat in self._seats]:
            return
        self._is_guarded |= any(seats[seat].bot for seat in self._people)
        self._seats, self._foreseen, self._is_touched = seats, {}, True
        if is_known:
            self.match.seats = self.seating.for_record(self.state.players)
        self._changed()

    def do_seated(self, _: str) -> None:
        """The reader has said who played a game whose record does not."""
        self.match.seats = self.seating.for_record(self.state.players)
        self._is_guarded, self._is_touched = bool(self._people), True
        self._changed()

    # Other games

    def do_seed(self, typed: str) -> None:
        self._typed_seed = typed.strip()

    def do_show_seed(self, _: str) -> None:
        self._shows_seed = True
        self.announce(f"Game number: {self._seed}")

    def do_new(self, _: str) -> None:
        typed = self._typed_seed
        try:
            seed = markup.typed_number('"Game number"', typed, most_digits=20) if typed else fresh_seed()
            whole_number('"Game number"', seed, 0, MASK)
            start = self._GAME.start(self._next_players(), seed, self.options.rules())
        except ValueError as error:
            self._options_note = note(str(error), "bad", title="No new game.")
            return
        self._replace(GameInHand(Match(start, (), self.seating.for_record(start.players)), seed, is_dealt=True))
        self._typed_seed = ""

    def do_forget_older(self, _: str) -> None:
        del self._earlier[_RECENT_GAMES:]

    def _open_record(self, match: Match[Any]) -> None:
        if not isinstance(match.start, self._GAME.state_type):
            raise ValueError(f"That is a record of the other game, not of {self._GAME.title}.")
        line = Match(match.start, whole(match).moves, match.seats)  # of an analysis, only the line on show
        self._replace(GameInHand(line, self._seed, is_replay=True))

    def _replace(self, game: GameInHand) -> None:
        self._set_aside(self._worth_returning_to())
        self._is_touched = True
        self._begin(game)
        self.bring_into_view()

    def _match_to_keep(self) -> Match[S]:
        """While replaying, the whole game; otherwise the game up to the position on screen."""
        return whole(self.match) if self._is_replay else self.match

    def do_review(self, _: str) -> None:
        self.review.open(whole(self.match))
        self.bring_into_view()

    @property
    def _can_analyse(self) -> bool:
        return True

    def do_analyse(self, _: str) -> None:
        if self._can_analyse:
            analyse_in(self, self.match, is_secret=self._is_secret and not whole(self.match).state.is_over)

    # Drawing

    def _layout(self, status: str, surface: str, *side: str, replay: str = "") -> str:
        """games.css places these parts so that no change of height moves a control."""
        if self.review.is_open:
            return self.review.render() + self._next_game()
        timeline = self._timeline
        stop, last, is_old = timeline.stop, len(timeline.stops) - 1, not timeline.is_at_end
        slider = markup.slider("Move", "replay", stop, 0, last, shown=f"{stop} of {last}")
        tools = row(
            button("Hint", "hint", disabled=not self._can_hint),
            button("Undo", "undo", disabled=timeline.undo_place() is None),
            button("Redo", "redo", disabled=timeline.redo_place() is None),
            markup.opener("New game", _NEW_GAME),
            self._go_button(),
        )
        analyse = button("Analyse", "analyse", disabled=not self._can_analyse, data_once=True)
        game = box("ol-status", status, data_steady="turn", data_reveal=True) + box(
            "ol-game",
            self._banner(is_old),
            box("ol-play-area", surface, data_old=is_old, data_reveal=True),
            box("ol-tools", tools),
            box("ol-side", column(self._kept_note, self._input.refusal_note(), self._notice, *side)),
            box("ol-replay", markup.step_buttons("nudge", stop, last), slider, data_unused=not last),
            box("ol-history", self._log(stop), row(analyse)),
        )
        files = fold("Replay, save and open", replay, self.record.render(), self._seed_line(), self._earlier_games())
        return self._question() + game + self._next_game() + files

    def _banner(self, is_old: bool) -> str:
        """The last move in words, led by why this may not be the position that the reader expects."""
        lead, ways = "", []
        if self._is_resumed:
            lead, ways = "This is the game that you left.", [button("Start afresh", "afresh")]
        if is_old:
            lead = f"{lead} An earlier position.".strip()
            ways.append(button("Back to the latest", "latest"))
        if self._earlier and not self._has_moved and not is_old:
            ways.append(button("Back to the last game", "restore", data_once=True))
        if self.match.length and (self.state.is_over or self._is_replay):
            ways.append(button("Review", "review", primary=True, data_once=True))
        if self.state.is_over and not (self._is_replay or self._is_resumed):
            ways.append(button("Play again", "new", data_once=True))
        last = " ".join(self._log_lines(1)) or f"No moves yet. Playing: {listing(self._names)}."
        words = tag("strong", escape(lead), " ") * bool(lead) + escape(last)
        classes = "ol-banner ol-flagged" if lead else "ol-banner"
        return box(classes, box("ol-last", words), *ways, data_steady="banner")

    def _log(self, count: int) -> str:
        lines = [tag("div", escape(line), data_key=count - age) for age, line in enumerate(self._log_lines(_LOG_LINES))]
        if count > len(lines):
            lines.append(paragraph("The replay slider goes further back."))
        return box("ol-log", *lines, role="region", aria_label="Moves so far, newest first", tabindex=0)

    def _seed_line(self) -> str:
        if self._is_secret and not self._shows_seed:
            return row(button("Show the game number" + " (reveals all hands)" * self._is_dealt, "show_seed"))
        use = 'Type it under "More options" for this game again.' if self._is_dealt else "It drives the bots and hints."
        return paragraph(f"Game number: {self._seed}. {use}", quiet=True)

    def _earlier_games(self) -> str:
        lengths = (counted(sum(map(self._is_seen, outline(entry)[1])), "move") for entry in self._earlier)
        games = [button(f"Game of {length}", "restore", place, data_once=True) for place, length in enumerate(lengths)]
        forget = button(f"Forget all but the newest {_RECENT_GAMES}", "forget_older")
        tidy = row(paragraph("Keeping very many slows the game.", quiet=True), forget) if games[_RECENT_GAMES:] else ""
        return column(paragraph("Go back to an earlier game (newest first):"), row(*games), tidy) if games else ""

    def _question(self) -> str:
        if self.match.seats is not None:
            return ""
        return column(
            note("This game's record does not say.", title="Who played?"),
            self.seating.render(self.state.players, self._bot_labels()),
            row(button("That is who played", "seated", primary=True)),
            data_key="who",
            data_reveal=True,
        )

    def _bot_labels(self) -> dict[str, str]:
        weakest_first = self._GAME.module("bots").DESCRIPTIONS.items()
        return {name: f"Level {level}, {name}: {words}" for level, (name, words) in enumerate(weakest_first, 1)}

    def _next_game(self) -> str:
        seed = markup.text_field("Game number", "seed", self._typed_seed, placeholder="any", inputmode="numeric")
        pace = markup.select("Bots' pace", "pace", PACES, self._pace)
        is_now = not self.state.is_over and self._seats == self.seating.seats(self.state.players)
        return fold(
            _NEW_GAME,
            self._first_choices(),
            "" if self.match.seats is None else self.seating.render(self._next_players(), self._bot_labels()),
            row(button("Start the game", "new", primary=True, data_once=True)),
            self._options_note,
            paragraph("Changing a player also takes effect in the game above." * is_now, quiet=True),
            fold("More options", self.options.render(after=pace + seed, leave_out=self._CHOSEN_FIRST)),
        )


def fresh_seed() -> int:
    return secrets.randbelow(_FRESH_SEEDS)
