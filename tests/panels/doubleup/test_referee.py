import pytest
from hypothesis import given, settings

from onelib import doubleup, oneup
from onelib.widgets import DoubleUpReferee
from tests.doubleup.random_play import any_match
from tests.panels.fields import enter
from tests.panels.screen import Screen, click


def referee_with(**fields):
    referee = DoubleUpReferee()
    for key, typed in fields.items():
        enter(referee, "setup.set:" + {"first": "hands[0]", "second": "hands[1]"}.get(key, key), typed)
    return referee


def attempt(referee, move):
    click(referee, "page", "try")
    enter(referee, "typed", move)
    click(referee, "try")
    return referee.verdict


def test_a_position_by_clicks_alone():
    referee = DoubleUpReferee()
    click(referee, "setup.open:rule")
    click(referee, "setup.add:rule", "W=R4")
    click(referee, "setup.color", "blue")
    click(referee, "setup.add:rule", "B1")
    click(referee, "setup.clear:hands[0]")
    click(referee, "setup.open:hands[0]")
    for card in ("B9t", "B2c", "W-blue", "B5s"):
        click(referee, "setup.add:hands[0]", card)
    click(referee, "setup.remove:hands[0]", 1)
    click(referee, "setup.open:hands[0]")
    assert not Screen(referee).controls("setup.color")
    click(referee, "setup.clear:hands[1]")
    assert "Player 2's hand is empty" in Screen(referee).text
    click(referee, "setup.fill:hands[1]")
    click(referee, "page", "try")
    assert (str(referee.state.rule), Screen(referee).hand) == ("B1 W=R4", ["B5s", "B9t", "W-blue"])

    click(referee, "table.card", 0)
    click(referee, "table.play", "number")
    assert "Not allowed, by our reading." in Screen(referee).text and "ruling D11" in Screen(referee).text
    assert referee.markup.count("ol-culprit") == 1
    for place in (0, 0, 1):  # put the refused card back, then pick both
        click(referee, "table.card", place)
    click(referee, "table.play", "sum")
    assert "The rule is now blue 9 triangle." in Screen(referee).text


def test_a_card_that_cannot_join_the_rule_replaces_it():
    referee = referee_with(rule="B1")
    click(referee, "setup.open:rule")
    rules = []
    for card in ("R1", "R5c", "R1", "R10t", "R1"):
        click(referee, "setup.add:rule", card)
        rules.append(referee.setup.build().rule.value)
    assert rules == [11, 5, 15, 10, 1]


def test_players_turn_stack_and_scores():
    referee = referee_with(first="b3t, g4s")
    enter(referee, "setup.players", "12")
    enter(referee, "setup.set:to_move", "11")
    click(referee, "setup.step:stack", 1)
    assert not Screen(referee).controls("setup.set:scores[0]")
    enter(referee, "options.set:target", "50")
    enter(referee, "setup.set:scores[0]", "45")
    state = referee.setup.build()
    assert (state.players, state.to_move, state.stack, state.scores[0]) == (12, 11, 1, 45)
    assert sum(map(len, state.hands)) + len(state.deck) + 1 == len(state.rules.deck)

    enter(referee, "setup.players", "2")
    click(referee, "setup.step:stack", -1)
    assert "Player 1 has reached 50 points, and wins." in attempt(referee, "sum b3t+g4s")
    click(referee, "plays")
    assert "Nothing: the game is over." in Screen(referee).text


def test_a_double_up_is_reached_by_choosing_it_or_by_playing_to_it():
    chosen = referee_with(first="B2t", second="W-even G1", rule="G3c", stack="1")
    enter(chosen, "setup.moment", "victim 0")
    played = referee_with(first="B2t G3c", second="W-even G1")
    assert "Player 2 holds a wild" in attempt(played, "symbol G3c")
    for referee in (chosen, played):
        assert "must be named 1" in attempt(referee, "double up W-even=G4")
        assert "The stack of 1 stands." in attempt(referee, "double up W-even=G1")


def test_a_flipped_wild_is_reached_by_choosing_it_or_by_flipping_it():
    chosen = referee_with(first="G2t", rule="B1 R7c")
    enter(chosen, "setup.moment", "flipped W-odd")
    played = referee_with(first="G2t", rule="B1 R7c", deck="W-odd")
    assert "must name it" in attempt(played, "flip")
    assert "came from a shuffle" not in Screen(played).text
    for referee in (chosen, played):
        assert "only odd numbers" in attempt(referee, "name G4")
        assert "The rule is now odd wild as green 5." in attempt(referee, "name G5 whole")


def test_a_flip_of_an_unlisted_card_says_so():
    referee = referee_with(first="G2t")
    attempt(referee, "flip")
    assert "came from a shuffle" in Screen(referee).text


def test_a_deck_that_runs_out():
    referee = referee_with(first="G2t", rest="", empty_flips="1")
    assert "a tie" in attempt(referee, "flip")
    click(referee, "page", "setup")
    enter(referee, "setup.set:discards", "Y9s")
    assert "shuffled into a new one" in attempt(referee, "flip")


