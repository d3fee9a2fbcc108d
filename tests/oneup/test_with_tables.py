import pytest

from onelib import oneup
from onelib.core.bot_games import play_game
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Rules, book, bots
from onelib.oneup.hints import hints
from onelib.oneup.reviewing import review
from onelib.oneup.search import exact_tables, table_search
from onelib.oneup.search.kernel.endings import FIELDS, Position, safe_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.values import OPEN
from onelib.oneup.turns import turns_of
from tests.oneup import short_tables
from tests.oneup.brute_force import tense_positions, turn_ends
from tests.oneup.second_tries import passes

pytestmark = pytest.mark.usefixtures("small_budget")

EARLY_WIN = oneup.placing("...G./GR.../.RRR./.G.G.")


@pytest.fixture
def tables(monkeypatch):
    return short_tables.install(monkeypatch)


def alike(states):
    """The bearings that belong to no one need not be told apart."""
    return {(state.cells.replace("Y", "P"), state.barred) for state in states}


def quiet_positions(rng, counter, **options):
    return (state for state in tense_positions(Rules(), rng, counter, **options) if not oneup.shortest_win(state))


@pytest.mark.parametrize(("counter", "moves_left"), [(1, 1), (3, 3), (4, 4), (7, 4)])
def test_the_safe_endings_are_those_that_the_engine_finds(counter, moves_left):
    search, found = Search(Rules()), 0
    for _, state in zip(range(4), quiet_positions(Rng(counter), counter, steps=8, moves_left=moves_left), strict=False):
        rows, _ = safe_endings(search, Position.of(search, state))
        ends = {Match(state, search.moves(line)).state for line in rows[:, FIELDS:].tolist()}
        assert alike(ends) == alike(end for end in turn_ends(state) if not search.shortest_win(end))
        found += len(ends)
    assert found


@pytest.mark.parametrize(("moves_left", "winners"), [(1, {0, 1, None}), (2, {0, None})])
def test_solve_agrees_with_search_at_the_start_of_a_turn_and_within_one(tables, monkeypatch, moves_left, winners):
    states, wanted = quiet_positions(Rng(moves_left), 2, steps=2, moves_left=moves_left), set(winners)
    found = {}
    while wanted:
        state = next(states)
        solution = oneup.solve(state, 600)
        assert solution.proved and solution.from_tables and "exact tables" in str(solution)
        wanted.discard(solution.winner)
        found[state.to_move, solution.winner] = solution
    monkeypatch.setattr(exact_tables, "find", lambda rules: None)
    for solution in found.values():
        if solution.winner is not None:
            searched = oneup.solve(solution.state, 600)
            assert (searched.winner, searched.round) == (solution.winner, solution.round)
            end = Match(solution.state, solution.line).state
            assert (end.winner, end.counter) == (solution.winner, solution.round) or end.counter == 4


def test_perfect_wins_as_soon_as_it_can_and_holds_out_as_long(tables):
    match = play_game(EARLY_WIN, [bots.perfect, bots.perfect])
    assert (match.state.winner, match.state.counter) == (0, book.lookup(EARLY_WIN).round)
    assert {bots.remark("perfect", state) for state in match.states} == {""}
    assert review(match).mistakes == ()


def test_in_the_second_seat_perfect_keeps_a_draw_that_few_turns_keep_and_places_by_the_book(tables):
    def is_narrow(state):
        return tables.value(state) == OPEN and [tables.value(end) for end in turn_ends(state)].count(OPEN) <= 2

    state = next(filter(is_narrow, (state for state in quiet_positions(Rng(5), 2, steps=2) if state.to_move)))
    assert "neither player can force a win, and that this keeps the draw" in hints(state)[-1].text
    assert tables.value(play_game(state, [bots.random, bots.perfect], max_moves=2).state) == OPEN
    opened = oneup.start().play("c1")
    assert str(book.lookup(opened.play(bots.perfect(opened, Rng())))) == str(book.lookup(opened))


def test_the_review_marks_just_the_turns_that_changed_the_result(tables):
    def result(state):
        value = tables.value(state)
        return (value > OPEN) - (value < OPEN)

    marked = 0
    for seed in range(4):
        match = play_game(EARLY_WIN, [bots.greedy, bots.greedy], seed=seed, max_moves=9)
        found = review(match)
        changed = [at for at, state, _, end in turns_of(match) if not end.is_over and -result(end) < result(state)]
        assert [mistake.at for mistake in found.mistakes if mistake.proved] == changed
        assert "exact tables" in found.method and all(standing.proved for standing in found.standings)
        for mistake in found.mistakes:
            state = match.states[mistake.at]
            assert passes(state, mistake.better, mistake.better)
            assert not passes(state, mistake.played, mistake.better)
        marked += len(changed)
    assert marked


def test_damaged_tables_are_refused_and_the_coach_goes_on_without_them(tables):
    tables.is_damaged = True
    match = play_game(EARLY_WIN, [bots.greedy, bots.greedy], max_moves=6)
    state = match.states[2]
    with pytest.raises(exact_tables.DamagedTables):
        oneup.solve(state)
    assert "damaged" in hints(state)[-1].text
    assert "damaged" in review(match).method
    assert "damaged" in bots.remark("perfect", state)
    assert bots.perfect(state, Rng()) in state.legal_moves()


@pytest.mark.parametrize("rules", [Rules(advanced=True), Rules(counter_rises="turn"), Rules(players=3)], ids=repr)
def test_tables_are_not_used_under_other_rules(tables, rules):
    assert table_search.look_up(oneup.position(EARLY_WIN.diagram, rules)) is None


def test_after_a_lost_toss_the_seats_are_told_apart(tables):
    swapped = EARLY_WIN.diagram.translate(str.maketrans("RG", "GR")).replace("P", ".").replace("Y", ".")
    state = oneup.placing(swapped, Rules(opening="toss")).play("green-first")
    state = state.play(bots.perfect(state, Rng()))
    solution = oneup.solve(state)
    assert (solution.from_tables, solution.winner, solution.round) == (True, 1, 3)
