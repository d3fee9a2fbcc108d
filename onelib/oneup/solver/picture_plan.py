"""Choosing the pictures of `oneup.winning_plan()` with the help of solved layers, and proving them without."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from onelib.core.files import write_whole
from onelib.core.rng import Rng
from onelib.oneup.engine.notation import format_diagram
from onelib.oneup.engine.positions import start
from onelib.oneup.picture_plan import FORMAT, Picture, placement
from onelib.oneup.search.placements import BOARD, PLACEMENTS
from onelib.oneup.search.strategy import HOLE_BITS, HOLES, LAST_ROUND, key_of
from onelib.oneup.search.values import LOSS, WIN
from onelib.oneup.solver import turns
from onelib.oneup.solver.havens import moves_at_haven, values_of

_ATTEMPTS, _COVERS, _SEED = 12, 20, 0


@dataclass(frozen=True)
class PlanProof:
    """What was played. `threats` counts the positions in which the safety rule forbade a way to a picture."""

    pictures: tuple[Picture, ...]
    starts: int
    positions: int
    threats: int
    defences: int

    def __str__(self) -> str:
        return (
            f"The plan's {len(self.pictures)} pictures win by round {LAST_ROUND}. Checked {self.starts:,} set-ups and "
            f"{self.defences:,} defences. {self.positions:,} positions called for a picture, and in "
            f"{self.threats:,} of them the safety rule mattered."
        )


def plan_starts() -> np.ndarray:
    """The set-ups that the placing rule can lead to, found with the ordinary engine."""
    states = {start()}
    for _ in range(PLACEMENTS):
        states = {now.play(move) for now in states for move in (now.legal_moves() if now.to_move else [placement(now)])}
    return np.unique([key_of(state) for state in states])


def check_plan(starts: np.ndarray, pictures: Sequence[Picture]) -> PlanProof:
    """Raise ValueError unless every way of following the plan beats every defence. Only names and diagrams are read."""
    engine, positions = turns.new_engine(), starts
    called_for: dict[int, str] = {}
    replies: dict[str, np.ndarray] = {}
    ways: dict[str, list[tuple[int, int]]] = {picture.name: [] for picture in pictures}
    threats, defences = set(), 0
    for round_ in range(1, LAST_ROUND):
        listed = {picture.name: _images(picture.diagram) for picture in pictures if picture.round == round_}
        for position in positions.tolist():
            called_for[position], safe, is_threatened = _first_safe(engine, position, listed)
            ways[called_for[position]] += [(position, ending) for ending in safe]
            if is_threatened:
                threats.add(position)
        for name in listed:
            endings = np.unique(np.array([ending for _, ending in ways[name]], np.int64))
            replies[name], count, _ = turns.unwon_replies(engine, endings)
            defences += count
        positions = np.unique(np.concatenate([replies[name] for name in listed] or [positions])).astype(np.int64)
    if len(positions):
        raise ValueError(f"The check failed: in round {LAST_ROUND} the plan leaves a position with no win.")
    used = (
        _described(name, ways[name], {called_for[reply] for reply in replies[name].tolist()}, threats)
        for name in ways
        if ways[name]
    )
    return PlanProof(tuple(used), len(starts), len(called_for), len(threats), defences)


def _first_safe(engine: turns.Engine, position: int, listed: dict[str, np.ndarray]) -> tuple[str, list[int], bool]:
    """The first picture that can be reached safely, every safe way to it, and whether an unsafe way was passed over."""
    endings = turns.endings(engine, position)[0].copy()
    shown, is_threatened = _shown(endings)[:, None], False
    for name, images in listed.items():
        reached = endings[(shown == images).any(axis=1)].tolist()
        safe = [ending for ending in reached if not turns.endings(engine, ending)[1]]
        is_threatened |= safe != reached
        if safe:
            return name, safe, is_threatened
    raise ValueError(f"The check failed: the plan has no win and no safe picture for {_diagram(position)}.")


def _described(name: str, ways: list[tuple[int, int]], leads_to: set[str], threats: set[int]) -> Picture:
    """The picture the way round that it is most often met, with a position that calls for it: a risky one, if any."""
    shown = _shown(np.array([ending for _, ending in ways])).tolist()
    commonest = Counter(shown).most_common(1)[0][0]
    position = next((before for before, _ in ways if before in threats), ways[shown.index(commonest)][0])
    source, target = (BOARD.names[hole] for hole in divmod(turns.barred_step(position), 1 << HOLE_BITS))
    cells = _diagram(position).replace("o", "P", 4).replace("o", "Y")
    example = cells, f"{source}-{target}" if source != target else None
    return Picture(name, _diagram(commonest), tuple(sorted(leads_to)), example)


def choose_pictures(starts: np.ndarray, layers: dict[int, np.ndarray]) -> list[Picture]:
    """The shortest of several greedy plans. `layers` has the solved layer for each `moves_at_haven`."""
    engine, rng = turns.new_engine(), Rng(_SEED)
    plans = [_attempt(engine, starts, layers, rng) for _ in range(_ATTEMPTS)]
    if not any(plans):
        raise ValueError(f"No list of pictures was found that wins by round {LAST_ROUND}.")
    return min(filter(None, plans), key=len)


def _attempt(engine: turns.Engine, positions: np.ndarray, layers: dict[int, np.ndarray], rng: Rng) -> list[Picture]:
    """A plan, or no pictures if the early rounds' choices lead to a position that no picture serves."""
    pictures = []
    for round_ in range(1, LAST_ROUND):
        ends = [turns.endings(engine, position)[0].copy() for position in turns.stored(engine, positions)]
        source, endings = np.repeat(np.arange(len(ends)), list(map(len, ends))), np.concatenate(ends)
        values = values_of(endings, round_, layers[moves_at_haven(round_)])
        wins = values >= WIN - (LAST_ROUND - round_)
        choices = [_diagram(key) for key in turns.stored(engine, np.unique(_shown(endings[wins])))]
        images = [_images(diagram) for diagram in choices]
        matters = (values > LOSS) & np.isin(_shown(endings), images)  # the safety rule bars the rest
        source, endings, wins = source[matters], endings[matters], wins[matters]
        reaches = [np.flatnonzero(np.isin(_shown(endings), own)) for own in images]
        if not any(covers := [_cover(source, wins, reaches, rng) for _ in range(_COVERS)]):
            return []
        cover = min(filter(None, covers), key=len)
        for letter, choice in zip(ascii_uppercase, cover, strict=False):
            pictures.append(Picture(f"{round_}{letter}", choices[choice], (), ("", None)))
        taken = turns.stored(engine, endings[np.concatenate(list(cover.values()))])
        if not len(positions := turns.unwon_replies(engine, taken)[0]):
            break
    return pictures


