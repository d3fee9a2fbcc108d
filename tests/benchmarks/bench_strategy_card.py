"""What following Double Up's strategy card wins, on our deck and on others. No seed here was tuned on."""

from onelib.doubleup import Rules, studies
from onelib.doubleup.alternatives import other_guesses
from tests.benchmarks.report import Row

SEED = 90_001
DUELS = [("greedy", 2, 6_000), ("greedy", 4, 6_000), ("expert", 2, 2_000), ("expert", 4, 1_200)]
DUELS += [("strong", 2, 2_000), ("strong", 4, 1_200)]


def duel_row(rivals, players, games):
    duel = studies.challenge("card", rivals, games, players=players, seed=SEED, progress=False)
    return Row(
        f"Games won by card against {rivals}, {players} players", f"{duel.win_rate!r}; {duel.undecided} undecided"
    )


def guess_row(guess, options, games=2_000):
    rules = Rules(**options)
    duels = (
        studies.challenge("card", "greedy", games, players=n, rules=rules, seed=SEED, progress=False) for n in (2, 4)
    )
    return Row(
        f"Against greedy, 2 and 4 players, {games:,} games each: {guess}", "; ".join(d.win_rate.brief for d in duels)
    )


def run() -> list[Row]:
    return [*(duel_row(*duel) for duel in DUELS), *(guess_row(*guess) for guess in other_guesses().items())]
