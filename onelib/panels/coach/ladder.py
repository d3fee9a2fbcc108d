"""A ladder of puzzles for either game, and the player's own mistakes."""

from onelib import reviews
from onelib.core.checks import one_of
from onelib.panels.base import Panel
from onelib.panels.coach import own_mistakes
from onelib.panels.coach.challenge import Challenge
from onelib.panels.coach.own_mistakes import OwnMistake
from onelib.panels.markup import button, column, fold, note, paragraph, row


class LadderPanel(Panel):
    """Puzzles of "oneup" or "doubleup", easiest first, and the mistakes from your own reviewed games.

    Any answer that is as good as ours passes. What you have solved is kept with your progress.
    """

    def __init__(self, game: str) -> None:
        self._game = one_of("game", game, list(reviews.GAMES))
        super().__init__()
        self._shelves = {"ladder": [OwnMistake(rung) for rung in reviews.rungs(game)], "own": []}
        self._shelf = "ladder"
        self.recall()
        self.refresh()

    @property
    def solved(self) -> tuple[str, ...]:
        """The keys of the puzzles solved so far, in the ladder's order and then the player's own."""
        ticks = self.progress.get(f"ladder/{self._game}")
        keys = (entry.puzzle.key for shelf in self._shelves.values() for entry in shelf)
        return tuple(key for key in keys if ticks.get(key) is True)

    def recall(self) -> None:
        self.do_shelf(self._shelf)

    def do_shelf(self, shelf: str) -> None:
        self._shelf = one_of("shelf", shelf, list(self._shelves))
        self._shelves["own"] = own_mistakes.recalled(self.progress, self._game)
        self._open(self._unsolved_after(-1) or 0)

    def do_go(self, index: str) -> None:
        self._open(int(index))

    def render(self) -> str:
        solved = set(self.solved)
        tabs = (
            button(
                f"{label}: {sum(entry.puzzle.key in solved for entry in entries)} of {len(entries)}",
                "shelf",
                shelf,
                aria_pressed=shelf == self._shelf,
            )
            for label, (shelf, entries) in zip(("Ladder", "Your mistakes"), self._shelves.items(), strict=True)
        )
        return row(*tabs, role="group", aria_label="Puzzles solved") + self._puzzle(solved)

    def picture(self) -> str:
        first = self._challenge(self._shelves["ladder"][0])
        return str(first.stage.still(first.puzzle.task))

    @property
    def _entries(self) -> list[OwnMistake]:
        return self._shelves[self._shelf]

    def _unsolved_after(self, index: int) -> int | None:
        """The next puzzle that is not solved, going round to the start."""
        solved, count = self.solved, len(self._entries)
        places = ((index + step) % count for step in range(1, count + 1))
        return next((place for place in places if self._entries[place].puzzle.key not in solved), None)

    def _open(self, index: int) -> None:
        self._index = index
        self.task = self._challenge(self._entries[index]) if self._entries else None
        if self.task:
            self.announce(f"Puzzle {index + 1}. {self.task.puzzle.task} {self.task.stage.status()}")

    def _challenge(self, entry: OwnMistake) -> Challenge:
        puzzle, played, punishment = entry
        seat, players = puzzle.state.to_move, puzzle.state.players
        names = ["You" if other == seat else f"Rival {(other - seat) % players}" for other in range(players)]

        def tick(solved: bool) -> None:
            if solved:
                self.progress.update(f"ladder/{self._game}", **{puzzle.key: True})

        return Challenge("task", self, puzzle, names, played=played, punishment=punishment, on_try=tick)

    def _puzzle(self, solved: set[str]) -> str:
        if self.task is None:
            return note("Nothing here yet. Finish a game and press Review: your mistakes will come back as puzzles.")
        entries, unsolved = self._entries, self._unsolved_after(self._index)
        following = (self._index + 1) % len(entries) if unsolved in (None, self._index) else unsolved
        numbers = (
            button(
                f"{index + 1}{' ✓' * (entry.puzzle.key in solved)}",
                "go",
                index,
                aria_pressed=index == self._index,
            )
            for index, entry in enumerate(entries)
        )
        is_unearned = self.task.is_passed and self.task.puzzle.key not in solved
        return column(
            paragraph(f"Puzzle {self._index + 1} of {len(entries)}", quiet=True),
            self.task.render(button("Next puzzle", "go", following, primary=self.task.is_passed, data_key="next")),
            note("You had seen the answer, so this one will come round again.") if is_unearned else "",
            note("You have solved them all.", "good") if unsolved is None else "",
            note(self.progress.trouble, "bad"),
            fold("Choose a puzzle", row(*numbers, role="group", aria_label="Puzzles", data_arrows="list")),
        )
