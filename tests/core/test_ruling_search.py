import pytest

from onelib import doubleup, oneup
from onelib.learn.ruling_search import find_questions


@pytest.mark.parametrize(
    ("game", "typed", "wanted"),
    [
        (oneup, "Can I push his MARBLE back?", "May I push back the bearing"),
        (oneup, "jumping corners", "May I jump from corner to corner?"),
        (oneup, "who goes fir", "Who goes first?"),
        (doubleup, "joker on a stack", "Can a wild, a colour or a sum get me out of a stack?"),
        (doubleup, "1 on a 1", "I lay a 1 on a 1."),
        (doubleup, "forgot to say 1 up", "What if I forget"),
        (doubleup, "deck ran out", "The deck has run out."),
        (doubleup, "same color sums", "Must the cards of a sum share a colour?"),
    ],
)
def test_everyday_words_find_the_question(game, typed, wanted):
    found = find_questions(game.RULINGS.values(), typed)
    assert any(question.text.startswith(wanted) for _, question in found[:4])


@pytest.mark.parametrize("game", [oneup, doubleup])
def test_every_question_is_found_by_its_own_words_and_by_its_ruling(game):
    rulings = game.RULINGS.values()
    for ruling in rulings:
        assert tuple(question for _, question in find_questions(rulings, ruling.id.lower())) == ruling.questions
        for question in ruling.questions:
            assert (ruling, question) in find_questions(rulings, question.text)[:3]


@pytest.mark.parametrize("typed", ["", "  ", "the", "xylophone", "(["])
def test_nothing_is_found_for_no_real_word(typed):
    assert find_questions(oneup.RULINGS.values(), typed) == []


@pytest.mark.parametrize(
    ("game", "typed", "wanted"),
    [
        (doubleup, "1 on a 1", "I lay a 1 on a 1."),
        (doubleup, "who starts", "Who goes first"),
        (doubleup, "clockwise", "Who goes first"),
        (doubleup, "tie", "Can the game end in a tie?"),
        (doubleup, "stalemate", "Can the game end in a tie?"),
        (doubleup, "how many moves", "How many moves"),
        (doubleup, "how many cards do we deal", "How many cards are dealt?"),
        (doubleup, "I can’t play", "I can't play."),
        (doubleup, "cannot play", "I can't play."),
        (doubleup, "play after picking up a stack", "Do I get to play after drawing a stack?"),
        (doubleup, "plus", "Must the cards of a sum"),
        (oneup, "who starts", "Who goes first?"),
        (oneup, "clockwise", "Which way round"),
        (oneup, "tie", "Can the game be drawn"),
        (oneup, "draw", "Can the game be drawn"),
        (oneup, "how many moves", "How many moves"),
        (oneup, "cant move", "I can't move."),
    ],
)
def test_the_commonest_questions_come_first(game, typed, wanted):
    assert find_questions(game.RULINGS.values(), typed)[0][1].text.startswith(wanted)


def test_a_word_of_a_rulings_own_text_finds_its_questions():
    assert {ruling.id for ruling, _ in find_questions(doubleup.RULINGS.values(), "triangle")} == {"D1"}


@pytest.mark.parametrize(
    ("typed", "ruling"),
    [
        ("Can I move backwards", "U5"),
        ("can I go backward?", "U5"),
        ("Can I move back", "U5"),
        ("can I undo a move", "U5"),
        ("may a marble return to where it was", "U5"),
        ("Can I move sideways", "U4"),
        ("Can I move diagonally", "U4"),
        ("can I move my rival's ball", "U4"),
        ("can I skip my turn", "U6"),
        ("can I teleport", "U9"),
    ],
)
def test_a_whole_question_finds_its_ruling_first(typed, ruling):
    assert find_questions(oneup.RULINGS.values(), typed)[0][0].id == ruling
