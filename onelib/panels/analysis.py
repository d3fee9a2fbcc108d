"""The analysis board of either game. What differs between them is in `panels/GAME/analysis.py`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from onelib.core.checks import one_of
from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.core.variations import MAX_NODES, MAX_NOTE, Node, Variations
from onelib.core.words import counted
from onelib.games import game_of, named
from onelib.learn import progress
from onelib.panels import markup
from onelib.panels.base import Panel
from onelib.panels.exercise_form import ExerciseForm
from onelib.panels.game_in_hand import GameInHand, outline, packed, unpacked
from onelib.panels.kept import KeptPanel
from onelib.panels.markup import box, button, column, fold, heading, note, paragraph, row
from onelib.panels.record_files import RecordFiles
from onelib.panels.rules_form import RulesForm
from onelib.panels.turns import whole_turn
from onelib.panels.why import Why
from onelib.views.findings import with_words
from onelib.views.svg import escape, tag

_COACH_DELAY = 250  # milliseconds, so that stepping through a line waits for no search
_BOT_DELAY = 600
_MADE_UP = "The other hands and the deck are made up."
_SAME_GAME = 3  # lines that agree on their first so many positions are taken for one game
_DEEPEST = 8  # variations within variations are indented so far


class Choice(NamedTuple):
    """A way to play, in words, and how the game then stands."""

    moves: Sequence[Any]
    label: str
    outlook: str


class Assessment(NamedTuple):
    """What the coach says of a position. The choices come best first, and `more` is markup to go under the board."""

    verdict: str
    reason: str
    choices: Sequence[Choice] = ()
    method: str = ""
    more: str = ""
    is_won: bool = False  # whether a win is proved, which "Why?" can show


class AnalysisPanel(KeptPanel):
    """Play either side with the coach looking on. A different move makes a variation, and any move can have a note.

    start: a state or a Match of either game; or "oneup" or "doubleup", for an example.

    `match` holds the variations, and `state` is the position on screen.
    """

    _KIND = "analysis"

    match: Variations[Any]

    def __init__(self, start: object) -> None:
        is_example = not (isinstance(start, Match) or hasattr(start, "legal_moves"))
        if is_example:
            start = named(start).module("analysis", "panels").EXAMPLE
        self._given = _as_tree(start if isinstance(start, Match) else Match[Any](start))
        self._game = game_of(self._given.start)
        self._own, self._words = self._game.module("analysis", "panels"), self._game.module("words", "views")
        super().__init__()
        self._input = self._own.Input(self._given.state, lambda move: self._try([move]))
        setattr(self, self._input.name, self._input)  # `board` or `table`, where its actions look for it
        self.options: RulesForm[Any] = RulesForm(self._given.start.rules)
        self.setup = self._own.Setup(self.options, self.announce)
        self.record = RecordFiles(
            self, f"{self._game.key}-analysis.json", lambda: self.match, self._take_up, lambda: False
        )
        self.why, self.maker = Why("why"), ExerciseForm(self, self._game)
        self._assessments: dict[Any, Assessment] = {}
        self._bot, self._ticket = "", 0
        self._as_given = packed(GameInHand(self._given, 0))
        self._restore(None)
        self._keep_as(self._KIND, self._game.key, is_example or self._as_given)

    @property
    def state(self) -> Any:
        return self.match.state

    def _take_up(self, match: Match[Any]) -> None:
        """Go on to this game. More of the one on show is added to its variations, and any other displaces it."""
        if (game := game_of(match.start)) is not self._game:
            raise ValueError(f"That is a record of {game.title}, not of {self._game.title}.")
        tree = _as_tree(match)
        known, line = self.match.root.onward(), tree.root.onward()
        is_same_game = all(old.state == new.state for old, new in zip(known[:_SAME_GAME], line, strict=False))
        if is_same_game and not isinstance(match, Variations) and len(self.match.nodes()) + match.length <= MAX_NODES:
            self.match.add(match)
        else:
            self._set_aside(self._worth_returning_to())
            self.match = tree
        self._changed()

    # Keeping it

    def _packed(self) -> Any:
        return None if (now := packed(GameInHand(self.match, 0))) == self._as_given else now

    def _worth_returning_to(self) -> Any:
        is_worked_on = self.match.root.children or self.match.root.note not in ("", _MADE_UP)
        return self._packed() if is_worked_on else None

    def _restore(self, entry: Any) -> None:
        self.match = _as_tree(self._given if entry is None else unpacked(entry, self._game.state_type).match)
        self._changed()

    # Moving about

    def _changed(self, *happened: str) -> None:
        self._ticket += 1  # a timer sends it back, so that a late one does nothing
        self._person: int | None = None  # the seat that the bot is answering
        self._notice = ""
        self._deleted: Any = None
        self._is_resumed = self._is_setting_up = self.maker.is_open = False
        self._input.follow(self.match)
        self.record.forget()
        self.announce(" ".join([*happened, self._status(self.state)]))

    def _try(self, moves: Sequence[Any], person: int | None = None) -> None:
        person, happened = self.state.to_move if person is None else person, []
        try:
            for move in moves:
                before = self.state
                self.match.play(move)
                happened.append(self._words.move_words(before, move, self._own.NAMES))
                self._changed(*happened)
        except ValueError as error:
            self._input.refusal = error
        else:
            self._person = person

    def do_line(self, line: str) -> None:
        """Play moves that the coach offered."""
        self._try(line.split(","))

    def do_select(self, number: str) -> None:
        with suppress(IndexError):  # a late click on a move that has been deleted
            self.match.select(self.match.nodes()[int(number)])
        self._changed()

    def do_nudge(self, by: str) -> None:
        self.match.redo() if int(by) > 0 else self.match.undo()
        self._changed()

    def do_note(self, words: str) -> None:
        try:
            self.match.annotate(words)
        except ValueError as error:
            self._input.refusal = error
        self.record.forget()

    def do_delete(self, _: str) -> None:
        before = packed(GameInHand(self.match, 0))
        self.match.delete()
        self._changed("Deleted.")
        self._deleted = before

    def do_undelete(self, _: str) -> None:
        if self._deleted:
            self._restore(self._deleted)

    # The coach and the bots

    def do_assess(self, ticket: str) -> None:
        if ticket == str(self._ticket) and not self.state.is_over:
            try:
                self._assessments[self.state] = promptly(self._own.assess, self.state)
            except ValueError as error:
                self._assessments[self.state] = Assessment("No evaluation.", str(error))

    def do_bot(self, name: str) -> None:
        self._bot, self._person = one_of("bot", name, ["", *self._game.bots]), None

    @property
    def _waits_for_bot(self) -> bool:
        return bool(self._bot) and self._person not in (None, self.state.to_move) and not self.state.is_over

    def do_reply(self, ticket: str) -> None:
        if ticket == str(self._ticket) and self._waits_for_bot:
            names = [self._bot] * self.state.players
            moves, caveat = promptly(whole_turn, self._bot, self.state, 0, len(self.match.moves), names)
            self._try(moves, self._person)
            self._notice = note(caveat, title=f"{self._bot}:")

    # Another position

    def do_set_up(self, _: str) -> None:
        self._is_setting_up = not self._is_setting_up
        state = next((state for state in reversed(self.match.states) if not state.is_over), self._own.EXAMPLE)
        self.options.show(state.rules)
        self.setup.show(state)

    def do_begin(self, _: str) -> None:
        with suppress(ValueError):  # the form says why
            self._take_up(Match(self.setup.build()))

    def do_make(self, _: str) -> None:
        self.maker.open(self.match)
        self.bring_into_view()

    # Drawing

    def render(self) -> str:
        if self._is_setting_up:
            return self._setup_page()
        if self.maker.is_open:
            return self.maker.render()
        match, found = self.match, self._assessments.get(self.state)
        bots = {"": "Nobody: I play every side"} | {name: f"The {name} bot" for name in self._game.bots}
        tools = row(
            markup.step_buttons("nudge", len(match.moves), match.length),
            button("Undo the deletion", "undelete", data_once=True)
            if self._deleted
            else button("Delete from here", "delete", disabled=not match.length, data_once=True),
            button("Set up", "set_up", data_once=True),
        )
        surface = self._own.surface(self._input, found.choices[0].moves if found and found.choices else ())
        return column(
            self._kept_note,
            box("ol-status", escape(self._status(self.state)), data_steady="status", data_reveal=True),
            box(
                "ol-analysis",
                column(tools, tag("div", surface, data_reveal=True), self._input.refusal_note(), self._notice),
                tag("div", self._coach(found), data_steady="coach"),
                column(
                    self._graph(),
                    markup.text_field("A note on this position", "note", match.here.note, maxlength=MAX_NOTE),
                    markup.select("Who answers my moves", "bot", bots, self._bot),
                    row(button("Make this an exercise", "make", data_once=True)),
                ),
                column(found.more if found else ""),
            ),
            row(paragraph("This is the analysis that you left."), button("Start afresh", "afresh")) * self._is_resumed,
            fold("Save, open and earlier analyses", self.record.render(), self._earlier_ones()),
            data_key="analysis",
        )

    def _status(self, state: Any) -> str:
        return str(self._words.status(state, self._own.NAMES))

    def _coach(self, found: Assessment | None) -> str:
        if self.state.is_over:
            return ""
        if self._waits_for_bot:
            return note(f"The {self._bot} bot is thinking…") + markup.timer("reply", self._ticket, _BOT_DELAY)
        if found is None:
            return note("The coach is thinking…") + markup.timer("assess", self._ticket, _COACH_DELAY)
        choices = (
            box("ol-choice", button(label, "line", ",".join(map(str, moves)), data_once=True), paragraph(outlook))
            for moves, label, outlook in found.choices
        )
        why = self.why.render(self.state if found.is_won else None)
        return column(note(found.reason, title=found.verdict), *choices, paragraph(found.method, quiet=True), why)

    def _graph(self) -> str:
        numbers = {node: number for number, node in enumerate(self.match.nodes())}
        paints = self._game.module("tasks", "views").seat_paints(self.match.start)

        def drawn(node: Node) -> str:
            label, before = node.move or "Start", node.parent and node.parent.state
            paint = f"--ol-seat:{paints[before.to_move]}" if before else None
            move = button(str(label), "select", numbers[node], aria_pressed=node is self.match.here, style=paint)
            return move + (tag("q", escape(node.note)) if node.note else "")

        rows = (
            box("ol-variation" * is_new + " ol-run", *map(drawn, run), style=f"--ol-depth:{min(depth, _DEEPEST)}")
            for run, depth, is_new in _runs(self.match.root)
        )
        return box("ol-tree", *rows, role="group", aria_label="Variations", data_arrows="list")

    def _setup_page(self) -> str:
        self.setup.follow_options()
        try:
            outcome, is_ready = note(self._status(self.setup.build()), "good", title="Ready."), True
        except ValueError as error:
            outcome, is_ready = note(str(error), title="Not a position yet."), False
        begin = button("Analyse this position", "begin", primary=True, disabled=not is_ready, data_once=True)
        form = self.setup.render(column(row(begin, button("Cancel", "set_up", data_once=True)), outcome))
        return column(heading("Set up a position"), form, fold("Rule options", self.options.render()), data_key="setup")

    def _earlier_ones(self) -> str:
        lengths = (counted(len(outline(entry)[1]), "move") for entry in self._earlier)
        ways = [button(f"Main line of {length}", "restore", at, data_once=True) for at, length in enumerate(lengths)]
        return column(paragraph("Go back to an earlier analysis (newest first):"), row(*ways)) if ways else ""

    def _picture(self) -> str:
        lines = [", ".join(str(node.move) for node in line if node.move) for line in self.match.lines()]
        words = [(self._status(self.state), self.match.here.note or "Run this cell to play either side.")]
        words += (("Variation" if at else "Main line", line) for at, line in enumerate(lines[:4]) if line)
        return with_words(self._own.still(self.state), words)


def analyse_in(panel: Panel, match: Match[Any], *, is_secret: bool = False) -> None:
    """Show the game's analysis board in the panel's place. Of a secret match, it gets only what the mover sees."""
    game = game_of(match.start)
    with progress.using(panel.progress):
        board = AnalysisPanel(game.key)
    if is_secret:
        match = Match(game.module("hidden").imagine(match.state.view(), Rng(0)))
    board._take_up(match if match.length <= MAX_NODES else Match(match.state))
    if is_secret and not board.match.root.note:
        board.match.annotate(_MADE_UP)
    board._notice = note(_MADE_UP * is_secret)
    board._write(board._packed())
    panel.give_way_to(board)


def _as_tree(match: Match[Any]) -> Variations[Any]:
    """A copy, so that the match itself is never changed."""
    tree = Variations(match.start, seats=match.seats)
    copies: dict[Node, Node] = {}
    for node in match.nodes() if isinstance(match, Variations) else ():
        if node.parent:
            if copies[node.parent] is not tree.here:
                tree.select(copies[node.parent])
            tree.play(node.move)
        tree.annotate(node.note)
        copies[node] = tree.here
    tree.add(match)
    return tree


def _runs(root: Node) -> Iterator[tuple[list[Node], int, bool]]:
    """Each run of moves up to a fork, how deep it lies, and whether it begins a variation. A line's own comes last."""
    waiting = [(root, 0, False)]
    while waiting:
        node, depth, is_new = waiting.pop()
        run = [node]
        while len(run[-1].children) == 1:
            run += run[-1].children
        yield run, depth, is_new
        children = run[-1].children
        waiting += [(child, depth, False) for child in children[:1]]
        waiting += [(child, depth + 1, True) for child in reversed(children[1:])]
