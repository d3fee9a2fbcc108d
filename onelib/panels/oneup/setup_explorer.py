"""Place the bearings yourself, and see what the opening book, or an estimate, says of every choice."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from onelib.core.checks import quote
from onelib.core.compiling import promptly
from onelib.core.options import changed
from onelib.core.rng import Rng
from onelib.core.words import counted, listing
from onelib.learn.progress import section_name
from onelib.oneup import book
from onelib.oneup.engine.fields import holes_of, is_undecided
from onelib.oneup.engine.notation import Move, parse_diagram
from onelib.oneup.engine.placement import touched_by
from onelib.oneup.engine.positions import placing, position, start
from onelib.oneup.engine.rules import COLOR_NAMES, Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search import bookshelf, exact_tables, placement_rollouts, placements
from onelib.oneup.search.book_file import book_name
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.markup import button, paragraph
from onelib.panels.oneup.move_input import BoardInput
from onelib.panels.rules_form import field_words
from onelib.views.oneup import book_marks
from onelib.views.oneup.pictures import board_svg

_OPENING = "the set-up and the start: the corners empty, no line made and no move played"


class SetupExplorerPanel(Panel):
    """Click a hole to place the next bearing. `state` is the position on screen, ready for `OneUpGame`.

    state: a placement position or a start, under any rules that have a book; by default the empty board.
           With three or four players, it shows how often quick bots win instead.
           With the tables of `onelib solve --tables`, any position of a default game, and play can go on.
    seed:  drives the random set-ups.
    """

    def __init__(self, state: State | None = None, *, seed: int = 0) -> None:
        state = start() if state is None else state
        if not isinstance(state, State):
            raise ValueError(f"state must be a ONE UP state, not {quote(state)}.")
        self._history = [(state.usual, _judged(state))]
        self._rng = Rng(seed)
        super().__init__()
        self._typed, self._typed_refusal = state.diagram, ""
        self._rates = placement_rollouts.win_rates(self.state)
        self.board = BoardInput(self.state, self._play)
        self.refresh()

    @property
    def state(self) -> State:
        return self._history[-1][0]

    @property
    def verdict(self) -> book.Verdict | None:
        """None with three or four players."""
        return self._history[-1][1]

    @property
    def _has_tables(self) -> bool:
        return exact_tables.find(self.state.rules) is not None

    @property
    def _best(self) -> Move | None:
        if self.verdict and (self.state.is_placing or _is_in_tables(self.state)):
            return self.verdict.move
        is_advised = self.state.is_placing and self.state.players == 3  # as Hint has it
        return Move(None, self._rates.best) if self._rates and is_advised else None

    def render(self) -> str:
        shelf = {key: _rules_words(rules) for key, rules in _shelf().items()}
        return self._other_board() + markup.beside(
            self.board.render(guide=False, **self._overlays()),
            # The buttons come before the words, whose length would move them under the pointer.
            markup.row(
                button(
                    "Best move" if self._has_tables else "Best placement", "best", primary=True, disabled=not self._best
                ),
                button("Undo", "undo", disabled=len(self._history) == 1),
                button("Empty board", "clear"),
                button("Random set-up", "random"),
            ),
            markup.heading(self._headline()),
            markup.note(self._warning(), "bad", title="Not a legal set-up."),
            paragraph(self._next_words()),
            self.board.refusal_note(),
            markup.select("Rules", "rules", shelf, _key(self.state.rules)),
            markup.text_field("Or type a diagram, rows from the top, and press Enter", "diagram", self._typed),
            markup.note(self._typed_refusal, "bad"),
            paragraph(self._small_print(), quiet=True),
        )

    def picture(self) -> str:
        caption = f"{self._headline()}{' (not a legal set-up)' * bool(self._warning())}"
        return board_svg(self.state, caption=caption, **self._overlays())

    def do_best(self, _: str) -> None:
        if self._best:
            self.board.attempt(self._best)

    def do_undo(self, _: str) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._show()

    def do_clear(self, _: str) -> None:
        self._go_to(start(self.state.rules))

    def do_random(self, _: str) -> None:
        state = start(self.state.rules)
        while state.is_placing:
            state = state.play(self._rng.choice(state.legal_moves()))
        self._go_to(state)

    def do_rules(self, name: str) -> None:
        """Keep the set-up, so that its verdicts under two sets of rules can be compared."""
        if chosen := _shelf().get(name):
            rules = replace(chosen, colors=self.state.rules.colors)
            can_keep = book.is_opening(self.state) and rules.players == self.state.players
            try:
                self._go_to(replace(self.state, rules=rules) if can_keep else start(rules))
            except ValueError as error:
                self.board.refusal = error

    def do_diagram(self, text: str) -> None:
        rules = self.state.rules
        try:
            has_neutrals = not set(parse_diagram(text, rules.layout)).isdisjoint(rules.colors[rules.players :])
            if text != self.state.diagram:  # leaving the field sends it too, and must not reset the counter
                self._go_to((position if has_neutrals else placing)(text, rules))
            self._typed, self._typed_refusal = self.state.diagram, ""
        except ValueError as error:
            self._typed, self._typed_refusal = text, str(error)

    def _play(self, move: Move) -> None:
        if self.state.is_placing or self.state.is_over or _is_in_tables(self.state):
            try:
                self._go_to(self.state.play(move), move)
            except exact_tables.DamagedTables as error:
                self.board.refusal = error
        else:
            self.board.refusal = ValueError("The set-up is finished. Undo a placement, or empty the board.")

    def _go_to(self, state: State, last: Move | None = None) -> None:
        if state != self.state:
            self._history.append((state, self.verdict if last and state.is_over else _judged(state)))
        self._show(last)

    def _show(self, last: Move | None = None) -> None:
        self._typed, self._typed_refusal = self.state.diagram, ""
        is_estimated = self.verdict is None and not self.state.is_over
        self._rates = promptly(placement_rollouts.win_rates, self.state) if is_estimated else None
        self.board.show(self.state, last)
        self.announce(" ".join(filter(None, [f"{self._headline()}.", self._warning(), self._next_words()])))

    def _overlays(self) -> dict[str, Any]:
        state = self.state
        if self.verdict is None:
            return book_marks.rate_overlays(state, self._rates) if self._rates and state.is_placing else {}
        if not book.is_opening(state):
            return {"arrows": [] if state.is_over else [self.verdict.move]}
        culprits = [hole for holes in _misplaced(state).values() for hole in holes]
        return {"track": self._has_tables, **({"culprits": culprits} if culprits else {}), **book_marks.overlays(state)}

    def _other_board(self) -> str:
        own, shown = self.progress.get(section_name("box", "own")).get("board"), self.state.rules.board
        words = f"It shows {_board_words(self.state.rules)}, and its results do not carry over to the one in your box."
        return markup.note(words, title="This is not your board.") if own not in (None, shown) else ""

    def _small_print(self) -> str:
        board = f"on {_board_words(self.state.rules)}, if whoever places first also moves first."
        if self.verdict:
            return f"These results are exact for two players {board}"
        sample = f" ({self._rates.sample})" if self._rates else ""
        return f"These are estimates{sample}, from games of quick bots {board} People play differently."

    def _warning(self) -> str:
        if not (misplaced := _misplaced(self.state)):
            return ""
        groups = listing([f"{COLOR_NAMES[color]} on {listing(holes)}" for color, holes in misplaced.items()])
        return (
            f"No order of placing leads here. A bearing may touch its own colour, as {groups} do, only when every "
            "free hole does. The verdict is for playing on from here all the same."
        )

    def _headline(self) -> str:
        state = self.state
        if state.winner is not None:
            return f"{state.rules.color_name(state.winner).capitalize()} has won"
        if self.verdict:
            return f"With best play: {book_marks.words(self.verdict, state.rules)}"
        if self._rates is None:
            return "The estimates are still getting ready"
        shares = self._rates.shares
        if state.is_placing:
            return f"By estimate: {state.rules.color_name(state.to_move)} wins {fmean(shares.values()):.0%} on average"
        return f"By estimate: {listing([f'{color} wins {share:.0%}' for color, share in shares.items()])}"

    def _next_words(self) -> str:
        state, rules = self.state, self.state.rules
        player = rules.color_name(state.to_move).capitalize()
        if state.is_over:
            return "Undo a move, or empty the board."
        if self.verdict is None:
            labels = " Each label is how often that hole won, with the other bearings placed at random."
            next_step = f"{player} to place: pick a hole.{labels * bool(self._rates)}"
            return next_step if state.is_placing else "The set-up is finished."
        move = self.verdict.move
        if not book.is_opening(state):
            return f"{player} has {counted(state.moves_left, 'move')} left in this turn, and {move} is a best move."
        if not state.is_placing:
            onward = " Move a bearing to play on with the exact tables." * _is_in_tables(state)
            return f"The set-up is finished. {player} moves first, and {move} is a best move.{onward}"
        choices = book.choices(state)
        best = sorted(hole for hole, after in choices.items() if str(after) == str(self.verdict))
        unknown = " A ? is not settled: this book stops short." * any(not after.proved for after in choices.values())
        return (
            f"{player} to place: pick a labelled hole. Each label is the result of placing there: "
            f"{rules.colors[0]}5 means that {rules.color_name(0)} wins by round 5.{unknown} "
            f"Best: {listing(best, 'or')}."
        )


def _shelf() -> dict[str, Rules]:
    """The rules on offer: those that have a book, then those that can be estimated."""
    estimated = filter(placement_rollouts.fits, (Rules(players=3), Rules(players=4)))
    return {_key(rules): rules for rules in (*bookshelf.solved_rules(), *estimated)}


def _key(rules: Rules) -> str:
    return book_name(rules) if rules.players == 2 else f"{rules.players} players"


def _board_words(rules: Rules) -> str:
    return "the 4 × 5 board that we inferred" if rules.board == Rules().board else "the board that it was given"


def _rules_words(rules: Rules) -> str:
    if rules.players > 2:
        return f"{rules.players} players, by estimate"
    return "; ".join(field_words(rules, *option) for option in changed(rules).items()) or "The default rules"


def _is_in_tables(state: State) -> bool:
    tables = exact_tables.find(state.rules)
    return tables is not None and tables.covers(state)


def _misplaced(state: State) -> dict[str, list[str]]:
    """If no order of placing gives this set-up, the holes of each colour's bearings that touch one another."""
    if state.players > 2 or not book.is_opening(state) or placements.is_reachable(placements.players_only(state)):
        return {}
    board, cells = state.rules.layout, state.cells
    touching = {
        color: sorted(board.names[hole] for hole in holes_of(cells, color) if touched_by(cells, board, hole, color))
        for color in state.rules.colors[:2]
    }
    return {color: holes for color, holes in touching.items() if holes}


def _judged(state: State) -> book.Verdict | None:
    """None where there are only estimates. It refuses a state that there is nothing to say of."""
    if is_undecided(state):
        raise ValueError(
            "Who moves first is still open. Explore the plain opening, or a position after the toss or swap."
        )
    if placement_rollouts.fits(state.rules):
        if not book.is_opening(state):
            raise ValueError(f"The estimates cover {_OPENING}.")
        return None
    if verdict := book.lookup(state.usual if state.first else state):
        return verdict
    if _is_in_tables(state.usual) and not state.is_placing:
        from onelib.oneup.forced import solve  # it loads the search, which the book does without

        found = solve(state.usual, seconds=0)
        return book.Verdict(found.winner, found.round, found.proved, found.line[0])
    raise ValueError(book.why_not(state.rules) or f"The opening book covers {_OPENING}.")
