from collections import Counter
from dataclasses import replace

import pytest

from onelib import IllegalMove, doubleup, oneup
from onelib.doubleup.lessons import NAMES
from onelib.oneup.engine.placement import touched_by
from onelib.views.doubleup.findings import findings as doubleup_findings
from onelib.views.oneup.findings import findings as oneup_findings
from tests.course.exercises import BY_GAME, EXERCISES, WRONG, wrong_moves

LEARNER = 0  # the seat, in every exercise of ours
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def attempts(exercise, most):
    """The game and the judgement of every legal attempt of up to `most` moves."""
    queue = [()]
    for moves in queue:
        match, judgement = exercise.attempt(moves)
        yield match, judgement
        if not judgement.is_finished and len(moves) < most:
            queue.extend((*moves, move) for move in match.state.legal_moves())


def test_the_courses_are_long_enough_and_no_name_is_used_twice():
    assert len(BY_GAME["oneup"]) >= 12
    assert len(BY_GAME["doubleup"]) >= 24
    assert len(EXERCISES) == len(BY_GAME["oneup"]) + len(BY_GAME["doubleup"])


@each_exercise
def test_it_can_be_solved_at_par_and_not_below(exercise):
    assert exercise.state.to_move == LEARNER
    assert len(exercise.hints) >= 2
    assert exercise.judge(exercise.solution).is_solved
    assert not [match for match, result in attempts(exercise, len(exercise.solution) - 1) if result.is_solved]


@each_exercise
def test_a_wrong_answer_fails(exercise):
    moves, expected = wrong_moves(exercise.key), WRONG[exercise.key][1]
    if expected in oneup.RULINGS | doubleup.RULINGS:
        assert not exercise.judge(moves[:-1]).is_finished
        with pytest.raises(IllegalMove) as refusal:
            exercise.judge(moves)
        assert refusal.value.ruling == expected
    else:
        result = exercise.judge(moves)
        assert result.is_finished and not result.is_solved
        assert expected in result.text


@each_exercise
def test_an_attempt_passes_exactly_when_the_learner_wins(exercise):
    """Where the task is to win. In the others, no learner who wins is told that they have failed."""
    must_win = "win" in exercise.goal.lower().replace(".", " ").replace(",", " ").split()
    for match, result in attempts(exercise, len(exercise.solution)):
        has_won = match.state.winner == LEARNER
        assert result.is_solved == has_won or not (must_win or has_won)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("two-moves", "b2-b1; c2-b2"),
        ("every-move", "b4-a4; b1-a1"),
        ("win-early", "b4-a4; e3-e4; d3-e3; d2-d3"),
        ("defend", "e2-e1"),
        ("set-up", "e2; c1"),
        ("sum", "sum G4c R3c"),
        ("symbols", "symbol Y8c G10c B9c"),
        ("flipped-wild", "flip; name P5 whole"),
        ("throw", "double-up W=B10"),
    ],
)
def test_other_answers_that_meet_the_goal_pass(name, moves):
    assert tuple(moves.split("; ")) != EXERCISES[name].solution
    assert EXERCISES[name].judge(moves.split("; ")).is_solved


@pytest.mark.parametrize("game", BY_GAME)
def test_no_answer_needs_a_ruling_before_it_is_taught(game):
    taught = set()
    for exercise in BY_GAME[game]:
        taught |= set(exercise.rulings)
        match = exercise.attempt(exercise.solution)[0]
        for state, move in zip(match.states, match.moves, strict=False):
            why = oneup_findings(state, move) if game == "oneup" else doubleup_findings(state, move, NAMES)
            assert state.to_move != LEARNER or why[0].ruling.id in taught, exercise.key


def test_no_way_through_the_first_set_up_runs_out_of_room():
    for match, _ in attempts(EXERCISES["set-up"], 1):
        state = match.state
        board = state.rules.layout
        assert not any(touched_by(state.cells, board, board.index[move.target], "R") for move in state.legal_moves())


def test_a_losing_try_is_played_out():
    assert EXERCISES["defend"].attempt(["b4-a4"])[0].state.winner == 1
    assert [move.kind for move in EXERCISES["dodge"].attempt(["color R5t"])[0].moves][:2] == ["color", "double-up"]


def test_no_move_is_taken_once_an_attempt_has_ended():
    with pytest.raises(ValueError, match="has 1 move, not 2"):
        EXERCISES["row"].judge(["c3-d3", "b4-a4"])
    with pytest.raises(ValueError, match="over before move 2"):
        replace(EXERCISES["row"], limit=2).judge(["c3-d3", "b4-a4"])


