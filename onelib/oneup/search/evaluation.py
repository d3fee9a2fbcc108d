"""How a position stands for one player, whether proved or estimated, and the turn that goes with it."""

from typing import Literal, NamedTuple

from onelib.oneup.search.planning import Line

_LIKELY = 0.75


class Evaluation(NamedTuple):
    """The chances that best play wins and that it loses. What is left over is a draw, or unknown."""

    win: float = 0.0
    loss: float = 0.0
    proved: bool = False
    turns: int | None = None  # the winner needs at most so many turns, counting one under way

    @property
    def share(self) -> float:
        """1 for a win, a half for a draw and 0 for a loss."""
        return (1 + self.win - self.loss) / 2

    @property
    def flipped(self) -> "Evaluation":
        """As the other of two players sees it."""
        return self._replace(win=self.loss, loss=self.win)

    @property
    def a_turn_earlier(self) -> "Evaluation":
        """This evaluation for the player about to move, as the other saw it on choosing the turn that led here."""
        return self.flipped._replace(turns=self.turns + 1) if self.loss and self.turns else self.flipped

    def drop_to(self, later: "Evaluation") -> float:
        """The least chance that `later` is a worse result than this."""
        return max(self.win - later.win, later.loss - self.loss, 0.0)

    def words(self, player: str, rival: str) -> str:
        """A clause, which says "can force" only of what is proved."""
        leader, chance = (player, self.win) if self.win > self.loss else (rival, self.loss)
        if self.proved and not chance:
            return "neither player can force a win"
        if self.proved:
            within = "next turn" if self.turns == 1 else f"within {self.turns} turns"
            return f"{leader} can force a win {within if self.turns else ''}".strip()
        if chance >= _LIKELY:
            return f"{leader} is probably winning"
        return f"{leader} may be winning" if chance > 1 - _LIKELY else "the game looks even"


UNKNOWN, DRAWN = Evaluation(), Evaluation(proved=True)


def won(turns: int | None = 1) -> Evaluation:
    return Evaluation(win=1.0, proved=True, turns=turns)


def lost(turns: int | None = 1) -> Evaluation:
    return won(turns).flipped


class Analysis(NamedTuple):
    """How to play the rest of a turn, and what that gives the mover. `oneup.analyse` makes one.

    line:    the moves. It has none at a toss, or once the game is over.
    source:  which of `analysis.SOURCES` answered, or "guess" for a placement that nothing speaks for.
    reason:  why, in words.
    ties:    all the lines that the source found to be equally good, if it lists them.
    trouble: why the exact tables were passed over, if they are damaged.
    """

    line: Line
    evaluation: Evaluation
    source: str
    reason: str = ""
    ties: tuple[Line, ...] = ()
    trouble: str = ""

    @property
    def proved(self) -> bool:
        """Whether `result` is certain."""
        return self.evaluation.proved

    @property
    def result(self) -> Literal["win", "draw", "loss", "unknown"]:
        """What best play gives the mover. A win or a loss may be an estimate, but a draw is always proved."""
        win, loss, proved, _ = self.evaluation
        if max(win, loss) >= _LIKELY:
            return "win" if win > loss else "loss"
        return "draw" if proved else "unknown"

    def __repr__(self) -> str:
        moves = " ".join(map(str, self.line)) or "No move"
        return f"<{moves}: {self.result}, {'proved' if self.proved else 'not proved'}. {self.reason}>"
