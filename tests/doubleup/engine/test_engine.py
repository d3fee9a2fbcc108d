"""A test for each ruling of Double Up, beyond the scenarios in test_cases.py."""

import pickle
from collections import Counter
from itertools import islice

import pytest

from onelib import IllegalMove, Match, NotationError
from onelib.doubleup import Move, Rules, deal, position
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.legend import DEFAULT_LEGEND, legend_for
from onelib.doubleup.engine.notation import card_words, parse_cards

OTHER = "P2c P3s P4t"
DECK = "O2t O3s O4t O5c O6s O7s O9c"


def table(hand, rule="R7c", *others, deck=DECK, stack=0, scores=None, **options):
    return position([hand, *(others or [OTHER])], rule, deck, stack, scores=scores, rules=Rules(**options))


def after(state, *moves):
    return Match(state, moves).state


def text(cards):
    return " ".join(sorted(map(str, cards)))


def test_d1_the_default_deck():
    assert len(DEFAULT_DECK) == 108
    assert Counter(card.number for card in DEFAULT_DECK) == dict.fromkeys(range(7), 12) | dict.fromkeys(range(7, 11), 6)
    assert text(card for card in DEFAULT_DECK if card.color == "orange" and card.number in (1, 2, 7)) == (
        "O1 O1 O2c O2t O7s"
    )


def test_d2_a_named_wild_is_that_card_in_the_rule_and_a_wild_again_once_it_leaves():
    state = after(table("W B2s B3s", "R7c", "G9t Y4s P5s"), "wild W=G4")
    assert {str(move) for move in state.legal_moves()} == {"color G9t", "number Y4s"}
    assert text(state.play("color G9t").discards) == "R7c W"


@pytest.mark.parametrize("players", [2, 5, 12])
def test_d3_the_deal(players):
    for seed in range(40):
        state = deal(players, seed)
        assert [len(hand) for hand in state.hands] == [5] * players
        assert (state.to_move, state.rule.tens, state.rule.units.is_wild) == (0, None, False)
    assert deal(players, 1) == deal(players, 1) != deal(players, 2)


def test_d4_values():
    assert [table("B2s", rule).rule.value for rule in ("R1", "R10c", "B1 R1", "B1 R9c")] == [1, 10, 11, 19]


def test_d5_a_card_becomes_the_rule_and_the_old_rule_is_discarded():
    state = table("B7c B2s B3s").play("number B7c")
    assert (str(state.rule), state.stack, text(state.discards)) == ("B7c", 0, "R7c")


def test_d6_a_sum_may_end_in_a_ten_and_discards_the_rest():
    state = table("G2t G10s B2s B3s", "B1 R2c").play("sum G2t G10s")
    assert (str(state.rule), text(state.discards)) == ("G10s", "B1 G2t R2c")


def test_d7_a_one_on_a_one_is_eleven_only_as_tens():
    state = table("B1 B2s B3s", "R1")
    assert (state.play("tens B1").rule.value, state.play("number B1").rule.value) == (11, 1)


def test_d8_any_of_the_symbol_cards_in_any_order():
    moves = {str(move) for move in table("G3c G3c Y8c").legal_moves("symbol")}
    assert moves == {
        *("symbol G3c", "symbol Y8c", "symbol G3c G3c", "symbol G3c Y8c", "symbol Y8c G3c"),
        *("symbol G3c G3c Y8c", "symbol G3c Y8c G3c"),
    }


def test_d9_a_wild_named_one_is_the_whole_rule():
    assert str(table("W B2s B3s").play("wild W=G1").rule) == "W=G1"


def test_d10_a_wild_in_a_rainbow_keeps_its_fixed_colour():
    assert table("O8t Y9s G4s W-blue P6s").play("rainbow").winner == 0
    assert "rainbow" not in table("O8t Y9s G4s W-red P6s").view().kinds()
    assert table("O8t Y9s G4s B8t P6s", scores=[0, 49], target=50, rainbow=True).play("rainbow").winner == 0


def test_d11_a_one_as_colour_covers_the_units_card():
    assert str(table("R1 B2s B3s", "B1 R7c").play("color R1").rule) == "B1 R1"
    assert str(table("G3c B2s B3s", "B1 R7c", stack=1, two_digit="sum").play("symbol G3c").rule) == "B1 G3c"


