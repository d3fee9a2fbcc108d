"""A game of Double Up to play in a notebook.

The browser is sent only what the person at the screen may know. The engine asks just the holders of wilds whether
they will throw one, so the table does not follow it there: every 1 UP gets the same pause, in which the bots decide
out of sight, and people who share a screen are all asked, wild or no wild.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from onelib import doubleup
from onelib.core.bots import Bot
from onelib.core.checks import one_of
from onelib.core.match import Match
from onelib.doubleup import Move, State, bots
from onelib.doubleup.engine.notation import deed_words, offer_words
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from onelib.games import DOUBLE_UP
from onelib.panels.doubleup import felt
from onelib.panels.doubleup.card_piles import players_field
from onelib.panels.doubleup.hint import advice_table, ask_coach
from onelib.panels.doubleup.move_input import TableInput
from onelib.panels.game import GamePanel, fresh_seed
from onelib.panels.game_in_hand import GameInHand, whole
from onelib.panels.markup import box, button, checkbox, column, group, note, paragraph, strong
from onelib.views.doubleup import words as doubleup_words
from onelib.views.doubleup.pictures import table_svg
from onelib.views.svg import escape, tag

if TYPE_CHECKING:
    from onelib.doubleup.forecasts import Forecast

_USUAL_TARGET = 50
_CALL_PAUSE = 1600  # milliseconds: longer than the strong bot thinks


class DoubleUpGamePanel(GamePanel[State]):
    """Pick cards in order, then say how they match.

    start:      a state to play from, or a Match to replay; by default a new deal.
    seats:      for each seat a person's name, a name from `doubleup.bots.BOTS`, or a function; by default you
                and greedy.
    seed:       drives the deal and the bots' choices. With no start and no seed, the deck is shuffled afresh.
    pace:       of the bots' moves: "slow", "normal", "fast", or "step" to click for each.
    open_hands: show every hand face up. In a game of bots alone they always are.
    """

    _GAME, _SEAT_RANGE, _PAUSE = DOUBLE_UP, (MIN_PLAYERS, MAX_PLAYERS), 1200
    _CHOSEN_FIRST = ("target",)

    _viewer: int | None  # the seat whose hand is uncovered
    _advice: "Forecast | None"
    _games_begun = 0
    _victim: int
    _unasked: list[int]  # after a 1 UP, the seats whose chance to throw a wild at the victim is still to come

    def __init__(
        self,
        start: State | Match[State] | None = None,
        *,
        seats: Sequence[str | Bot] | None = None,
        seed: int | None = None,
        pace: str = "normal",
        open_hands: bool = False,
    ) -> None:
        self._starts_open = one_of("open_hands", open_hands, (False, True))
        super().__init__(start, seats=seats, seed=seed, pace=pace)

    def render(self) -> str:
        best = self._advice.options[0].move.cards if self._advice else ()
        hide = button("Hide my cards", "cover", data_on_hide="cover")
        table = self.table.render(
            names=self._names,
            open_hands=self._shows_all,
            marked=best,
            guide=True,
            active=self._person is not None,
            cover=self._cover(),
            beside_hand=hide if self._is_shared and not self._open_hands else "",
            game=str(self._games_begun),
        )
        show_all = checkbox("Show every hand (a record shows them too)", "open_hands", self._open_hands)
        return self._layout(escape(self._status()), table, self._advice_note(), replay=show_all * self._is_private)

    def _picture(self) -> str:
        """A notebook stores this for anyone to see, and the game may go on with other people at the screen."""
        return table_svg(self.table.state, face_up=None if self._shows_all else [], names=self._names)

    def do_uncover(self, seat: str) -> None:
        if seat == str(self._next_viewer):
            self._viewer = self._next_viewer
            self._show()

    def do_cover(self, _: str) -> None:
        """The browser also sends this by itself, when the page is left or hidden."""
        self._viewer, self._shows_seed = None, False
        self._show()
        self.announce("Your cards are covered.")

    def do_players(self, count: str) -> None:
        self._players = int(count)

    def do_open_hands(self, is_on: str) -> None:
        self._open_hands = bool(is_on)
        self._changed()

    def do_hint(self, _: str) -> None:
        if self._can_hint:
            # Not with the game's seed: advice shows its seed, and that one gives away every hand.
            self._advice = ask_coach(self.table.state.view())
            self.announce(f"Hint: {offer_words(self._advice.options[0].move)}. {self._advice.reason}".strip())

    @property
    def _is_choosing(self) -> bool:
        """Whether a person must decide, and has their cards in view."""
        return self._person is not None and self._person == self._viewer

    @property
    def _can_hint(self) -> bool:
        if self._advice is not None:
            return False
        if not self._people and self._shows_all:  # every hand is face up, so advice gives nothing away
            return self._is_paused and not self.state.is_over and not self._unasked
        return self._is_choosing and not self._is_asked_for_show

    @property
    def _can_analyse(self) -> bool:
        """An analysis is kept, so on a shared screen the next player could read the hand in it."""
        is_over = whole(self.match).state.is_over
        return is_over or not self._is_secret or (self._is_choosing and not self._is_shared)

    @property
    def _is_asked_for_show(self) -> bool:
        """Whether the person prompted holds no wild, and is asked only so that the others cannot tell."""
        return bool(self._unasked) and not _is_asked(self._unasked[0], self.state)

    @property
    def _is_private(self) -> bool:
        """Whether a person plays, has played or may have played, so that the hands are secret."""
        return bool(self._people) or self._is_guarded or self.match.seats is None

    @property
    def _shows_all(self) -> bool:
        return self._open_hands or not self._is_private

    @property
    def _is_secret(self) -> bool:
        return not self._shows_all and not self.state.is_over

    @property
    def _is_shared(self) -> bool:
        """Whether more than one person uses the screen, or has done."""
        return len(self._people) > 1 or self._is_guarded

    @property
    def _next_viewer(self) -> int | None:
        """Who may lift the cover."""
        if self.match.seats is None and not self._open_hands:
            return None
        return self._people[0] if len(self._people) == 1 else self._person

    def _begin(self, game: GameInHand) -> None:
        self._input = self.table = TableInput(game.match.state, self._try)
        self._players = game.match.start.players
        self._viewer, self._open_hands = None, self._starts_open
        self._games_begun += 1
        super()._begin(game)

    def _seats_changed(self) -> None:
        """Someone who joins has seen the hand on screen. If play has not begun, the cards are dealt again."""
        before, is_played = self._people, self._is_played
        super()._seats_changed()
        if len(self._people) < 2 or set(self._people) <= set(before) or self._open_hands:
            return
        self._viewer = None
        if self._is_dealt and not is_played:
            self._seed, start = fresh_seed(), self.match.start
            self.match = Match(doubleup.deal(start.players, self._seed, start.rules), (), self.match.seats)
            self._go_to(0)
            self._notice = note("The cards have been dealt again, so nobody has seen a hand.")
        else:
            self._changed()
            self._notice = note("A hand may have been seen. A new game deals cards that nobody has.")

    def _next_players(self) -> int:
        return self._players

    def _first_choices(self) -> str:
        target, choose = self.options.typed["target"], self.options.action("set:target")
        kinds = group(
            "Which game",
            button("Plain game", choose, aria_pressed=not target),
            button("Scoring game", choose, target or _USUAL_TARGET, aria_pressed=bool(target)),
        )
        aim = "Sums earn points, and the first to reach the target wins." if target else "The first out of cards wins."
        fields = players_field("players", str(self._players)), self.options.field("target") * bool(target)
        return column(kinds, paragraph(aim, quiet=True), box("ol-form ol-short", *fields))

    def _is_seen(self, move: Move) -> bool:
        return str(move) != "pass"

    def _show(self) -> None:
        person, viewer, shown = self._person, self._next_viewer, self.state
        if viewer is not None and viewer != self._viewer:
            self._viewer = viewer if self._open_hands or not self._is_shared else None
        elif self._viewer not in self._people or (self.match.seats is None and not self._open_hands):
            self._viewer = None
        if self._unasked:
            shown = replace(shown, victim=self._victim, to_move=self._victim if person is None else person)
        self._advice = None
        self.table.show(shown, self._viewer)

    # 1 UP

    @property
    def _person(self) -> int | None:
        if not self._unasked:
            return super()._person
        return self._unasked[0] if self._is_prompted(self._unasked[0], self.state) else None

    def _is_prompted(self, seat: int, state: State) -> bool:
        return seat in self._people and (len(self._people) > 1 or _is_asked(seat, state))

    def _go_to(self, place: int, *, to_decide: bool = False) -> None:
        self.match.go_to(place)
        self._open_call(is_fresh=not to_decide)
        self._changed()

    def _open_call(self, *, is_fresh: bool = True) -> None:
        """If the last move laid down to one card, everyone else is still to be asked."""
        state, moves = self.state, self.match.moves
        self._unasked = []
        if is_fresh and moves and doubleup_words.is_call(before := self.match.states[-2], moves[-1], state):
            self._victim, first = before.to_move, before.to_move + 1
        elif state.victim is not None:
            self._victim, first = state.victim, state.to_move
        else:
            return
        self._unasked = [(first + step) % state.players for step in range((self._victim - first) % state.players)]

    def _try(self, move: Move) -> None:
        if not self._is_choosing:
            return
        self.table.state.check(move)
        self._play([] if self._is_asked_for_show else [move])

    def _bots_moves(self) -> list[Any]:
        if not self._unasked:
            return super()._bots_moves()
        state, moves = self.state, list[Move]()
        for seat in self._unasked:
            if self._is_prompted(seat, state):
                break
            if _is_asked(seat, state):
                moves.append(self._bot_move(state, len(self.match.moves) + len(moves)))
                if self._is_seen(moves[-1]):
                    break
                state = state.play(moves[-1])
        return moves

    def _after_play(self, moves: Sequence[Move]) -> None:
        if not self._unasked or any(map(self._is_seen, moves)):
            self._open_call()
        elif self.table.state.to_move != self._victim:  # a person passed
            del self._unasked[0]
        else:
            while self._unasked and not self._is_prompted(self._unasked[0], self.state):
                del self._unasked[0]

    def _delay(self) -> int:
        return max(super()._delay(), _CALL_PAUSE) if self._unasked and self._people else super()._delay()

    # Drawing

    def _bot_labels(self) -> dict[str, str]:
        """No levels, since greedy, saver and stacker are about as strong as each other."""
        return {name: f"Bot: {name} ({words})" for name, words in bots.DESCRIPTIONS.items()}

    def _cover(self) -> str | None:
        if self._viewer is not None:
            return None
        if self.match.seats is None and not self._open_hands:
            return felt.front("The hands stay covered until you say who played.")
        if (viewer := self._next_viewer) is None:
            return felt.front() if self._is_private else ""
        # The words take the focus, not the button: one Enter too many must not uncover a hand.
        name = self._names[viewer]
        words = "Your cards are covered." if name == "You" else f"Hand the screen to {name}. Everyone else, look away."
        return felt.front(
            tag("strong", escape(words), tabindex=-1, data_focus=True),
            button("Show my cards", "uncover", viewer, primary=True, data_once=True),
        )

    def _advice_note(self) -> str:
        if not (advice := self._advice):
            return ""
        lead = strong(f"Try: {deed_words(advice.options[0].move)}.")
        name = "You" if self._people else self._names[self.state.to_move]
        table = advice_table(advice, name, is_open=False)
        return box("ol-note", tag("div", lead, paragraph(advice.reason), data_verdict=True), table)


def _is_asked(seat: int, state: State) -> bool:
    return state.victim is not None and state.to_move == seat
