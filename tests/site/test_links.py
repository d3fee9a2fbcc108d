import base64
import json
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onelib import Match, doubleup, oneup, records
from onelib.site import links
from tests.doubleup import random_play as doubleup_play
from tests.oneup import random_play as oneup_play
from tests.site.tabs import Tab, ask_the_referee, game_in_hand, play_on, start_game

VERSION_1 = json.loads(Path(__file__).with_name("version-1-links.json").read_text(encoding="utf-8"))


def packed(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def followed(tab):
    """A friend's tab on this tab's link, and what it was told."""
    friend = Tab()
    return friend, friend.open(tab.ask(share=tab.address)["link"])


@pytest.mark.parametrize("address", VERSION_1, ids=lambda address: address.partition("/1.")[0])
def test_version_1_links_still_open(address):
    """This file never changes: people keep links."""
    tab = Tab()
    tab.open(address)
    assert VERSION_1[address].replace("(U", "ruling U") in tab.text


@given(st.one_of(oneup_play.any_match(), doubleup_play.any_match()))
def test_any_game_comes_back_from_its_link(match):
    again, detail = links.unpack(links.pack(match, "a move"))
    assert (again.states, detail) == (match.states, "a move")


def test_a_card_game_link_warns_at_both_ends_and_leaves_the_game_in_hand_alone():
    tab, friend = Tab(), Tab()
    start_game(tab, "doubleup", seed=1)
    play_on(tab, "doubleup", most=2)
    start_game(friend, "doubleup", seed=2)
    own = game_in_hand(friend, "doubleup").start
    shared = tab.ask(share=tab.address)
    assert "shows every hand" in shared["notice"]
    assert "shows every hand" in friend.open(shared["link"])["notice"]
    friend.tap("show_seed")
    assert "Game number: 2" not in friend.text
    friend.open("doubleup/play")
    friend.tap("show_seed")
    assert "Game number: 2" in friend.text
    assert game_in_hand(friend, "doubleup").start == own


@pytest.mark.parametrize(
    ("game", "move", "verdict"),
    [("oneup", "b2-a1", "ruling U4"), ("oneup", "b1-a1", "Allowed."), ("doubleup", "color G4s", "ruling D5")],
)
def test_a_dispute_opens_on_its_verdict(game, move, verdict):
    tab = Tab()
    assert verdict in ask_the_referee(tab, game, move)
    assert verdict in followed(tab)[0].text


@pytest.mark.parametrize("kind", ["win", "stop"])
def test_a_puzzle_opens_on_the_same_board(kind):
    tab = Tab()
    tab.open("oneup/puzzles")
    tab.fill("kind", kind)
    tab.tap("next")
    friend, _ = followed(tab)
    assert friend.text.partition("Puzzle number")[0].startswith(tab.text.partition("Puzzle number")[0].strip())
    assert friend.ask(share=friend.address)["link"] == friend.address


@pytest.mark.parametrize("game", ["oneup", "doubleup"])
def test_a_ladder_puzzle_opens_on_its_rung(game):
    tab = Tab()
    tab.open(f"{game}/ladder")
    tab.fill("go", 2)
    assert "Puzzle 3 of" in followed(tab)[0].text
    tab.tap("shelf", "own")
    assert "share the game" in tab.ask(share=tab.address)["refused"]


def test_an_unfinished_set_up_has_no_link():
    tab = Tab()
    tab.open("doubleup/referee")
    tab.tap("setup.clear:rule")
    assert "no link yet" in tab.ask(share=tab.address)["refused"]


GAME = links.pack(Match(oneup.start(), ["b1"]))
RECORD = records.dumps(Match(oneup.start(), ["b1"])).encode()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (f"oneup/play/{GAME[:-9]}", "cut short"),
        ("oneup/play/1.%3Cb%3E", "damaged"),
        (f"oneup/play/2{GAME[1:]}", "version 2"),
        (f"oneup/play/1.{'A' * 16_000}", "16,000 characters"),
        (f"oneup/play/{packed(b' ' * 5_000_000)}", "100,000 bytes"),
        ("oneup/play/" + packed(b"\n" + RECORD.replace(b'"b1"', b'"a1"')), "Move 1 of the record"),
        (f"doubleup/play/{GAME}", "other game"),
        (f"oneup/puzzles/{links.pack(Match(oneup.start()), 'win')}", "no puzzle"),
        (f"oneup/learn/{GAME}", "opens no links"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_link_is_refused_with_its_cause(address, cause):
    assert cause in Tab().open(address)["refused"]


@pytest.mark.parametrize(
    "added", [").", "?utm_source=chat&utm_medium=a.b", "&fbclid=x_y", "%3Futm_source%3Dx", "_", "/"]
)
def test_a_link_survives_what_is_added_to_its_end(added):
    assert links.unpack(GAME + added)[0].moves == links.unpack(GAME)[0].moves


def test_a_link_survives_the_loss_of_its_last_dash_or_underscore():
    details = (f"{number} " + "a" * (number % 97) + "z" for number in range(1000))
    tails = {detail: links.pack(Match(oneup.start()), detail) for detail in details}
    exposed = {detail: tail for detail, tail in tails.items() if tail[-1] in "-_"}
    assert {tail[-1] for tail in exposed.values()} == {"-", "_"}
    assert [links.unpack(tail.rstrip("-_"))[1] for tail in exposed.values()] == list(exposed)


@pytest.mark.parametrize("page", ["oneup/puzzles", "oneup/ladder", "doubleup/ladder", "oneup/play", "oneup/referee"])
def test_what_a_link_shows_stays_when_the_reader_moves_in_another_tab(page):
    def move_on(tab, steps):
        tab.open(page)
        if page.endswith("play"):
            start_game(tab, "oneup")
            play_on(tab, "oneup", most=steps)
        elif page.endswith("referee"):
            ask_the_referee(tab, "oneup", ["b2-a1", "b1-a1"][steps - 1])
        elif page.endswith("ladder"):
            tab.fill("go", steps)
        else:
            for _ in range(steps):
                tab.tap("next")

    sender, other = Tab(), Tab()
    move_on(sender, 2)
    reader, _ = followed(sender)
    move_on(other, 1)
    reader.ask(changed=[(name, None, text) for name, text in other.stored.items()])
    assert reader.ask(share=reader.address)["link"] == reader.address


def test_names_and_moves_in_a_link_stay_text():
    typed = "<b>Al</b>"
    game, dispute = Match(doubleup.deal(2), seats=[typed, "greedy"]), Match(doubleup.deal(2))
    for address in (f"doubleup/play/{links.pack(game)}", f"doubleup/referee/{links.pack(dispute, typed)}"):
        tab = Tab()
        tab.open(address)
        assert "&lt;b&gt;Al" in tab.markup
        assert typed not in tab.markup