def test_the_way_to_finish_starts_from_where_the_learner_is():
    exercise = EXERCISES["two-moves"]
    assert exercise.way_to_finish() == exercise.solution
    assert exercise.way_to_finish(["b2-b1"]) == (oneup.Move("c2", "b2"),)
    assert exercise.way_to_finish(["d4-e4"]) is None


@pytest.mark.parametrize("exercise", BY_GAME["doubleup"], ids=lambda exercise: exercise.key)
def test_its_cards_are_all_in_the_deck(exercise):
    state = exercise.state
    cards = [*(card for hand in state.hands for card in hand), *state.deck, *state.discards, *state.rule.cards]
    assert not Counter(cards) - Counter(state.rules.cards)


@pytest.mark.parametrize("exercise", BY_GAME["oneup"], ids=lambda exercise: exercise.key)
def test_the_winning_bearings_are_not_faded(exercise):
    match = exercise.attempt(exercise.solution)[0]
    assert not (set(match.state.winning_line) - {move.target for move in match.moves}) & exercise.faded


def has_spare_line(state):
    spares = state.rules.colors[state.players :]
    return any(
        all(state.cells[hole] == color for hole in goal) for color in spares for goal in state.rules.layout.goals
    )


# What it looks like when a ruling comes into play, as a test of a move and the states before and after it.
IN_PLAY = {
    "U1": lambda before, move, after: set(after.winning_line) == {"a1", "a4", "e1", "e4"},
    "U2": lambda before, move, after: has_spare_line(after),
    "U3": lambda before, move, after: before.is_placing and after.has_all_bearings,
    "U4": lambda before, move, after: move.source and before.at(move.source) == "G",
    "U5": lambda before, move, after: before.barred and before.moves_left == before.counter,
    "U6": lambda before, move, after: after.is_over and after.moves_left,
    "U7": lambda before, move, after: after.winner == LEARNER,
    "U8": lambda before, move, after: after.winner not in (None, before.to_move),
    "U9": lambda before, move, after: {move.source, move.target} == {"a1", "e4"},
    "D2": lambda before, move, after: any(card.wild == "even" for card in move.cards),
    "D4": lambda before, move, after: after.rule.tens,
    "D5": lambda before, move, after: move.kind in ("color", "number"),
    "D6": lambda before, move, after: move.kind == "sum",
    "D7": lambda before, move, after: move.kind == "tens",
    "D8": lambda before, move, after: after.stack > before.stack + 1,
    "D9": lambda before, move, after: move.kind == "wild",
    "D10": lambda before, move, after: move.kind == "rainbow",
    "D11": lambda before, move, after: move.kind == "color" and before.rule.tens,
    "D12": lambda before, move, after: move.kind == "flip",
    "D13": lambda before, move, after: move.whole,
    "D14": lambda before, move, after: before.stack and after.stack > before.stack,
    "D15": lambda before, move, after: move.kind == "double-up",
    "D16": lambda before, move, after: move.kind == "double-up" and before.stack,
    "D17": lambda before, move, after: move.kind == "double-up" and after.to_move not in (LEARNER, before.victim),
    "D18": lambda before, move, after: after.is_over and not after.hands[LEARNER],
    "D19": lambda before, move, after: after.scores > before.scores,
    "D20": lambda before, move, after: not before.deck and len(after.hands[LEARNER]) > len(before.hands[LEARNER]),
}
BEFORE_PLAY = ("D1", "D3")  # what is in the deck, and the deal: nobody has a decision to make


@pytest.mark.parametrize("ruling", [name for name in oneup.RULINGS | doubleup.RULINGS if name not in BEFORE_PLAY])
def test_every_ruling_comes_into_play_in_an_exercise_that_names_it(ruling):
    def comes_into_play(exercise):
        wrong = wrong_moves(exercise.key)
        is_refused = WRONG[exercise.key][1] in oneup.RULINGS | doubleup.RULINGS
        matches = (exercise.attempt(moves)[0] for moves in (exercise.solution, wrong[:-1] if is_refused else wrong))
        return any(any(map(IN_PLAY[ruling], match.states, match.moves, match.states[1:])) for match in matches)

    assert any(comes_into_play(exercise) for exercise in EXERCISES.values() if ruling in exercise.rulings)
