"""The one player of tasks, on which the course, the ladder, the endless puzzles and second tries are built."""

from collections.abc import Callable, Container, Sequence
from typing import Any, Protocol, cast

from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.games import game_of
from onelib.learn.tasks import Hint, Task
from onelib.panels.analysis import analyse_in
from onelib.panels.base import Panel
from onelib.panels.markup import box, button, column, heading, note, paragraph, row, step_buttons
from onelib.panels.why import Why
from onelib.views.svg import tag

_DEAD_END = "It cannot be done from here, so start again."


class Stage(Protocol):
    """A game's board or table as a task shows it. Each game has one in `panels/GAME/move_input.py`."""

    state: Any
    refusal: ValueError | None

    def follow(self, match: Match[Any]) -> None:
        """Show where the match has got to."""

    def draw(self, ahead: Sequence[Any], *, in_full: bool, holes: Sequence[str], active: bool) -> str:
        """The moves `ahead` are pointed out: only where they begin, unless `in_full`. `holes` are ringed."""

    def refusal_note(self) -> str: ...

    def status(self) -> str:
        """Who must do what, or who has won."""

    def how_to(self) -> str: ...

    def advice(self, move: Any) -> str:
        """An instruction to make this move."""

    def written(self, moves: Sequence[Any]) -> str: ...

    def story(self, state: Any, move: Any) -> str:
        """What happened when the move was played."""

    def still(self) -> str:
        """The position and its goal, as SVG."""


