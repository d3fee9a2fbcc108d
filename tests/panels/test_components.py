import pytest

from onelib import doubleup
from onelib.doubleup.decks import deck_csv
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.widgets import DoubleUpReferee, OneUpReferee, OwnComponents
from tests.doubleup.random_play import OWN_DECK, deck_from_bytes
from tests.oneup.random_play import NOTCHED
from tests.panels.fields import enter
from tests.panels.screen import Screen, click

OWN_CSV = deck_csv(OWN_DECK).encode()


def test_a_board_is_picked_drawn_or_uploaded():
    box = OwnComponents()
    assert "Our inferred board has 20 holes" in Screen(box).text
    click(box, "oneup.draw", "4x4-outside")
    assert "access squares a1, a6, f1 and f6, and 10 lines" in Screen(box).text
    enter(box, "oneup.drawing", NOTCHED.replace("/", "\n"))
    click(box, "oneup.draw", "")
    assert box.board == NOTCHED
    enter(box, "oneup.board_file", "*...*\r\n.....\r\n.....\r\n.....\r\n*...*".encode("utf-16"))
    assert box.board == "5x5"
    assert "25 holes" in box.announcement


def test_a_bad_board_keeps_the_last_one_and_the_drawing():
    box = OwnComponents(board="5x5")
    enter(box, "oneup.drawing", "*..<*/.....")
    click(box, "oneup.draw", "")
    assert "Row 1 of the board has '<'" in Screen(box).text
    enter(box, "oneup.board_file", b"." * 10_001)
    assert "over the limit" in Screen(box).text
    assert "*..<*/....." in Screen(box).text
    assert box.board == "5x5"


def test_the_template_is_the_deck_in_use(monkeypatch):
    box, saved = OwnComponents(deck=OWN_DECK), {}
    monkeypatch.setattr(box, "download", saved.__setitem__)
    click(box, "doubleup.template")
    assert deck_from_bytes(saved["deck.csv"].encode()) == OWN_DECK
    click(box, "doubleup.workbook")
    assert deck_from_bytes(saved["deck.xlsx"]) == OWN_DECK


@pytest.mark.parametrize("name", ["deck.csv", "deck.xlsx"])
def test_an_uploaded_deck_is_previewed_with_its_letters(name, tmp_path):
    box = OwnComponents()
    doubleup.write_deck(tmp_path / name, OWN_DECK)
    enter(box, "doubleup.deck_file", (tmp_path / name).read_bytes())
    assert box.deck == OWN_DECK
    for words in ("Your deck has 108 cards, with 12 wilds and 4 symbols", "L light-blue", "I pink", "a star"):
        assert words in Screen(box).text
    assert "I pink" in box.picture()
    click(box, "doubleup.our_deck")
    assert box.deck == DEFAULT_DECK


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OWN_CSV.replace(b"red,2,", b"red,<b>,", 1), "Row 3: the number '<b>'"),
        (b"", "Not used."),
        (b"PK\3\4", "Not used."),
    ],
)
def test_a_bad_deck_keeps_the_last_one(content, message):
    box = OwnComponents(deck=OWN_DECK)
    enter(box, "doubleup.deck_file", content)
    assert message in Screen(box).text
    assert box.deck == OWN_DECK


@pytest.mark.parametrize("made_first", [True, False])
def test_the_referees_take_them_up(made_first):
    box = OwnComponents()
    referees = [OneUpReferee(components=box), DoubleUpReferee(components=box)]
    enter(box, "oneup.board_file", NOTCHED.encode())
    enter(box, "doubleup.deck_file", OWN_CSV)
    board, table = referees if made_first else (OneUpReferee(components=box), DoubleUpReferee(components=box))
    enter(board, "setup.set:placing", "on")
    enter(table, "setup.set:hands[0]", "I5a L2t")
    enter(table, "setup.set:rule", "R5a")
    for referee in (board, table):
        click(referee, "page", "try")
    assert board.state.rules.board == NOTCHED
    click(table, "plays")
    click(table, "try", "symbol I5a")
    assert "pink 5 star" in table.verdict


def test_new_components_lose_nothing_that_was_entered():
    box = OwnComponents()
    board, table = OneUpReferee(components=box), DoubleUpReferee(components=box)
    enter(board, "options.set:board", "6x6")
    enter(table, "setup.set:hands[0]", "P3c")
    enter(table, "options.set:target", "30")
    enter(box, "doubleup.deck_file", OWN_CSV)
    assert board.options.value("board") == "6x6"
    assert "'p' stands for no colour" in Screen(table).text
    click(box, "doubleup.our_deck")
    assert (str(table.setup.build().hands[0][0]), table.setup.build().rules.target) == ("P3c", 30)


def test_the_message_says_what_uses_a_new_board_and_what_does_not_yet():
    box = OwnComponents()
    OneUpReferee(components=box)
    click(box, "oneup.draw", "5x5")
    assert "ONE UP referee above now uses this board. For the games below, click" in Screen(box).text


def test_a_deck_too_small_to_deal_is_flagged_before_anything_uses_it():
    box, six = OwnComponents(), ["R1", "O1", "Y1", "G1", "B1", "P1"]
    enter(box, "doubleup.deck_file", deck_csv(six).encode())
    assert "too small to deal: it has 6 cards, but two hands of 5 and the first rule need 11" in Screen(box).text
    assert box.deck == DEFAULT_DECK
    enter(box, "doubleup.deck_file", (deck_csv(six * 3) + "Total,,,19\n<b>Mine\n").encode())
    for words in ("at most 3 players", "total of 19, but the rows add up to 18", "Row 9, '<b>Mine'"):
        assert words in Screen(box).text
    assert doubleup.deal(3, rules=doubleup.Rules(deck=box.deck))
