"""A ladder of puzzles for either game, and the player's own mistakes."""

from typing import Any

from onelib.core.checks import one_of
from onelib.games import named
from onelib.learn.tasks import Task
from onelib.panels import saved_tasks
from onelib.panels.base import Panel
from onelib.panels.markup import button, column, fold, group, note, paragraph
from onelib.panels.player import Player, next_unsolved

_SHELVES = {"ladder": "Ladder", "own": "Your mistakes"}


class LadderPanel(Panel, Player):
    """Puzzles of "oneup" or "doubleup", easiest first, and the mistakes from your own reviewed games.

    Any answer that is as good as ours passes. What you have solved is kept with your progress.
    """

    def __init__(self, game: str) -> None:
        self._game = named(game)
        super().__init__()
        self._section = f"ladder/{self._game.key}"
        self._shelves: dict[str, list[Task[Any]]] = {"ladder": list(self._game.ladder), "own": []}
        self.pose(self._game.ladder[0])
        self._picture = self.stage.still()  # a notebook stores this, so it must hold no progress
        self._shelf, self._is_chosen = "ladder", False
        self.recall()
        self.refresh()

    @property
    def puzzle(self) -> Task[Any] | None:
        """The puzzle on show, or None if the shelf is empty."""
        return None if self._index is None else self.task

    @property
    def solved(self) -> tuple[str, ...]:
        """The keys of the puzzles solved so far, in the ladder's order and then the player's own."""
        ticks = self.progress.get(self._section)
        return tuple(task.key for shelf in self._shelves.values() for task in shelf if ticks.get(task.key) is True)

    def recall(self) -> None:
        """A puzzle that the reader has chosen or begun stays on show, whatever is done in another tab."""
        self._shelves["own"] = saved_tasks.kept_mistakes(self.progress, self._game)
        if self._index is None or not (self._is_chosen or self._moves or self._hints_shown or self._was_shown):
            self._open(next_unsolved(self._tasks, self.solved) or 0)

    def do_shelf(self, shelf: str) -> None:
        self._shelf = one_of("shelf", shelf, list(_SHELVES))
        self._shelves["own"] = saved_tasks.kept_mistakes(self.progress, self._game)
        self._open(next_unsolved(self._tasks, self.solved) or 0)

    def do_go(self, index: str) -> None:
        self._open(int(index))
        self._is_chosen = True

    def render(self) -> str:
        solved = set(self.solved)
        tabs = (
            button(
                f"{_SHELVES[shelf]}: {sum(task.key in solved for task in tasks)} of {len(tasks)}",
                "shelf",
                shelf,
                aria_pressed=shelf == self._shelf,
            )
            for shelf, tasks in self._shelves.items()
        )
        return self._puzzle(solved) + group("Puzzles solved", *tabs)

    def picture(self) -> str:
        return self._picture

    @property
    def _tasks(self) -> list[Task[Any]]:
        return self._shelves[self._shelf]

    @property
    def _index(self) -> int | None:
        return next((index for index, task in enumerate(self._tasks) if task.key == self.task.key), None)

    def _open(self, index: int) -> None:
        if self._tasks:
            self.pose(self._tasks[index])
            self.announce(f"Puzzle {index + 1}. {self.task.goal} {self.stage.status()}")

    def _answered(self) -> None:
        if self._is_earned:
            self.progress.update(self._section, **{self.task.key: True})

    def _onward(self) -> str:
        here = self._index or 0
        unsolved = next_unsolved(self._tasks, self.solved, here)
        following = (here + 1) % len(self._tasks) if unsolved in (None, here) else unsolved
        return self._next_button("Next puzzle", "go", following)

    def _puzzle(self, solved: set[str]) -> str:
        if (here := self._index) is None:
            return note("Nothing here yet. Finish a game and press Review: your mistakes will come back as puzzles.")
        numbers = (
            button(f"{index + 1}{' ✓' * (task.key in solved)}", "go", index, aria_pressed=index == here)
            for index, task in enumerate(self._tasks)
        )
        is_unearned = self.judgement.is_solved and self.task.key not in solved
        return column(
            paragraph(f"Puzzle {here + 1} of {len(self._tasks)}", quiet=True),
            self.render_task(
                note("You had seen the answer, so this one will come round again.") if is_unearned else "",
                note("You have solved them all.", "good") if next_unsolved(self._tasks, solved) is None else "",
            ),
            fold("Choose a puzzle", group("Puzzles", *numbers, data_arrows="list")),
        )
