import numpy as np
import pytest

from onelib import oneup
from onelib.core.rng import Rng
from onelib.oneup import book
from onelib.oneup.engine.notation import format_diagram
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.placements import BOARD
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.strategy import ROUND_SHIFT, STRATEGY_FILE, key_of, read_havens, stored_key, write_havens
from onelib.oneup.solver import havens, induction, picture_plan, proof, turns
from tests.oneup.solver.starts import random_starts

SHIPPED = DATA / STRATEGY_FILE


def random_turns(seed, count, counter, to_move):
    """Starts of turns, each with a barred step."""
    rng = Rng(seed)
    while count:
        cells = list("RGPY." * 4)
        rng.shuffle(cells)
        state = oneup.position(format_diagram("".join(cells), BOARD), counter=2)
        if not state.is_over and not (after := state.play(move := rng.choice(state.legal_moves()))).is_over:
            count -= 1
            yield oneup.position(after.diagram, counter=counter, to_move=to_move, last_move=move)


def ends_of_turn(state):
    states = {state}
    for _ in range(state.moves_left):
        states = {after for s in states for after in ([s] if s.is_over else map(s.play, s.legal_moves()))}
    return states


@pytest.mark.parametrize(("counter", "count"), [(1, 100), (2, 100), (3, 40), (4, 6)])
def test_the_compiled_engine_ends_turns_as_the_ordinary_one_does(counter, count):
    engine = turns.new_engine()
    for state in random_turns(counter, count, counter, to_move=0):
        ends = ends_of_turn(state)
        keys, second_can_win = turns.endings(engine, key_of(state))
        assert sorted(keys) == sorted({key_of(end) for end in ends if not end.is_over})
        assert second_can_win == any(end.winner == 1 for end in ends)
        assert turns.first_can_win(engine, key_of(state)) == any(end.winner == 0 for end in ends)
        assert turns.stored(engine, np.array([key_of(state)])) == [stored_key(state)]


def test_the_compiled_engine_finds_the_wins_of_round_five():
    engine, states = turns.new_engine(), list(random_turns(0, 1000, 5, to_move=0))
    found = [turns.first_can_win(engine, key_of(state)) for state in states]
    assert found == [oneup.shortest_win(state) is not None for state in states]
    assert 50 < sum(found) < 950


def test_the_compiled_engine_hands_over_to_the_next_round():
    engine = turns.new_engine()
    for state in random_turns(0, 10, 2, to_move=1):
        going_on = [end for end in ends_of_turn(state) if not end.is_over]
        unwon, _, _ = turns.unwon_replies(engine, np.array([key_of(state)]))
        assert set(unwon) == {key_of(end) for end in going_on if oneup.shortest_win(end) is None}


def test_the_check_fails_without_enough_havens():
    starts, all_havens = proof.won_starts(book.shipped()), np.array(read_havens(SHIPPED))
    with pytest.raises(ValueError, match="in round 2 a position has no win and no haven"):
        proof.check_havens(starts, all_havens[all_havens >> ROUND_SHIFT != 2])


@pytest.mark.parametrize(
    ("diagram", "counter", "fault"),
    [
        (".GGG./GRPRP/RYRYP/.YPY.", 4, "in round 4 the second player can win"),
        (".GRG./PYPYP/RGRGR/.YPY.", 4, "in round 5 a position has no win"),
    ],
)
def test_the_check_fails_on_a_false_haven(diagram, counter, fault):
    haven = stored_key(oneup.position(diagram, counter=counter, to_move=1))
    with pytest.raises(ValueError, match=fault):
        proof.check_havens(np.array([], np.int64), np.array([haven]))


def test_havens_and_pictures_are_chosen_from_solved_layers(monkeypatch):
    """The same steps as for the shipped strategy, on starts that are won by round 3."""
    layers = {}

    class Keeper(induction.Watcher):
        def filled(self, moves, layer):
            layers[moves] = layer.copy() if moves in map(havens.moves_at_haven, (1, 2)) else None

    induction.solve(ONE_UP, 3, folder=None, jobs=2, watcher=Keeper())
    monkeypatch.setattr(havens, "LAST_ROUND", 3)
    monkeypatch.setattr(proof, "LAST_ROUND", 3)
    starts = np.array([key_of(state) for state in random_starts(book.shipped(), 3, 200, Rng(0))])
    assert proof.check_havens(starts, havens.choose_havens(starts, layers)).havens > 100
    monkeypatch.setattr(picture_plan, "LAST_ROUND", 3)
    monkeypatch.setattr(picture_plan, "_ATTEMPTS", 2)
    assert picture_plan.check_plan(starts[:1], picture_plan.choose_pictures(starts[:1], layers)).defences > 100
    with pytest.raises(ValueError, match="No list of pictures"):  # a picture says less than a haven does
        picture_plan.choose_pictures(starts[:3], layers)
    with pytest.raises(ValueError, match="no win by round 3"):
        havens.choose_havens(np.array([key_of(next(random_starts(book.shipped(), 4, 1, Rng(0))))]), layers)


def test_the_file_is_small_and_damage_is_noticed(tmp_path):
    assert SHIPPED.stat().st_size < 10_000_000
    write_havens(copy := tmp_path / STRATEGY_FILE, read_havens(SHIPPED)[::-1])
    assert read_havens(copy) == read_havens(SHIPPED)
    copy.write_bytes(copy.read_bytes()[:-100])
    with pytest.raises(ValueError, match="is damaged"):
        read_havens(copy)