def test_d12_a_wild_or_a_rainbow_is_a_play():
    assert table("W-even", "R1").view().kinds() == ["wild"]
    assert table("O8t Y9s G4s B8t P6s").view().kinds() == ["rainbow"]
    assert table("O8t Y9s G4s B8t P6s", rainbow=False).view().kinds() == ["flip"]


@pytest.mark.parametrize(
    ("rule", "top", "naming", "expected"),
    [
        ("R10c", "Y1", [], "Y1"),
        ("B1 R7c", "Y1", [], "B1 Y1"),
        ("B1 R7c", "Y10s", [], "Y10s"),
        ("R7c", "W", ["name Y1"], "W=Y1 R7c"),
        ("B1 R7c", "W", ["name Y4"], "B1 W=Y4"),
        ("B1 R7c", "W", ["name Y10"], "W=Y10"),
        ("B1 R7c", "W", ["name Y1 whole"], "W=Y1"),
    ],
)
def test_d13_flips(rule, top, naming, expected):
    state = after(table("G4s", rule, deck=f"{top} {DECK}"), "flip", *naming)
    assert (str(state.rule), text(state.hands[0]), state.to_move) == (expected, "G4s O2t O3s", 1)


def test_d14_drawing_is_always_allowed_and_says_who_drew():
    state, draws = table("G3c W", stack=3).play_with_draws("draw")
    assert (str(state.rule), state.stack, state.to_move, draws) == ("R7c", 0, 1, [(0, "stack", 3)])


def test_d15_only_holders_are_asked_once_each_and_a_throw_opens_no_new_chance():
    asked = table("R2s B8t", "R7c", OTHER, "W Y2s", "W-odd Y3t").play("color R2s")
    assert (asked.to_move, asked.play("pass").to_move, after(asked, "pass", "pass").to_move) == (2, 3, 1)
    thrown = asked.play("double-up W=G4")
    assert (len(thrown.hands[2]), thrown.victim, thrown.to_move) == (1, None, 3)


def test_d15_a_thrower_can_go_out_or_when_scoring_is_refilled():
    state = after(table("R2s B8t", "R7c", "W"), "color R2s", "double-up W=G4")
    assert (state.winner, text(state.hands[0])) == (1, "B8t O2t O3s")
    state = after(table("R2s B8t", "R7c", "W", target=50), "color R2s", "double-up W=G4")
    assert [text(hand) for hand in state.hands] == ["B8t O2t O3s", "O4t O5c O6s O7s O9c"]


@pytest.mark.parametrize(
    ("hand", "move", "options", "is_open"),
    [
        ("R2s B8t", "color R2s", {}, True),
        ("R2s B7c", "color R2s", {}, True),  # it fitted the old rule, but not the new one
        *((f"R2s {last}", "color R2s", {}, False) for last in ("R8t", "B2t", "B8s", "B1", "W-even")),
        ("R10t B1", "color R10t", {}, True),
        ("G3c G8t", "symbol G3c", {}, False),  # although it could not answer the stack
        ("B1 R8t", "tens B1", {}, False),
        ("B1 R8t", "tens B1", {"two_digit": "sum"}, True),
        ("R2s B8t", "color R2s", {"may_pass": True}, True),  # a flip is no play
    ],
)
def test_d15_if_stuck_shields_a_last_card_that_could_be_played(hand, move, options, is_open):
    usual, other = (table(hand, "R7c", "W P3s", double_up=way, **options).play(move) for way in ("always", "if_stuck"))
    assert (usual.victim, other.victim, other.to_move) == (0, 0 if is_open else None, 1)
    if not is_open:
        with pytest.raises(IllegalMove, match="one card that could not be played"):
            other.play("double-up W=G1")


def test_d16_a_wild_thrown_on_a_stacked_ten_is_discarded():
    state = after(table("G10c B8t", "R7c", "W Y2s Y3s"), "symbol G10c", "double-up W=G1")
    assert (str(state.rule), state.stack, text(state.discards)) == ("G10c", 1, "R7c W")


def test_d17_with_two_players_the_victim_plays_again():
    assert after(table("R2s B8t", "R7c", "W Y2s"), "color R2s", "double-up W=G4").to_move == 0


def test_d18_going_out_ends_the_game():
    state = table("R2s").play("color R2s")
    assert (state.winner, state.is_over, list(state.legal_moves())) == (0, True, [])


