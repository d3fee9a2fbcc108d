from itertools import pairwise
from pathlib import Path

import pytest

from onelib import oneup
from onelib.core.rng import Rng
from onelib.oneup.picture_plan import awkward_defence, picture_of
from onelib.oneup.search.planning import after

PLAN = oneup.winning_plan()


def random_turn(state, rng):
    while state.to_move == 1 and not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    return state


def play_out(state, defend, rng):
    reached = []
    while not state.is_over:
        line, picture = PLAN.turn(state)
        state, reached = after(state, line), [*reached, picture] if picture else reached
        state = state if state.is_over else defend(state, rng)
    for earlier, later in pairwise(reached):
        assert later.name in earlier.leads_to
    return state


def awkwardly(state, rng):
    return after(state, awkward_defence(state, rng))


@pytest.mark.parametrize(("defend", "games", "latest"), [(random_turn, 20, 4), (awkwardly, 2, 5)])
def test_the_plan_wins_by_round_five_in_the_ordinary_engine(defend, games, latest):
    ends = [play_out(oneup.start(), defend, Rng(seed)) for seed in range(games)]
    assert {end.winner for end in ends} == {0}
    assert latest <= max(end.counter for end in ends) <= 5


def test_each_picture_is_what_its_example_calls_for():
    for picture in PLAN.pictures:
        state = oneup.position(picture.example[0], counter=picture.round, last_move=picture.example[1])
        line, reached = PLAN.turn(state)
        assert reached == picture and picture_of(after(state, line)) in picture.images()


def test_the_plan_is_a_bot_in_any_colours():
    state, rng = oneup.start(oneup.Rules(colors="YRGP")), Rng(1)
    while not state.is_over:
        state = random_turn(state.play(PLAN(state, rng)), rng)
    assert state.winner == 0


@pytest.mark.parametrize(
    ("state", "fault"),
    [
        (oneup.start().play("b1"), "first player's turn"),
        (oneup.start(oneup.Rules(advanced=True)), "default rules"),
        (oneup.position(".PYP./GRGPR/YPYYG/.RGR."), "has left the plan"),
    ],
)
def test_the_plan_refuses_what_it_does_not_cover(state, fault):
    with pytest.raises(ValueError, match=fault):
        PLAN.turn(state)


def test_the_graph_and_the_sheet_show_every_picture():
    graph, sheet = PLAN._repr_mimebundle_()["image/svg+xml"], PLAN.sheet().svg
    assert graph.count('aria-label="Picture ') == sheet.count('aria-label="Picture ') == len(PLAN.pictures) == 24
    assert graph.count("<path") == sum(len(picture.leads_to) for picture in PLAN.pictures)
    assert all(rule[:30] in sheet for rule in PLAN.rules)


def test_the_manual_gives_the_plan():
    page = " ".join((Path(__file__).parents[2] / "docs" / "solution.md").read_text(encoding="utf-8").split())
    assert f"{len(PLAN.pictures)} pictures" in page and all(rule in page for rule in PLAN.rules)
