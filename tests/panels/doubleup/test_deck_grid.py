import pytest

from onelib import doubleup
from onelib.doubleup.decks import deck_csv
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.notation import card_words
from onelib.learn import progress
from onelib.panels.components import OwnComponentsPanel
from tests.doubleup.random_play import OWN_DECK, deck_from_bytes
from tests.panels.doubleup.test_score_pad import VERSION_1
from tests.panels.fields import enter
from tests.panels.screen import Screen, click


def opened(kept):
    with progress.using(kept):
        return OwnComponentsPanel()


def tap(box, verb, value=None):
    click(box, f"doubleup.grid.{verb}", value)


def test_our_deck_is_corrected_and_then_saved_as_a_table_is():
    box = opened(kept := progress.Progress())
    tap(box, "card", "R7t")
    tap(box, "page", 6)
    tap(box, "step", -1)
    for _ in range(3):  # there are only two
        tap(box, "card", "W")
    box = opened(kept)
    assert "107 cards of the rulebook's 108. Not in use yet." in Screen(box).text and box.deck == DEFAULT_DECK
    tap(box, "use")
    wanted = doubleup.Rules(deck=[*(card for card in DEFAULT_DECK if card.text != "W"), "R7t"]).cards
    assert opened(kept).deck == wanted
    click(box, "doubleup.template")
    assert deck_from_bytes(box.outbox[-1][1][0]) == wanted

    uploaded = opened(other := progress.Progress())
    enter(uploaded, "doubleup.deck_file", deck_csv(wanted).encode())
    assert kept.get("box/own")["deck"] == other.get("box/own")["deck"]

    click(box, "doubleup.our_deck")  # no file holds a deck that was tapped in, so it waits in the grid
    tap(box := opened(kept), "use")
    assert box.deck == wanted


def test_a_deck_with_other_names_is_counted_from_zero():
    box, ours = OwnComponentsPanel(), set(doubleup.Rules().legend.colors)
    own = doubleup.Rules(deck=OWN_DECK[::5] + OWN_DECK[-3:])
    tap(box, "empty")
    for old, new in zip(sorted(ours - set(own.legend.colors)), sorted(own.legend.colors.keys() - ours), strict=True):
        enter(box, f"doubleup.grid.color:{old}", new.replace("-", " ").title())
    enter(box, "doubleup.grid.symbol:+", "star")
    pages = [*box.doubleup.grid.count.legend.colors]
    for card in own.cards:
        tap(box, "page", 6 if card.wild else pages.index(card.color))
        cells = Screen(box).controls("doubleup.grid.card")
        tap(box, "card", next(c["data-value"] for c in cells if c["aria-label"].startswith(f"{card_words(card)}:")))
    tap(box, "use")
    assert box.deck == own.cards and "at most 4 players" in Screen(box).text


@pytest.mark.parametrize(
    ("action", "typed", "words"),
    [
        ("color:red", "Blue", "'Blue' is taken"),
        ("color:red", "<b>", "'<b>' cannot be a name"),
        ("symbol:circle", "", "cannot be a name"),
        ("symbol:circle", "sqaure", "The symbol 'sqaure' looks like a slip for 'square'"),
        ("symbol:circle", "squares", "would misread"),
        ("empty", "", "No numbered cards"),
    ],
)
def test_a_count_that_makes_no_deck_is_refused(action, typed, words):
    box = OwnComponentsPanel()
    enter(box, f"doubleup.grid.{action}", typed)
    if Screen(box).controls("doubleup.grid.use"):
        tap(box, "use")
        tap(box, "undo")
        assert "108 cards of the rulebook's 108. Our guess." in Screen(box).text
    assert words in Screen(box).text and box.deck == DEFAULT_DECK


def test_a_count_of_version_1_opens_and_outlasts_an_upload_and_a_slip():
    (kept := progress.Progress()).merge(VERSION_1.read_bytes())
    tap(box := opened(kept), "use")
    assert "too small to deal" in Screen(box).text
    enter(box, "doubleup.deck_file", deck_csv(OWN_DECK).encode())
    tap(box, "drop")
    tap(box, "undo")
    cards = ", ".join(map(card_words, box.doubleup.grid.count.cards))
    assert cards == "pink 7 star, pink 7 star, red 1, red 2 triangle, pink wild"
