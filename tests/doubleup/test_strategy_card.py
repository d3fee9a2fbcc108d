import json

import pytest

from onelib import Rng, doubleup
from onelib.doubleup import seen, strategy_card, studies
from onelib.doubleup.strategy_card import SIDES, TABLES, card
from onelib.doubleup.training import strategy_card as training
from onelib.panels.doubleup.strategy_card import StrategyCardPanel
from tests.doubleup.setups import random_states
from tests.panels.screen import click


def filled(choose):
    return [[[choose(table)] * 4 for labels in table.rows.values() for _ in labels] for table in TABLES]


def test_the_card_has_a_legal_play_under_any_rules_and_knows_what_rule_it_leaves():
    for state in random_states(range(120)):
        view = state.view()
        after = state.play(move := card(view, Rng(0)))
        if (
            move.cards
            and not (move.kind == "sum" and state.rules.target)
            and not (state.stack and not move.cards[0].symbol)
        ):
            assert strategy_card._value_after(view, move) == after.rule.value


@pytest.mark.parametrize(
    ("hand", "rule", "expected"),
    [
        ("R3c G4s", "R7c", "sum"),  # going out
        ("R2s G2t B3s Y4t R9t", "R7c", "sum B3s R2s G2t"),  # the longest, on a symbol still held
        ("R9t R4s B1", "R7c", "color R4s"),  # the lowest rule
        ("G9t B1", "R7c", "tens B1"),
    ],
)
def test_the_plain_play_is_as_the_card_words_it(monkeypatch, hand, rule, expected):
    monkeypatch.setattr(strategy_card, "shipped", lambda: {SIDES[0]: filled(lambda table: next(iter(table.options)))})
    assert str(card(seen(hand, rule, [4]), Rng(0))).startswith(expected)


def asked(hand, rule="R7c", others=(1,), stack=0):
    return seen(hand, rule, others, stack)._replace(victim=1)


@pytest.mark.parametrize(
    ("view", "place", "advice", "expected"),
    [
        (seen("R3c G8c B9c Y2t", "P5c", [2], 1), (0, 2, 1), "lay 1", "symbol B9c"),
        (seen("G8c B9c Y2t", "P5c", [7, 1], 3), (0, 1, 3), "lay all", "symbol G8c B9c"),
        (seen("R3c G8c B9c Y1", "P5c", [1]), (1, 2, 0), "all but 1", "symbol G8c B9c"),
        (seen("P9t G8c", "P5c", [3]), (1, 3, 2), "lay 1", "symbol G8c"),
        (seen("R3c G2s B9c Y8t", "P5c", [4]), (1, 7, 3), "lay 1", "symbol B9c"),
        (seen("G9t G8t W", "P5c", [4]), (2, 0, 3), "spend", "wild W=G1"),
        (seen("P9t G3t G2s B8s W", "P7c", [2]), (2, 3, 1), "spend", "sum G2s G3t W=B2"),
        (asked("G9t G8t W", others=(1, 4)), (3, 0, 1), "throw", "double-up W=G1"),
        (asked("G3t W"), (3, 1, 0), "throw", "double-up W=G1"),
        (asked("G9c G8t G7t W", stack=1), (3, 2, 2), "throw", "double-up W=G1"),
        (asked("G9c G8t G7t G6t W"), (3, 3, 3), "throw", "double-up W=G1"),
    ],
)
def test_the_bot_reads_the_cell_that_a_person_would(monkeypatch, view, place, advice, expected):
    cells, (table, row, column) = filled(lambda table: next(iter(table.options))), place
    monkeypatch.setattr(strategy_card, "shipped", lambda: {SIDES[len(view.counts) > 2]: cells})
    untold = card(view, Rng(0))
    cells[table][row][column] = advice
    assert str(card(view, Rng(0))) == expected != str(untold)


def test_the_card_beats_greedy():
    assert studies.challenge("card", "greedy", 400, players=2, seed=1).win_rate.low > 0.55


def test_a_card_derived_from_a_coach_who_only_sheds_cards_sheds_cards(monkeypatch):
    def shedding(view, moves):
        moves = sorted([*moves, doubleup.bots.greedy(view, Rng(0))], key=lambda move: -len(move.cards))
        return {move: len(move.cards) / 20 for move in moves}

    monkeypatch.setattr(training, "chances", shedding)
    answer, start, wild, throw = json.loads(training.cards(150))[SIDES[0]]
    assert [row[0] for row in answer] == ["lay 1", "lay all", "lay all"]
    assert (start[6][3], wild[3][3], throw[3][3]) == ("no", "spend", "throw")
    with pytest.raises(ValueError, match="games must"):
        training.cards(1)


def test_the_panel_shows_every_row_of_the_side_chosen_and_prints_both():
    panel = StrategyCardPanel()
    for side in SIDES:
        click(panel, "side", side)
        rows = [", ".join(row) for cells in strategy_card.shipped()[side] for row in cells if row]
        told = [part.rpartition(": ")[2] for part in panel.markup.partition('aria-label="Double Up')[2].split(" | ")]
        assert [words for words in told if words in rows] == rows
        assert f"strategy: {side}" in panel.sheet()
    with pytest.raises(ValueError, match="players must"):
        StrategyCardPanel(1)
