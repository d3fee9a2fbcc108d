"""A game of ONE UP to play in a notebook."""

from collections.abc import Sequence
from typing import Any

from onelib.core.compiling import promptly
from onelib.core.rng import Rng, derive
from onelib.games import ONE_UP
from onelib.learn.tasks import Hint
from onelib.oneup import Move, State, bots
from onelib.oneup.engine.notation import SWAP
from onelib.oneup.engine.rules import COLOR_NAMES
from onelib.panels.game import GamePanel
from onelib.panels.game_in_hand import GameInHand
from onelib.panels.markup import box, button, note, paragraph, row
from onelib.panels.oneup.move_input import BoardInput
from onelib.panels.oneup.rules_form import BoardRulesForm
from onelib.panels.why import Why
from onelib.views.oneup import words as oneup_words
from onelib.views.oneup.pictures import bearing_svg, board_svg
from onelib.views.svg import escape, tag

_MOST_PIPS = 12


class OneUpGamePanel(GamePanel[State]):
    """Click a bearing, then a hole.

    start: a state to play from, or a Match to replay; by default the empty board.
    seats: for each seat a person's name, a name from `oneup.bots.BOTS`, or a function; by default you and greedy.
    seed:  drives the bots' choices. With no start and no seed, they differ from game to game.
    pace:  of the bots' moves: "slow", "normal", "fast", or "step" to click for each.
    """

    _GAME, _SEAT_RANGE, _PAUSE = ONE_UP, (2, 4), 700
    _OPTIONS, _CHOSEN_FIRST = BoardRulesForm, ("players", "colors")

    _all_hints: list[Hint]
    _hints: list[Hint]  # those given so far
    _line: Sequence[Move]  # what is left of a hinted line; its arrows stay for as long as it is followed

    def render(self) -> str:
        state = self.state
        board = self.board.render(
            guide=self._person is not None, arrows=self._line, marked=self._hints[-1].holes if self._hints else ()
        )
        color = state.rules.colors[state.to_move if state.winner is None else state.winner]
        status = bearing_svg(color, width=30) + tag("span", escape(self._status())) + self._pips()
        hints = (note(hint.text, title=f"{hint.title}.") for hint in reversed(self._hints))
        more = paragraph("Press Hint again to be told more.", quiet=True) if self._hints and self._can_hint else ""
        why = self.why.render(state if self._hints and self._hints[-1].moves else None)
        return self._layout(
            status, board, self._call(), *hints, more, why, note(self._remark), self._players(), self._how_to()
        )

    def _picture(self) -> str:
        return board_svg(self.state, last=self.board.last, caption=self._status())

    def press(self, action: str, value: str | bytes = "") -> None:
        with self.hold_sync():
            super().press(action, value)
            if action == "board.hole" and self.board.picked:
                self.announce(f"Picked {oneup_words.hole_words(self.state, self.board.picked)}. Now pick a hole.")

    def do_hint(self, _: str) -> None:
        """Each press gives away a little more."""
        if self._can_hint:
            self._all_hints = self._all_hints or self.board.hints()
            self._hints = self._all_hints[: len(self._hints) + 1]
            self._line = self._hints[-1].moves
            self.announce(self._hints[-1].text)

    def do_toss(self, _: str) -> None:
        """Undoing it and tossing again changes nothing."""
        if self.state.is_toss:
            self._try(Rng(derive(self._seed, len(self.match.moves))).choice(self.state.legal_moves()))

    def do_swap(self, _: str) -> None:
        if self.state.may_swap:
            self._try(SWAP)

    @property
    def _can_hint(self) -> bool:
        has_more = not self._hints or len(self._hints) < len(self._all_hints)
        return has_more and not self.state.is_over and (self._person is not None or self._is_paused)

    def _begin(self, game: GameInHand) -> None:
        self._input = self.board = BoardInput(game.match.state, self._try)
        self.why = Why("why")
        super()._begin(game)

    def _next_players(self) -> int:
        return int(self.options.value("players"))

    def _first_choices(self) -> str:
        return box("ol-form ol-short", *map(self.options.field, self._CHOSEN_FIRST))

    def _go_to(self, place: int, *, to_decide: bool = False) -> None:
        self._remark, self._line = "", ()
        super()._go_to(place)

    def _show(self) -> None:
        self._all_hints, self._hints = [], []
        super()._show()

    def _try(self, move: Move) -> None:
        if self._waits_for_bots:
            self.board.refusal = ValueError(f"It is not your turn: {self._status()}")
        else:
            self._play([move])

    def _after_play(self, moves: Sequence[Any]) -> None:
        self._line = self._line[1:] if list(self._line[:1]) == list(moves) else ()
        # A built-in bot may have something to say about its move, such as that its time ran out.
        before = self.match.states[-2]
        seat = self._seats[before.to_move]
        name = self._built_in_name(seat.bot)
        if name and before.moves_left < before.counter:  # it speaks of the whole turn
            return
        # A bot that had the smaller budget has said so, and a second search would double the wait.
        remark = promptly(bots.remark, name, before) if name in bots.REMARKING and not self._caveat else ""
        self._remark = f"{seat.name}: {remark}" if remark else ""

    def _call(self) -> str:
        """The toss or the swap, when it is for a person to make."""
        if self._person is not None and self.state.is_toss:
            return row(button("Toss", "toss", primary=True, data_once=True), data_key="toss")
        if self._person is not None and self.state.may_swap:
            offer = "Place as usual, or swap sides: the bearings change colour, your rival places, and you move first."
            return note(offer, title="Swap rule.") + row(button("Swap sides", "swap", data_once=True), data_key="swap")
        return ""

    def _pips(self) -> str:
        """A dot for each move of this turn, filled while it is still to be made."""
        state = self.state
        if state.is_placing or state.is_over or state.counter > _MOST_PIPS:
            return ""
        dots = (tag("i", class_="ol-left" if move < state.moves_left else None) for move in range(state.counter))
        return tag("span", *dots, class_="ol-pips", aria_hidden=True)

    def _players(self) -> str:
        rules = self.state.rules
        owners = [*self._names, *["no one"] * 4]
        entries = (
            tag("span", bearing_svg(color, width=22), " ", escape(owner), title=COLOR_NAMES[color])
            for color, owner in zip(rules.colors, owners, strict=False)
        )
        return box("ol-players", *entries)

    def _how_to(self) -> str:
        state = self.state
        if state.is_over or state.is_toss:
            return ""
        if state.is_placing:
            return paragraph("Set-up: pick a dotted hole. Your bearings may not touch each other.", quiet=True)
        board = state.rules.layout
        corners = {0, board.width - 1, len(state.cells) - board.width, len(state.cells) - 1}
        goal = "corners" if set(board.access) == corners else "access squares"
        words = ["Drag any bearing to an empty hole next to it, or pick one and then the other."]
        if state.rules.advanced:
            words.append(f"Advanced play: a bearing may also jump between the {goal}.")
        words.append(f"Four in a line, or on the four {goal}, win.")
        return paragraph(" ".join(words) + (f" The move {state.barred} is barred." if state.barred else ""), quiet=True)
