import json
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from onelib import oneup
from onelib.core.bot_games import play_game
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Move, Rules, bots
from onelib.oneup.search import evaluator, tree_search
from onelib.oneup.search.kernel.backend import array
from onelib.oneup.search.kernel.endings import FIELDS, TURNS, Position, safe_endings
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import after
from onelib.oneup.search.tree_search import estimate
from onelib.oneup.turns import turns_of
from tests.oneup.brute_force import tense_position, tense_positions

pytestmark = pytest.mark.usefixtures("no_tables")

SOLVED_GAMES = json.loads((Path(__file__).parents[1] / "solved_games.json").read_text(encoding="utf-8"))
PLAINLY = """
import json, sys
sys.modules["numba"] = sys.modules["numpy"] = None
from onelib import Match, oneup
from onelib.core.rng import Rng
from onelib.oneup.search import evaluator
from onelib.oneup import reviewing
from onelib.oneup.search.kernel.search import Search

game, endings = json.loads(sys.argv[1])
match = Match(oneup.position(game["start"]), game["moves"].split())
state = match.states[2]
state.play(oneup.bots.expert(state, Rng()))
found = reviewing.review(match)
odds = evaluator.weigh(Search(state.rules), 8, endings)[1]
print(json.dumps([odds, found.method, [mistake.at for mistake in found.mistakes if mistake.proved]]))
"""


def as_ending(end):
    position = Position.of(Search(end.rules), end)
    return position.turn, position.fields


def odds_after(state, line):
    turn, fields = as_ending(after(state, line))
    return evaluator.weigh(Search(state.rules), turn, array([fields]))[1][0].tolist()


def test_mirror_images_and_other_colours_are_weighed_alike():
    rng, board = Rng(1), Rules().layout
    for counter in range(1, 11):
        state = tense_position(Rules(), rng, counter, steps=9, moves_left=1)
        move = rng.choice([move for move in state.legal_moves() if not state.play(move).is_over])
        for mirror in board.symmetries:
            cells = "".join(state.cells[cell] for cell in mirror).translate(str.maketrans("RGPY", "YPGR"))
            image = oneup.State(Rules(colors="YPGR"), cells, state.to_move, counter, 1)
            step = Move(*(board.names[mirror[board.index[hole]]] for hole in move))
            assert odds_after(image, [step]) == odds_after(state, [move])


def test_its_first_guess_tells_won_positions_from_the_rest():
    guesses = []
    for game in SOLVED_GAMES:
        turns = turns_of(Match(oneup.position(game["start"]), game["moves"].split()))
        for (_, state, line, end), result in zip(turns, game["results"][1:], strict=False):
            if not (end.is_over or oneup.shortest_win(end)):
                odds = odds_after(state, line)
                guesses.append((odds[evaluator.LOSS] > 0) - (odds[evaluator.WIN] > 0) == result)
    assert len(guesses) > 50 and sum(guesses) > 0.8 * len(guesses)


@pytest.mark.parametrize("phase", evaluator.PHASES, ids=str)
def test_each_phase_has_the_network_that_was_fitted_to_its_turns(phase):
    for turn in phase:
        assert evaluator.shipped(turn).last.reshape(TURNS, -1).any(axis=1).nonzero()[0].tolist() == list(phase)


def test_a_beam_gives_only_safe_turns_and_says_whether_it_dropped_any():
    search = Search(Rules())
    state = oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=5)
    position = Position.of(search, state)
    every = {tuple(row) for row in safe_endings(search, position)[0][:, :FIELDS].tolist()}
    (few, few_had_room), (most, most_had_room) = (safe_endings(search, position, 2, n) for n in (30, 10**6))
    assert (len(few), few_had_room, most_had_room) == (30, False, True) and len(most) > 0.99 * len(every)
    assert {tuple(row) for row in most[:, :FIELDS].tolist()} <= every
    for row in few.tolist():
        end = after(state, search.moves(row[FIELDS:]))
        assert end.to_move == 1 and not oneup.shortest_win(end)


def test_what_the_tree_search_calls_proved_is_so():
    prover, wanted = Prover(Search(Rules()), bits=16), {(1, 2), (0, 1), (0, 2)}
    states = tense_positions(Rules(), Rng(2), 1, steps=1)
    while wanted:
        state = next(states)
        if not oneup.shortest_win(state) and (found := estimate(state, 200_000).evaluation).proved and found.turns < 3:
            assert prover.is_forced(state, 2 * found.turns - 1 - int(found.win))[0]
            wanted.discard((found.win, found.turns))


def test_lines_that_meet_share_their_search():
    tree = tree_search._Tree(oneup.position(".PYP./GRGPR/YPYYG/.RGR.", counter=5))
    for _ in range(60):
        tree.visit(tree.root)
    ways = [reply for turn in tree.root.replies.values() for reply in turn.replies.values()]
    places = {(*node.end.fields, node.end.turn) for node in ways}
    assert len(ways) > len(places) == len(set(ways))


def test_plain_python_guesses_as_the_small_network_does_and_can_review():
    game = min(SOLVED_GAMES, key=lambda game: len(game["moves"]))
    state = Match(oneup.position(game["start"]), game["moves"].split()[:2]).state
    lines = [(move, state.play(move).legal_moves()[0]) for move in state.legal_moves()]
    endings = [as_ending(after(state, line))[1] for line in lines]
    small = evaluator.read_weights(evaluator.FILES[evaluator.WHOLE_GAME])
    expected = evaluator.weigh(Search(Rules()), 8, array(endings), small)[1].tolist()
    given = json.dumps([game, endings])
    done = subprocess.run([sys.executable, "-c", PLAINLY, given], check=True, capture_output=True, encoding="utf-8")
    odds, method, proved = json.loads(done.stdout)
    assert odds == expected and "smaller search" in method and set(proved) <= set(game["mistakes"])


def test_expert_beats_strong_from_the_empty_board_and_plays_the_same_game_again():
    match = play_game(oneup.start(), [bots.expert, bots.strong], seed=1)
    assert match.state.winner == 0 and {bots.remark("expert", state) for state in match.states} == {""}
    estimate.cache_clear()
    assert play_game(oneup.start(), [bots.expert, bots.strong], seed=1).moves == match.moves


@pytest.mark.parametrize("rules", [Rules(advanced=True), Rules(counter_rises="turn"), Rules(players=3)], ids=repr)
def test_under_other_rules_expert_moves_as_strong_and_says_so(rules):
    state = tense_position(rules, Rng(3), 2, steps=9)
    assert bots.expert(state, Rng(4)) == bots.strong(state, Rng(4))
    assert "playing as strong" in bots.remark("expert", state)


def test_a_damaged_or_foreign_file_is_refused(tmp_path):
    whole, path = evaluator.FILES[evaluator.WHOLE_GAME].read_bytes(), tmp_path / "evaluator.bin"
    for content in (b"", whole[:-9], whole[:999] + b"?" + whole[1000:], zlib.compress(b"onelib evaluator 1\n")):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"is damaged|another version"):
            evaluator.read_weights(path)