class Player:
    """Mixed into a Panel or a Part, this lets the reader try a task, take hints, and step through its answer.

    Call `pose` with a task, and put `render_task` in the markup. `_answered` is called after each whole answer.
    """

    announce: Callable[[str], None]
    _match: Match[Any]  # the reader's moves with any replies, or else the line that is being stepped through
    _guide = 0.0  # how strongly the solution is pointed out unasked, from 0 to 1

    def action(self, verb: str) -> str:
        return verb

    def pose(self, task: Task[Any]) -> None:
        self.task = task
        stage = game_of(task.state).module("move_input", "panels").Stage
        self.stage: Stage = stage(task, self._try, self.action("stage"))
        self.why = Why(self.action("why"))
        self._hints, self._hints_shown = task.hints, 0
        self._was_shown = False  # whether the answer has been given away
        self._replay([])

    # What the reader does

    def do_restart(self, _: str) -> None:
        self._replay([])

    def do_undo(self, _: str) -> None:
        self._replay(self._moves[:-1])

    def do_hint(self, _: str) -> None:
        if self.task.coach and not (self._hints or self._hints_shown):
            self._hints = tuple(promptly(game_of(self.task.state).coach.hints, self.task))
        self._hints_shown = min(self._hints_shown + 1, len(self._hints) + 1)
        self._was_shown |= self._is_move_hinted
        self.announce(self._given_hints()[-1].text)

    def do_show(self, line: str) -> None:
        """`line` is "better" or "played"."""
        self._was_shown = True
        self._replay([])
        self._showing = line
        self.announce(f"{self._line_words()} {self.task.reason}")

    def do_analyse(self, _: str) -> None:
        self._was_shown |= not self.judgement.is_solved  # the coach there gives the answer away
        analyse_in(cast(Panel, self), Match(self.task.state), is_secret=game_of(self.task.state).has_secrets)

    def do_step(self, by: str) -> None:
        if self._showing:
            self._match = Match(self.task.state, self._line[: max(len(self._match.moves) + int(by), 0)])
            self.stage.follow(self._match)
            self.announce(self._last_step())

    def _try(self, move: Any) -> None:
        if not self._is_open:  # a late click
            return
        seen = len(self._match.moves)
        self._replay([*self._moves, move])
        verdict = f" {self._verdict_title()} {self.judgement.text}" if self.judgement.is_solved else ""
        self.announce(self._story(seen) + verdict)  # a miss is an alert, which a screen reader says unasked
        if self.judgement.is_finished:
            self._answered()

    def _answered(self) -> None:
        """For the owner, who may keep a score."""

    def _replay(self, moves: list[Any]) -> None:
        self._match, self.judgement = self.task.attempt(moves)  # first, so that a refused move changes nothing
        self._moves, self._showing = moves, ""
        self.stage.follow(self._match)

    # How things stand

    @property
    def _is_open(self) -> bool:
        return not (self._showing or self.judgement.is_finished)

    @property
    def _is_earned(self) -> bool:
        return self.judgement.is_solved and not self._was_shown

    @property
    def _is_move_hinted(self) -> bool:
        return self._hints_shown > len(self._hints)

    @property
    def _is_dead_end(self) -> bool:
        """Said once a hint is asked for or the rivals have replied, since the hints speak of the start."""
        is_due = self._hints_shown or len(self._match.moves) > len(self._moves)
        return bool(is_due) and self.task.is_small and self._is_open and not self._next_move()

    @property
    def _line(self) -> tuple[Any, ...]:
        return self.task.solution if self._showing == "better" else (*self.task.played, *self.task.punishment)

    @property
    def _to_explain(self) -> Any:
        """The state for "Why?": the task's once the answer is out, or else that after a mistake."""
        if self.task.lesson or (self._is_open and not self._is_move_hinted):
            return None
        if self._showing == "played":
            return Match(self.task.state, self.task.played).state
        if self._showing or self._is_open or self.judgement.is_solved:
            return self.task.state
        return self._match.state if self._match.state.to_move != self.task.state.to_move else None

    def _next_move(self) -> tuple[Any, ...]:
        """One move towards the goal from wherever the reader has got to, or none if none is known."""
        return (self.task.way_to_finish(self._moves) or ())[:1] if self._is_open else ()

    # Words

    def _given_hints(self) -> list[Hint]:
        """The gentle hints, and last of all the next move."""
        if self._is_dead_end:
            return [Hint("", _DEAD_END)]
        hints = list(self._hints[: self._hints_shown])
        if self._is_move_hinted:
            ahead, astray = self._next_move(), "Our answer begins another way, so start again."
            hints.append(Hint("", self.stage.advice(ahead[0]) if ahead else astray))
        return hints

    def _story(self, first: int = 0) -> str:
        return " ".join(filter(None, map(self.stage.story, self._match.states[first:], self._match.moves[first:])))

    def _last_step(self) -> str:
        return self._story(len(self._match.moves) - 1) if self._match.moves else "Press ▸ to see it played."

    def _line_words(self) -> str:
        if self._showing == "better":
            return f"One good answer: {self.stage.written(self.task.solution)}."
        goes_on = " Step on to see what it allows." * bool(self.task.punishment)
        return f"In the game: {self.stage.written(self.task.played)}.{goes_on}"

    def _verdict_title(self) -> str:
        return "Solved!" if self.judgement.is_solved else "Not quite."

    # Markup

    def render_task(self, *more: str) -> str:
        """The goal, the board or table, and the feedback, which ends with `more`."""
        status = tag("div", paragraph(self.stage.status(), quiet=True), data_steady="status")
        strength = 1 if self._hints_shown else self._guide or 1
        return box(
            "ol-lesson",
            box("ol-brief ol-column", *self._brief(), status),
            box("ol-stage", self._drawn_stage(), style=f"--ol-guide:{strength:g}"),
            box("ol-feedback ol-column", *self._feedback(), self.why.render(self._to_explain), *more),
            data_steady=self.task.key,
        )

    def _brief(self) -> list[str]:
        return [heading(self.task.goal)]

    def _drawn_stage(self) -> str:
        if self._showing:
            return self.stage.draw(self._line[len(self._match.moves) :], in_full=True, holes=(), active=False)
        if self.judgement.is_finished:
            return self.stage.draw(self.judgement.reply, in_full=True, holes=(), active=False)
        in_full = self._is_move_hinted or bool(self._guide)
        is_pointing = in_full or 0 < len(self.task.hints) <= self._hints_shown  # an exercise's last hint says as much
        holes = [hole for hint in self._hints[: self._hints_shown] for hole in hint.holes]
        return self.stage.draw(self._next_move() if is_pointing else (), in_full=in_full, holes=holes, active=True)

    def _feedback(self) -> list[str]:
        """The controls come before the words, which change in length."""
        is_missed = self.judgement.is_finished and not self.judgement.is_solved
        tools = row(
            self._hint_button(),
            button("Undo", self.action("undo"), disabled=not self._moves),
            button(
                "Start again", self.action("restart"), disabled=self._is_open and not self._moves, data_focus=is_missed
            ),
            self._show_button("Show the answer", "better"),
            self._show_button("Show what was played", "played") if self.task.played else "",
            "" if self.task.lesson else button("Analyse", self.action("analyse"), data_once=True),
            self._onward(),
        )
        if self._showing:
            return [tools, *self._stepper()]
        if self.judgement.is_finished:
            is_ours = self._match.moves == self.task.solution  # the reason explains our answer, and no other
            verdict = column(self._verdict(self.judgement.text), data_verdict=True)
            return [tools, verdict, note(self.task.reason if is_ours else "")]
        return [tools, self.stage.refusal_note() or paragraph(self.stage.how_to(), quiet=True), *self._hint_notes()]

    def _onward(self) -> str:
        """The owner's button for its next task."""
        return ""

    def _next_button(self, label: str, verb: str, value: object = "") -> str:
        done = self.judgement.is_solved
        return button(label, self.action(verb), value, primary=done, data_focus=done, data_key="next", data_once=True)

    def _verdict(self, words: str) -> str:
        return note(words, "good" if self.judgement.is_solved else "bad", title=self._verdict_title())

    def _hint_button(self) -> str:
        more = "Show the move" if self._hints_shown >= len(self._hints) else "Another hint"
        is_spent = self._is_move_hinted or not self._is_open
        return button(more if self._hints_shown else "Hint", self.action("hint"), disabled=is_spent)

    def _hint_notes(self) -> list[str]:
        if self._is_dead_end:
            return [self._verdict(_DEAD_END)]
        return [note(hint.text, title=f"Hint {number}.") for number, hint in enumerate(self._given_hints(), 1)]

    def _show_button(self, label: str, line: str) -> str:
        return button(label, self.action("show"), line, aria_pressed=self._showing == line)

    def _stepper(self) -> list[str]:
        made, length = len(self._match.moves), len(self._line)
        steps = row(step_buttons(self.action("step"), made, length), paragraph(f"Move {made} of {length}", quiet=True))
        is_in_reason = self._showing == "better" and self.stage.written(self._line) in self.task.reason.lower()
        line = "" if is_in_reason else self._line_words()
        return [steps, paragraph(self._last_step()), note(line), note(self.task.reason)]


def next_unsolved(tasks: Sequence[Task[Any]], solved: Container[str], after: int = -1) -> int | None:
    """The place of the next task whose key is not in `solved`, going round to the start."""
    places = [*range(after + 1, len(tasks)), *range(after + 1)]
    return next((place for place in places if tasks[place].key not in solved), None)