def test_d19_a_refilled_hand_is_safe_and_the_rule_stays_if_only_wilds_turn_up():
    assert table("R2s", "R7c", "W Y2s", target=50, hand_size=1).play("color R2s").victim is None
    state = table("W W B2s B3s", deck="W-odd", target=50).play("sum W=R3 W=R4")
    assert (str(state.rule), state.scores, text(state.discards)) == ("R7c", (7, 0), "W W W-odd")


def test_d20_score_piles_are_shuffled_when_there_are_no_discards_and_the_points_stay():
    state = table("G3t B4s B9s Y9s", deck="", target=50).play("sum G3t B4s")
    assert (text([*state.rule.cards, *state.deck]), state.scores, state.scored) == ("B4s G3t", (7, 0), ())


def test_d20_a_move_between_empty_flips_starts_the_count_again():
    state = after(table("G4s", "R7c", "R2t B9t B8t", deck=""), "flip", "color R2t")
    assert (state.empty_flips, state.is_over) == (0, False)


@pytest.mark.parametrize(
    ("state", "move", "ruling", "words", "culprits"),
    [
        (table("G3t G5s"), "sum G3t G5s", "D6", "3 + 5 makes 8, but the rule is 7.", "G3t G5s"),
        (table("W-red R6c"), "sum W-red=G1 R6c", "D2", "always red", "W-red"),
        (table("W-even"), "wild W-even=G3", "D2", "even", "W-even"),
        (table("W"), "wild W=G11", "D2", "1 to 10", "W"),
        (table("W"), "wild W", "D2", "needs a colour and a number", "W"),
        (table("W"), "color W=R3", "D2", "never matches", "W"),
        (table("G3t"), "color R3t", "D5", "do not hold R3t", "R3t"),
        (table("G3t"), "sum G3t G3t", "D6", "only 1", "G3t"),
        (table("R3t R4t"), "color R3t R4t", "D5", "one card", "R3t R4t"),
        (table("B1", "R10c"), "tens B1", "D4", "three digits", "B1"),
        (table("G3t Y8c"), "symbol G3t Y8c", "D8", "triangle", "G3t"),
        (table("R2s"), "flip", "D12", "you can match the colour with red 2 square", "R2s"),
        (table("G4s", deck="W").play("flip"), "name G4 whole", "D13", "two-digit", "W"),
        (table("R2s"), "draw", "D14", "no stack", ""),
        (table("W"), "double-up W=G4", "D15", "Nobody", ""),
        (table("O8t O9s G4s B8t P6s"), "rainbow", "D10", "orange", "O8t O9s"),
        (table("R2s").play("color R2s"), "flip", "D18", "over", ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_ruling_reason_and_cause(state, move, ruling, words, culprits):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    assert (caught.value.ruling, text(caught.value.culprits)) == (ruling, culprits)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("COLOUR r3C", "color R3c"),
        ("sum r3c + g4s", "sum R3c G4s"),
        (" Sum: r3c,g4s\n", "sum R3c G4s"),
        ("sum R 3 c and G 4 s", "sum R3c G4s"),
        ("sum w=p1 r3c w–odd = g3", "sum R3c W=R1 W-odd=G3"),
        ("sum w=3 g4s", "sum W=R3 G4s"),
        ("wild w odd=g3", "wild W-odd=G3"),
        ("wild w red=r4", "wild W-red=R4"),
        ("sumr3cg4s", "sum R3c G4s"),
        ("Sum red 3 and G4", "sum R3c G4s"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, standard):
    state = table("R3c G4s W W-odd W-red B9t")
    assert str(state.check(typed)) == standard
    assert state.play(typed) == state.play(standard)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("R3c", "what kind of move"),
        ("color", "needs the card"),
        ("colour Red 4", r"^'Red 4' needs its symbol: triangle \(t\), circle"),
        ("colour blue 2", r"^'blue 2' needs its symbol: circle \(c\) or triangle \(t\)\.$"),
        ("sum R3c, Green 11 square + W=4", "no card 'Green 11 square':"),
        ("sum R3c Blu 4", "Cannot read 'Blu' as"),
        ("color X3c", "no colour"),
        ("color R11c", "1 to 10"),
        ("wild W=4", "a colour and a number"),
        ("flip R3c", "alone"),
        ("name", "colour and number"),
        (None, "text"),
        (Move("jump"), "what kind of move"),
    ],
)
def test_unreadable_moves_name_the_cause(typed, words):
    with pytest.raises(NotationError, match=words):
        table("R3c B2c B2t W").play(typed)


@pytest.mark.parametrize(
    "options",
    [
        *({"hand_size": 0}, {"rainbow": 1}, {"two_digit": "both"}, {"stuck_draw": 0}, {"may_pass": "yes"}),
        *({"stacking": None}, {"double_up_draw": -1}, {"after_double_up": "me"}, {"target": 0}),
        *({"deck": []}, {"deck": ["W", "W"]}, {"deck": ["R1", "W=G4"]}, {"deck": ["R1"] * 2001}, {"deck": 108}),
    ],
    ids=lambda options: next(iter(options)),
)
def test_impossible_options_are_refused_by_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules(**options)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"hands": ["R2s"]}, "hands"),
        ({"hands": ["R2s", ""]}, r"hands\[1\] is empty"),
        ({"hands": ["W=G4", "R2s"]}, "named only"),
        ({"rule": "W"}, "needs a colour"),
        ({"rule": "W-odd=G4"}, "cannot take"),
        ({"rule": "B1 R10c"}, "impossible"),
        ({"rule": "B2s R7c"}, "impossible"),
        ({"rule": "R1", "stack": 1}, "no symbol"),
        ({"stack": -1}, "stack"),
        ({"to_move": 2}, "to_move"),
        ({"scores": [0]}, "scores"),
        ({"scores": [50, 0], "rules": Rules(target=50)}, r"scores\[0\]"),
        ({"seed": "abc"}, "seed"),
    ],
)
def test_impossible_positions_are_refused_by_name(arguments, words):
    with pytest.raises(ValueError, match=words):
        position(**{"hands": ["R2s", OTHER], "rule": "R7c"} | arguments)


