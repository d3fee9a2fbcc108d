"""ONE UP's search: the distance table, shortest wins, the strong bot, and random playouts beside OpenSpiel's."""

from functools import partial
from statistics import median
from time import perf_counter

from onelib import oneup
from onelib.core.bot_games import play_game
from onelib.core.rng import Rng
from onelib.core.statistics import proportion
from onelib.oneup import Rules, bots
from onelib.oneup.playouts import play_games
from onelib.oneup.search.kernel.tables import build_table
from onelib.oneup.warming import warm
from tests.benchmarks.report import Row

GAMES = {2: 120, 3: 240, 4: 600}  # more where the result is nearer the target
MAX_MOVES = 1_000


def timed(job):
    start = perf_counter()
    result = job()
    return perf_counter() - start, result


def shuffled(rules, counter, rng):
    """Endless random positions that no one has won."""
    board = rules.layout
    cells = list(("RGPY" * 4).ljust(len(board.holes), "."))
    while True:
        rng.shuffle(cells)
        if not any(len({cells[hole] for hole in goal}) == 1 for goal in board.goals):
            rows = ("".join(cells[at : at + board.width]) for at in range(0, len(cells), board.width))
            yield oneup.position("/".join(rows), rules, counter)


def shortest_wins(board):
    states = shuffled(Rules(board=board), 10, Rng(1))
    oneup.shortest_win(next(states))
    times = [1000 * timed(partial(oneup.shortest_win, next(states)))[0] for _ in range(1_000)]
    result = f"median {median(times):.2f} ms, slowest {max(times):.1f} ms"
    return Row(f"`shortest_win` at counter 10, {board}, 1,000 positions", result)


def strong_turn(state):
    rng, remark = Rng(), bots.remark("strong", state)
    for _ in range(state.moves_left):
        state = state if state.is_over else state.play(bots.strong(state, rng))
    return bool(remark)


def strong_turns(rules):
    """Only turns with no win to take, since those with one cost next to nothing."""
    turns = []
    for counter in range(1, 11):
        hard = (state for state in shuffled(rules, counter, Rng(counter)) if not oneup.shortest_win(state))
        turns += [timed(partial(strong_turn, next(hard))) for _ in range(6)]
    times, ran_out = zip(*turns, strict=True)
    return Row(
        f"`strong`, a whole turn, {rules.board}, {rules.players} players, {len(turns)} positions at counters 1-10",
        f"median {median(times):.3f} s, slowest {max(times):.2f} s; ran out of time in {sum(ran_out)}",
    )


def against_greedy(players):
    won = unfinished = 0
    for seed in range(GAMES[players]):
        seats = [bots.strong if seat == seed % players else bots.greedy for seat in range(players)]
        winner = play_game(oneup.start(Rules(players=players)), seats, seed=seed, max_moves=MAX_MOVES).state.winner
        won += winner == seed % players
        unfinished += winner is None
    return Row(
        f"`strong` against `greedy`, {players} players, seats rotated",
        f"won {proportion(won, GAMES[players] - unfinished)}; {unfinished} unfinished",
    )


def connect_four_moves(games):
    import pyspiel

    game, moves = pyspiel.load_game("connect_four"), 0
    players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, players, seed)
        moves += state.move_number()
    return moves


def playouts():
    def rate(job):
        seconds, moves = timed(job)
        return moves / seconds / 1e6

    ours, theirs = [], []
    for _ in range(3):
        ours.append(rate(lambda: play_games(30_000, bot="random").games.moves.sum()))
        theirs.append(rate(lambda: connect_four_moves(30_000)))
    return Row(
        "Random playouts, set-up and table included, against OpenSpiel's `connect_four` (best of 3)",
        f"{max(ours):.1f} million moves a second against {max(theirs):.2f}: {max(ours) / max(theirs):.1f} times",
    )


def run() -> list[Row]:
    warm()
    build_table(Rules())  # compiles the builder, which a warm cache leaves unused
    return [
        Row("Building the 4x5 distance table", f"{timed(lambda: build_table(Rules()))[0]:.1f} s"),
        *map(shortest_wins, ("4x5", "6x6")),
        *map(strong_turns, (Rules(), Rules(players=4), Rules(board="6x6"))),
        *map(against_greedy, GAMES),
        playouts(),
    ]
