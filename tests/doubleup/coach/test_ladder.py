import json

from onelib.doubleup.coach import ladder, remake
from onelib.doubleup.coach.puzzle_search import measure
from onelib.doubleup.coach.reviewing import judge


def test_the_ladder_climbs_and_its_keys_differ():
    rungs = ladder.rungs()
    difficulties = [rung.difficulty for rung in rungs]
    assert difficulties == sorted(difficulties)
    assert difficulties[0] < 0.2 and difficulties[-1] > 0.8
    assert len({rung.key for rung in rungs}) == len(rungs) >= 20
    assert rungs[0].state.play(*rungs[0].answer).winner == 0


def test_on_a_fresh_seed_every_move_is_clearly_right_or_wrong_and_a_browser_agrees(request):
    right = {}
    for rung in ladder.rungs()[1::2]:  # half of them, to save time
        shares = measure(rung.state.view(), list(rung.state.legal_moves()), seed=99, rounds=1_000)
        right[rung] = {move: shares[rung.answer[0]] - share for move, share in shares.items()}
    request.getfixturevalue("no_compiler")
    for rung, losses in right.items():
        passing = {move for move in losses if judge(rung.state, (move,), rung.answer).passed}
        assert 0 < len(passing) <= len(losses) / 2
        assert max(losses[move] for move in passing) < min(losses[move] for move in losses.keys() - passing)


def test_the_command_finds_puzzles_that_the_ladder_reads(tmp_path, monkeypatch):
    remake.main(["ladder", "--size", "1", "--to", str(tmp_path / "new.json")])
    shipped = {rung.key: rung for rung in ladder.rungs()}
    monkeypatch.setattr(ladder, "FILE", tmp_path / "new.json")
    (rung,) = ladder.rungs.__wrapped__()
    assert rung.state == shipped[rung.key].state
    assert json.loads(ladder.FILE.read_text(encoding="utf-8"))["rungs"][0]["margin"] >= 0.08