@pytest.mark.parametrize(
    ("rules", "stack", "move", "option", "value"),
    [
        ({}, 0, "flip", "may_pass", True),
        ({"stacking": False}, 2, "symbol O2c", "stacking", True),
        ({"target": 50}, 0, "rainbow", "rainbow", True),
    ],
)
def test_playing_it_the_other_way(rules, stack, move, option, value):
    start = doubleup.position(["O2c Y2t G2t B2t P2t", "R1"], "R7c", stack=stack, rules=doubleup.Rules(**rules))
    referee = DoubleUpReferee(start, move=move)
    assert len(Screen(referee).controls("allow")) == 1
    click(referee, "allow", option)
    assert referee.verdict.startswith("Allowed.")
    assert getattr(referee.state.rules, option) is value


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"first": "R3c <b>"}, "Player 1's hand: Cannot read '<b>' as a card."),
        ({"second": "R3"}, "Player 2's hand: 'R3' needs its symbol"),
        ({"deck": "W=G4"}, "The top of the deck holds W=G4, but a wild is named only when it is laid."),
        ({"rule": ""}, "The rule is missing"),
        ({"rule": "W"}, "a wild there needs a colour and a number"),
        ({"rule": "B1 R10c"}, "The rule B1 R10c is impossible"),
        ({"rule": "B1", "stack": "2"}, "The stack is 2, but the rule B1 has no symbol"),
        ({"stack": "9" * 20}, "The stack must be a whole number, not"),
        ({"stack": "-1"}, "The stack must be a whole number, not '-1'."),
        ({"first": "R1 " * 2001}, "the limit is 2,000"),
    ],
)
def test_an_impossible_position_is_explained_and_nothing_typed_is_lost(fields, message):
    referee = referee_with(**fields)
    click(referee, "page", "try")
    screen = Screen(referee)
    assert message in screen.text
    assert set(fields.values()) <= {element.get("value") for element in screen.elements}
    assert "<b>" not in referee.markup


@pytest.mark.parametrize(
    ("moment", "message"), [("victim 0", "must hold one card"), ("flipped W", "Nobody flips while a stack")]
)
def test_an_impossible_moment_is_explained(moment, message):
    referee = referee_with(stack="1")
    enter(referee, "setup.moment", moment)
    assert message in Screen(referee).text


def test_clicks_keep_a_half_typed_card():
    referee = referee_with(first="R3c G")
    assert not Screen(referee).controls("setup.remove:hands[0]")
    click(referee, "setup.open:hands[0]")
    click(referee, "setup.add:hands[0]", "R1")
    assert Screen(referee).controls("setup.set:hands[0]")[0]["value"] == "R3c G R1"


@settings(max_examples=25)
@given(any_match())
def test_the_form_can_hold_any_position(match):
    state = match.state if match.state.winner is None else match.undo()
    referee = DoubleUpReferee(state)
    assert "Double Up table" in referee.picture()
    click(referee, "page", "setup")
    assert referee.setup.build() == state


def test_wrong_starts_are_refused():
    with pytest.raises(ValueError, match="start must be a Double Up position"):
        DoubleUpReferee(oneup.start())
    with pytest.raises(ValueError, match="already won"):
        DoubleUpReferee(doubleup.position(["R1", "B1"], "R7c").play("color R1"))


def test_cards_are_typed_in_words_and_an_ordinary_turn_does_not_cite_the_deal():
    referee = referee_with(rule="Red 7 circle", first="red 3 circle, green 4 square, blue 1, even wild, blue 9 circle")
    assert "R7c is red 7 circle" in Screen(referee).text
    assert attempt(referee, "sum red 3 circle + even wild as green 4").endswith("Player 2 plays next.")
    assert "R7c is red 7 circle" in Screen(referee).text
    assert "D3" not in Screen(referee).text


def test_the_usual_rules_come_back_but_the_scoring_game_stays():
    rules = doubleup.Rules(target=50, may_pass=True)
    referee = DoubleUpReferee(doubleup.position(["R3c G4s", "P9t P8t"], "R7c", rules=rules))
    assert "Who may flip: anyone." in Screen(referee).text
    click(referee, "usual")
    assert referee.state.rules == doubleup.Rules(target=50)


def test_a_last_card_that_could_be_played_is_safe_under_the_other_reading():
    referee = referee_with(first="R2s B2t", second="W P3s")
    enter(referee, "options.set:double_up", "if_stuck")
    attempt(referee, "color R2s")
    assert "it could be played on this rule, so in this game nobody may throw a wild" in Screen(referee).text
    referee = referee_with(first="B7t", second="W P3s")
    enter(referee, "options.set:double_up", "if_stuck")
    enter(referee, "setup.moment", "victim 0")
    assert "The last card, B7t, could be played" in Screen(referee).text


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("green 7", "Allowed."),
        ("Red 3 and green 4", "Allowed."),
        ("red 3", "'red 3' can be played in more than one way. Begin with colour or symbol."),
        ("Green 4", "'Green 4' cannot be played in any way. That card is green, but the rule is red."),
        ("colour red 3", "Allowed."),
        ("red 9", "'red 9' needs its symbol"),
        ("flip", "Not allowed"),
    ],
)
def test_cards_are_typed_as_a_player_says_them(typed, words):
    referee = DoubleUpReferee(doubleup.position(["R3c G4s G7t", "P9c P2s"], "R7c"))
    enter(referee, "typed", typed)
    click(referee, "try", "")
    assert referee.verdict.startswith(words)
