"""How a position stands for one player, whether proved or estimated, and how to say so."""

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
        """This prospect of the player about to move, as the other saw it on choosing the turn that led here."""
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


class Advice(NamedTuple):
    """The rest of a turn, and the mover's prospect if it is played."""

    line: Line
    prospect: Evaluation
    source: Literal["tables", "book", "search", "evaluator"]
    trouble: str = ""  # why the tables were passed over, if they are damaged
    unstopped: tuple[int, ...] = ()  # the rivals after the next who could then win, if the board were left alone
    tried_all: bool = False  # whether every turn was tried in search of one that stops them