def _cover(source: np.ndarray, wins: np.ndarray, reaches: list[np.ndarray], rng: Rng) -> dict[int, np.ndarray]:
    """Keep adding a picture that serves many of the positions left, and throws the win away in none.

    Each ending has its position in `source` and its worth in `wins`. `reaches` has each picture's endings.
    """
    cover, is_left = {}, np.ones(len(source), bool)
    while is_left.any():
        ways = [reach[is_left[reach]] for reach in reaches]
        gains = [len(np.unique(source[way])) * wins[way].all() * (0.5 + rng.random()) for way in ways]
        if not gains[best := int(np.argmax(gains))]:
            return {}
        cover[best] = ways[best]
        is_left &= ~np.isin(source, source[ways[best]])
    return cover


def write_plan(path: Path, pictures: Sequence[Picture]) -> None:
    lines = ",\n".join(map(json.dumps, pictures))
    write_whole(path, f'{{"format": {FORMAT}, "pictures": [\n{lines}\n]}}\n'.encode())


def _shown(keys: np.ndarray) -> np.ndarray:
    """What a picture shows of each key: the second player's bearings become no one's, and nothing is barred."""
    others = keys >> HOLES & turns.PLANE
    return np.asarray(keys & turns.PLANE | others | others << HOLES)


def _images(diagram: str) -> np.ndarray:
    planes = [{".": 0, "R": 1, "o": 1 | 1 << HOLES}[cell] for cell in diagram.replace("/", "")]
    return np.array([sum(bits << to for bits, to in zip(planes, mirror, strict=True)) for mirror in BOARD.symmetries])


def _diagram(key: int) -> str:
    return format_diagram("".join(".RGo"[key >> hole & 1 | key >> HOLES + hole - 1 & 2] for hole in BOARD.holes), BOARD)