@pytest.mark.parametrize(
    ("players", "hand_size", "words"), [(1, 5, "players"), (13, 5, "players"), (12, 9, "109 cards")]
)
def test_impossible_deals_are_refused_by_name(players, hand_size, words):
    with pytest.raises(ValueError, match=words):
        deal(players, rules=Rules(hand_size=hand_size))


def test_a_hand_with_millions_of_moves_is_checked_and_listed_lazily():
    state = position([DEFAULT_DECK[2:], "R2s"], "B1 R9c")
    assert len(list(islice(state.legal_moves("sum"), 100))) == 100
    assert state.play("sum W=R9 W=G10").rule.value == 10


@pytest.mark.parametrize(
    ("state", "move", "is_ours"),
    [
        (table("R3t G7s"), "flip", True),
        (table("R3t G7s"), "color G7s", False),
        (table("R3t G7s", "B1 R7c"), "color G7s", True),
        (table("R3t G7s", "B1 R7c"), "number G7s", True),
        (table("R3t G7s", "B1 R7c"), "sum R3t G7s", False),
        (table("R3t G7s", stack=1), "color R3t", True),
        (table("R3t G7s", stack=1), "symbol R3t", False),
        (table("R3t G7s", target=50), "rainbow", True),
        (table("R3t G7s", rainbow=False), "rainbow", False),
        (table("W G7s", "R7c", "P2c"), "double-up W=G4", True),
        (table("W G7s"), "double-up W=G4", False),
    ],
)
def test_a_refusal_says_whether_it_rests_on_our_reading(state, move, is_ours):
    with pytest.raises(IllegalMove) as refused:
        state.play(move)
    assert pickle.loads(pickle.dumps(refused.value)).is_our_reading is is_ours


@pytest.mark.parametrize("divider", [" ", ", "])
@pytest.mark.parametrize(
    "legend", [DEFAULT_LEGEND, legend_for(["blue", "light-blue", "white", "grün"], ["white", "half-moon"])]
)
def test_cards_are_read_as_they_are_said(legend, divider):
    cards = []
    for color in legend.colors:
        cards += [legend.card(color, 1), *(legend.card(color, n, sign) for n in (2, 10) for sign in legend.symbols)]
        cards += parse_cards(f"W-{color} W W-odd=B3", legend)
    said = divider.join(map(card_words, cards))
    assert parse_cards(said, legend) == parse_cards(said.replace("-", " ").title(), legend) == tuple(cards)
