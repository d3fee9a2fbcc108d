"""Endless ONE UP puzzles to solve by clicking."""

from contextlib import suppress
from typing import Self

from onelib.core.checks import one_of
from onelib.core.match import Match
from onelib.core.options import describe
from onelib.core.rng import MASK, check_seed
from onelib.core.words import counted, listing
from onelib.learn.progress import section_name
from onelib.oneup.coach.turns import turn_of, written
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.puzzles import MAX_DEFENCE, MAX_WIN, Judgement, Puzzle, posed, stop_the_threat, win_in
from onelib.panels.base import Panel
from onelib.panels.markup import beside, button, heading, note, paragraph, row, select
from onelib.panels.surfaces.board_input import BoardInput
from onelib.views.oneup.pictures import board_svg
from onelib.views.oneup.words import move_words, player

_KINDS = {"win": "Find the win", "stop": "Stop the threat"}


class PuzzlesPanel(Panel):
    """`kind` is "win" (line up in exactly `moves` moves) or "stop" (leave the next player no win).

    Any answer that meets the goal passes. Each new puzzle takes the next seed.
    """

    def __init__(self, kind: str = "win", moves: int = 3, *, seed: int = 0, rules: Rules | None = None) -> None:
        self._rules = checked_rules(rules)
        self._first = (one_of("kind", kind, tuple(_KINDS)), moves, check_seed(seed))
        self._set(*self._first)
        self._example = self.puzzle
        super().__init__()
        self._section = section_name("puzzles", "oneup", f"{kind} {moves} {seed} {describe(self._rules)}")
        self.recall()
        self.refresh()

    def recall(self) -> None:
        kept = self.progress.get(self._section)
        solved, at = kept.get("solved"), kept.get("at")
        self._solved = [name for name in solved if isinstance(name, str)] if isinstance(solved, list) else []
        if isinstance(at, list) and len(at) == len(self._first) and at[0] in list(_KINDS):
            with suppress(ValueError):
                self._set(*at)
        elif self.puzzle is not self._example:
            self._set(*self._first)
        self._is_resumed = self.puzzle != self._example

    def posing(self, kind: str, state: State) -> Self:
        """Show the puzzle that someone sent, in place of one from a seed."""
        self._pose(posed(kind, state))
        self._is_sent = True
        self.refresh()
        return self

    @property
    def judgement(self) -> Judgement:
        """How the moves made so far stand."""
        return self.puzzle.judge(self._match.moves)

    def do_kind(self, value: str) -> None:
        kind = one_of("kind", value, tuple(_KINDS))
        self._change(kind, min(self.puzzle.state.moves_left, self._most_moves(kind)), self._seed)

    def do_moves(self, value: str) -> None:
        self._change(self.puzzle.kind, int(value), self._seed)

    def do_next(self, _: str) -> None:
        self._change(self.puzzle.kind, self.puzzle.state.moves_left, (self._seed + 1) & MASK)

    def do_first(self, _: str) -> None:
        self._change(*self._first)

    def do_undo(self, _: str) -> None:
        self.board.show(self._match.undo())

    def do_again(self, _: str) -> None:
        self.board.show(self._match.go_to(0))

    def do_hint(self, _: str) -> None:
        self._hinted = True
        self.announce(self._hint()[0])

    def do_answer(self, _: str) -> None:
        self._answered = True
        self.do_again("")
        self.announce(self._answer())

    def render(self) -> str:
        puzzle, made, judgement = self.puzzle, self._match.moves, self.judgement
        hint, holes = self._hint() if self._hinted and not judgement.is_finished else ("", ())
        following = self._answered and made == puzzle.solution[: len(made)]
        arrows = judgement.reply or (puzzle.solution[len(made) :] if following else ())
        tone = "good" if judgement.is_solved else "bad" if judgement.is_finished else "info"
        lengths = [str(moves) for moves in range(1, self._most_moves(puzzle.kind) + 1)]
        origin = "" if self._is_sent else f"Seed {self._seed}{', where you left off' * self._is_resumed}."
        return beside(
            self.board.render(guide=not judgement.is_finished, arrows=arrows, marked=holes, track=False),
            heading(puzzle.goal),
            paragraph(f"{self._stakes()}Click any bearing, then an empty hole next to it.", quiet=True),
            note(judgement.text, tone),
            self.board.refusal_note(),
            note(hint, title="Hint."),
            note(self._answer() if self._answered else ""),
            note(self._trouble, "bad"),
            row(
                button("Undo", "undo", disabled=not made),
                button("Try again", "again", disabled=not made),
                button("Hint", "hint", disabled=self._hinted or judgement.is_finished),
                button("Show an answer", "answer"),
            ),
            row(
                select("Kind", "kind", _KINDS, puzzle.kind),
                select("Moves", "moves", lengths, str(puzzle.state.moves_left)),
                button("Next puzzle", "next", primary=judgement.is_solved),
            ),
            paragraph(f"{origin} You have solved {counted(len(self._solved), 'puzzle')}.", quiet=True),
            row(button("Back to the first puzzle", "first")) if self._is_resumed else "",
        )

    def picture(self) -> str:
        shown = self._example if self._is_resumed else self.puzzle  # a notebook stores this, and must hold no progress
        return board_svg(shown.state, track=False, caption=shown.goal, width=300)

    def _most_moves(self, kind: str) -> int:
        return min(MAX_WIN if kind == "win" else MAX_DEFENCE, self._rules.counter_max or MAX_WIN)

    def _set(self, kind: str, moves: int, seed: int) -> None:
        self._pose((win_in if kind == "win" else stop_the_threat)(moves, seed=seed, rules=self._rules))
        self._seed = seed

    def _pose(self, puzzle: Puzzle) -> None:
        self.puzzle, self._match = puzzle, Match(puzzle.state)
        self._is_sent = self._is_resumed = False
        self._hinted, self._answered, self._trouble = False, False, ""
        self.board = BoardInput(self.puzzle.state, self._play)

    def _change(self, kind: str, moves: int, seed: int) -> None:
        try:
            self._set(kind, moves, seed)
        except ValueError as error:  # some boards have no puzzle of some lengths
            self._seed, self._trouble = seed, str(error)
        else:
            self.progress.update(self._section, at=[kind, moves, seed])
        self.announce(self._trouble or self.puzzle.goal)

    def _play(self, move: Move | str) -> None:
        before = self._match.state
        if self.judgement.is_finished:
            self.board.refusal = ValueError("This turn is over. Try again, or take the next puzzle.")
            return
        self.board.show(self._match.play(move), last=self._match.moves[-1])
        judgement = self.judgement
        name = f"{self.puzzle.kind} {self.puzzle.state.moves_left} {self.puzzle.state.diagram}"
        if judgement.is_solved and not self._answered and name not in self._solved:
            self._solved.append(name)
            self.progress.update(self._section, solved=self._solved)
        self.announce(f"{move_words(before, move)} {judgement.text}")

    def _stakes(self) -> str:
        if self.puzzle.kind == "win":
            return ""
        turn = turn_of(self.puzzle.state, 1)
        return f"{player(turn, 1)} will have {counted(turn.counter, 'move')}. "

    def _hint(self) -> tuple[str, tuple[str, ...]]:
        """Words, and the holes that they are about."""
        puzzle = self.puzzle
        if puzzle.kind == "win":
            line = Match(puzzle.state, puzzle.solution).state.winning_line
            return f"Aim for {listing(line)}.", line
        line = Match(turn_of(puzzle.state, 1), puzzle.threat).state.winning_line
        return f"The threat is {written(puzzle.threat)}, which lines up {listing(line)}.", line

    def _answer(self) -> str:
        return f"One answer is {written(self.puzzle.solution)}. Follow the arrows to see it work."
