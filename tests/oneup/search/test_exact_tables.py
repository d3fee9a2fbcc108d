import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from onelib import oneup
from onelib.core.rng import Rng
from onelib.oneup import Rules
from onelib.oneup.search import exact_tables, layer_file
from onelib.oneup.search.exact_tables import DamagedTables, Tables, table_paths
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.values import OPEN, WIN
from onelib.oneup.solver import induction
from onelib.oneup.solver.checkpoints import Reached
from onelib.oneup.solver.whole_run import TableWriter
from tests.oneup.solver.toy import TINY, Minimax, solved, winner_of

GAME = TINY[0]
FIXTURE = Path(__file__).with_name("tables-version-2")  # of GAME, in blocks of 16 entries; it never changes


def make(folder, game=GAME):
    solved(game, None, watcher=TableWriter(folder, game, jobs=2))
    return folder


def as_arrays(states, seat):
    def holes(cells, mark):
        return sum(1 << hole for hole, cell in enumerate(cells) if cell == mark)

    rows = [
        (holes(cells, 1 + seat), holes(cells, 2 - seat), holes(cells, 0), step[0] * 64 + step[1] if step else -1)
        for cells, step in states
    ]
    return np.array(rows)


@cache
def by_minimax(game, round_, seat):
    """The positions at the start of that turn, in every mirror image and with every barred move, and their values."""
    stored = set(game.patterns(game.moves_before(round_, seat)))
    empties = {tuple(sorted(mirror[hole] for hole in pattern)) for pattern in stored for mirror in game.mirrors}

    @cache
    def can_stand(cells):
        is_stored = tuple(hole for hole, cell in enumerate(cells) if not cell) in empties
        return is_stored and winner_of(game, cells) is None

    every = Minimax(game).results(round_, 25, first_seat=seat)
    results = {state: result for state, result in every.items() if can_stand(state[0])}
    return as_arrays(results, seat), [
        OPEN if not result else WIN - (result[1] - round_) if result[0] == seat else result[1] - round_
        for result in results.values()
    ]


def check_against_minimax(folder, game):
    """At the start of every turn, the repeated round's second included."""
    tables = Tables(folder, game)
    for round_ in range(1, game.counter_max + 1):
        for seat in (0, 1):
            positions, expected = by_minimax(game, round_, seat)
            assert tables.values(round_, seat, positions).tolist() == expected != []


def test_tables_of_version_2_still_read_as_minimax_has_them():
    check_against_minimax(FIXTURE, GAME)


def test_fresh_tables_read_as_minimax_has_them(tmp_path, monkeypatch):
    monkeypatch.setattr(layer_file, "BLOCK", 7)
    check_against_minimax(make(tmp_path, TINY[1]), TINY[1])


def test_holes_that_no_play_leaves_empty_are_refused():
    with pytest.raises(ValueError, match="No play leaves those holes empty"):
        Tables(FIXTURE, GAME).values(1, 0, as_arrays([((0, 0, 0, 0, 1, 1, 2, 2, 3), None)], 0))


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at:][1:]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda content: b"", "is damaged"),
        (lambda content: content[:-1], "is damaged"),
        (lambda content: content + b"\0", "is damaged"),
        (lambda content: flipped(content, 40), "is damaged"),
        (lambda content: flipped(content, -3), "is damaged"),
        (lambda content: (FIXTURE / "round-01-seat-1.table").read_bytes(), "is for another turn"),
    ],
)
def test_a_damaged_table_is_refused(tmp_path, damage, words):
    path = shutil.copytree(FIXTURE, tmp_path / "tables") / "round-01-seat-0.table"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(DamagedTables, match=f"round-01-seat-0.table {words}.*onelib solve --tables"):
        check_against_minimax(path.parent, GAME)


def test_tables_for_another_game_are_refused():
    with pytest.raises(DamagedTables, match="another game"):
        Tables(FIXTURE, replace(GAME, reversal="own")).values(1, 0, by_minimax(GAME, 1, 0)[0])


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_solve_goes_on_from_a_checkpoint_only_past_sound_tables(tmp_path, is_sound):
    folder = shutil.copytree(FIXTURE, tmp_path / "tables")
    _, opening = induction.checkpoints(GAME, tmp_path)
    opening.save(Reached(2, 9, True), np.zeros((1, 100), np.uint16), 1)
    if not is_sound:
        path = folder / "round-02-seat-0.table"
        path.write_bytes(flipped(path.read_bytes(), -3))
    TableWriter(folder, GAME, 1).prepare(opening)
    assert (opening.stage() is not None) == is_sound


def test_tables_are_found_once_all_are_there_and_only_for_the_default_rules(tmp_path, monkeypatch):
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path))
    (tmp_path / "tables").mkdir()
    for path in table_paths(tmp_path / "tables", ONE_UP).values():
        assert exact_tables.find(Rules()) is None
        path.touch()
    assert exact_tables.find(Rules()) is exact_tables.find(Rules(colors="GRYP")) is not None
    assert exact_tables.find(Rules(advanced=True)) is exact_tables.find(Rules(players=3)) is None


def test_every_position_of_a_game_is_covered_but_not_one_a_move_out_of_step(tmp_path):
    tables, rng, state = Tables(tmp_path), Rng(3), oneup.position(".GRG./PYPYP/RGRGR/.YPY.")
    for _ in range(140):
        assert tables.covers(state)
        following = rng.choice([after for move in state.legal_moves() if not (after := state.play(move)).is_over])
        assert not tables.covers(replace(state, cells=following.cells))
        state = following
    assert not tables.covers(oneup.start())
    assert not tables.covers(oneup.position("RGRGR/P..YP/R..GY/GYPYP"))
