"""The board as bitboards: bit i stands for `board.holes[i]`, and a move is `source * 64 + target`."""

from functools import lru_cache
from math import comb
from typing import Any

from onelib.core.options import refuse_unknown
from onelib.oneup.engine.board import LINE_LENGTH, MAX_HOLES
from onelib.oneup.engine.rules import Rules
from onelib.oneup.search.kernel.backend import (
    Array,
    Dimensions,
    count,
    lean,
    lowest,
    memoised,
    mix,
    or_plainly,
    record,
    signed,
    unsigned,
)

# Compiled code takes these two as records.
PackedRules = Any  # GAME: what the rules fix
Work = Any  # WORK: the position being searched, and room to search it

NEUTRAL = 4  # the index in `masks` of the bearings that belong to no one
NO_MOVE = -1
MAX_MOVES = 80  # 16 bearings with four steps each, and the jumps of advanced play
MAX_DEPTH = 250  # the longest line that any search follows
ENDLESS = 2**62
MEMO_SIZE = 2**17

# The opening is over, or is left to Python, by the time that a search begins: see `State.usual`.
_KNOWN_OPTIONS = ("players", "board", "colors", "reversal", "counter_max", "advanced", "counter_rises", "opening")

GAME: dict[str, tuple[str, Dimensions]] = {
    "holes": ("i8", ()),
    "players": ("i8", ()),
    "counter_max": ("i8", ()),
    "rises_each_turn": ("i8", ()),
    "own_reversal": ("i8", ()),
    "ordinary": ("i8", ()),
    "goal_count": ("i8", ()),
    "goals": ("i8", 4 * MAX_HOLES),
    "steps": ("i8", MAX_HOLES),
    "touching": ("i8", MAX_HOLES),
    "choose": ("i8", (LINE_LENGTH, MAX_HOLES)),
    "is_goal": ("u1", comb(MAX_HOLES, LINE_LENGTH)),
}

WORK: dict[str, tuple[str, Dimensions]] = {
    "masks": ("i8", NEUTRAL + 1),
    "empty": ("i8", ()),
    "nodes": ("i8", ()),
    "limit": ("i8", ()),  # a search gives up once `nodes` passes this
    "epoch": ("i8", ()),  # raising it empties `memo`, in effect
    "line": ("i8", MAX_DEPTH),
    "untried": ("i8", MAX_DEPTH),
    "moves": ("i8", (MAX_DEPTH, MAX_MOVES)),
    "memo": ("i8", MEMO_SIZE),  # the transposition table of `turn.win_length`
}


def mask_of(rules: Rules, cells: tuple[int, ...]) -> int:
    return sum(1 << rules.layout.holes.index(cell) for cell in cells)


@lru_cache(maxsize=32)
def pack_rules(rules: Rules) -> PackedRules:
    refuse_unknown(rules, _KNOWN_OPTIONS, "ONE UP's search")
    board, game = rules.layout, record(GAME)
    game["holes"], game["players"] = len(board.holes), rules.players
    game["counter_max"] = min(rules.counter_max or ENDLESS, ENDLESS)
    game["rises_each_turn"] = rules.counter_rises == "turn"
    game["own_reversal"] = rules.reversal == "own"
    game["ordinary"] = mask_of(rules, board.ordinary)
    game["choose"] = [[comb(n, k + 1) for n in range(MAX_HOLES)] for k in range(LINE_LENGTH)]
    for bit, hole in enumerate(board.holes):
        game["steps"][bit] = mask_of(rules, rules.steps[hole])
        game["touching"][bit] = mask_of(rules, board.touching[hole])
    game["goal_count"] = len(board.goals)
    for number, goal in enumerate(board.goals):
        game["goals"][number] = mask_of(rules, goal)
        game["is_goal"][rank(game, mask_of(rules, goal), 0)] = True
    return game


@memoised
def rank(game: PackedRules, four: int, skipped: int) -> int:
    """The place of these four holes among all sets of four, on a board without the holes `skipped`."""
    place = 0
    for k in range(LINE_LENGTH):
        place += game.choose[k][unsigned(lowest(four) - count(skipped & (four ^ (four - 1))))]
        four &= four - 1
    return place


@lean
def list_moves(game: PackedRules, empty: int, barred: int, moves: Array) -> int:
    """Write the legal moves into `moves`, and return how many there are."""
    found, targets = 0, empty
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        sources = game.steps[target] & ~empty
        while sources:
            move = lowest(sources) * 64 + target
            sources &= sources - 1
            moves[found] = move
            found += move != barred
    return found


def _slide(work: Work, move: int) -> int:
    both, masks, owner = (1 << (move >> 6)) | (1 << (move & 63)), work.masks, 0
    while not masks[owner] & both:
        owner += 1
    masks[owner] ^= both
    work.empty ^= both
    return owner


@or_plainly(_slide)
def slide(work: Work, move: int) -> int:
    """Make the move, or take it back if it was just made. Returns whose bearing it is."""
    both, owner = (1 << (move >> 6)) | (1 << (move & 63)), 0
    for seat in range(1, NEUTRAL + 1):
        owner += seat * (work.masks[seat] & both != 0)
    work.masks[owner] ^= both
    work.empty ^= both
    return owner


@lean
def save(work: Work, board: Array) -> None:
    for owner in range(NEUTRAL + 1):
        board[owner] = work.masks[owner]


@lean
def restore(game: PackedRules, work: Work, board: Array) -> None:
    work.empty = (1 << game.holes) - 1
    for owner in range(NEUTRAL + 1):
        work.masks[owner] = board[owner]
        work.empty ^= board[owner]


@lean
def has_won(game: PackedRules, work: Work, owner: int) -> bool:
    return bool(owner != NEUTRAL and game.is_goal[rank(game, work.masks[owner], 0)])


@lean
def barred_after(game: PackedRules, move: int, moves_left: int) -> int:
    """What `move` bars, given the moves that remain of its turn (U5)."""
    return NO_MOVE if moves_left and game.own_reversal else (move & 63) * 64 + (move >> 6)


@lean
def counter_for(game: PackedRules, seat: int, mover: int, counter: int) -> int:
    """The length of `seat`'s next turn, when `mover` is playing a turn of `counter` moves (U6)."""
    rises = int(seat <= mover)
    if game.rises_each_turn:
        rises = seat - mover + rises * game.players
    return int(min(counter + rises, game.counter_max))


@lean
def fingerprint(work: Work, detail: int) -> int:
    """A 64-bit hash of the position and of whatever else the caller packs into `detail`."""
    key = mix(unsigned(~detail)) ^ mix(unsigned(work.empty))
    for seat in range(NEUTRAL):
        key ^= mix(unsigned(work.masks[seat] + ((seat + 1) << MAX_HOLES)))
    return int(signed(key) ^ work.epoch << 32)  # the low half picks a slot, and must not depend on the epoch
