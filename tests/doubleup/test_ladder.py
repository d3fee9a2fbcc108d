from onelib.doubleup import advise, ladder
from onelib.doubleup.reviewing import hints
from onelib.doubleup.training.ladder import measure


def test_the_ladder_climbs_and_its_keys_differ():
    tasks = ladder.tasks()
    difficulties = [task.difficulty for task in tasks]
    assert difficulties == sorted(difficulties)
    assert difficulties[0] < 0.2 and difficulties[-1] > 0.8
    assert len({task.key for task in tasks}) == len(tasks) >= 20
    assert tasks[0].state.play(*tasks[0].solution).winner == 0
    assert hints(tasks[0])[0].text == "Look for a sum."


def test_hint_passes_every_puzzle(either):
    for seed, task in enumerate(ladder.tasks()):
        assert task.judge([advise(task.state.view(), seed=seed, rollouts=20).options[0].move]).is_solved


def test_the_moves_that_pass_are_those_that_whole_games_on_a_fresh_seed_put_first(request):
    tasks = ladder.tasks()[5::6]  # a few of them, to save time
    shares = [measure(task.state.view(), list(task.state.legal_moves()), seed=99, rounds=1_000) for task in tasks]

    def passing():
        return [{move for move in task.state.legal_moves() if task.judge([move]).is_solved} for task in tasks]

    with_rollouts = passing()
    request.getfixturevalue("no_compiler")
    assert passing() == with_rollouts
    for right, ranked in zip(with_rollouts, shares, strict=True):
        assert 0 < len(right) <= len(ranked) / 2
        assert right == set(list(ranked)[: len(right)])
