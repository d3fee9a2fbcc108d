import re
from dataclasses import replace

import pytest

from onelib import Match, Rng, doubleup, records
from onelib.doubleup import Rules, position
from onelib.doubleup.engine.legend import legend_for
from onelib.widgets import DoubleUpGame
from tests.panels.screen import Screen, click, lay, let_bots_play

DECK = "Y2t Y3t Y4t Y5t"
LEGEND = legend_for(["pink", "light-blue", "mauve", "teal", "red", "ochre"], ["star", "anchor", "acorn", "moon"])
OWN_DECK = [LEGEND.card(c, n, s) for c in LEGEND.colors for n in (2, 3, 5) for s in ("star", "anchor", "acorn", "moon")]


def passer(view):
    return "pass" if view.victim is not None else next(view.legal_moves())


def pick(game, *cards):
    for card in cards:
        click(game, "table.card", Screen(game).hand.index(card))


def sent(game):
    """All that reaches the browser."""
    return game.markup, game.announcement, game.picture()


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (["you", "greedy"], Rules()),
        (["Al", "greedy", "Bo", "random"], Rules(hand_size=3)),
        (["Al", "Bo"], Rules(target=20, two_digit="sum", may_pass=True, stacking=False)),
        (["you", *["greedy"] * 11], Rules(after_double_up="victim", hand_size=3)),
        (["you", "greedy"], Rules(deck=[*OWN_DECK, "W", "W-even"])),
    ],
)
def test_a_game_can_be_played_to_its_end_by_clicks(seats, rules):
    game, rng = DoubleUpGame(doubleup.deal(len(seats), 3, rules), seats=seats), Rng(0)
    for _ in range(300):
        let_bots_play(game)
        if game.state.is_over:
            break
        if Screen(game).controls("uncover"):
            click(game, "uncover")
        has_no_wild = "You hold no wild" in Screen(game).text
        lay(game, "pass" if has_no_wild else str(doubleup.bots.greedy(game.state.view(), rng)))
    assert " won" in Screen(game).text
    assert records.loads(records.dumps(game.match)).state == game.state


def test_picks_keep_their_order_and_a_wild_completes_the_sum():
    game = DoubleUpGame(position(["R3c G2s W B9t B8t", "P9t P8t"], "R9c"))
    pick(game, "G2s", "B9t", "W", "R3c", "B9t")
    assert "2 + wild + 3" in Screen(game).text
    click(game, "table.play", "sum")
    click(game, "table.number:4", 4)
    assert str(game.state.rule) == "R3c"


def test_a_wrong_try_is_explained_and_its_cards_are_marked():
    start = position(["R3c G5s B9t", "P9t P8t"], "R7c")
    game = DoubleUpGame(start)
    click(game, "table.play", "sum")
    assert "Pick a card" in Screen(game).text
    pick(game, "R3c", "G5s")
    click(game, "table.play", "sum")
    assert "Not allowed. 3 + 5 makes 8, but the rule is 7. Ruling: Sums" in Screen(game).text
    assert game.markup.count("ol-culprit") == 2
    assert game.state == start


def test_a_flipped_wild_is_named():
    game = DoubleUpGame(position(["G5s G6s", "P9t P8t"], "B1 R7c", f"W-even {DECK}"))
    lay(game, "flip")
    click(game, "table.play", "whole")
    click(game, "table.color:-1", "red")
    click(game, "table.number:-1", 3)
    assert "only even numbers" in Screen(game).text
    lay(game, "name P4 whole")
    assert str(game.state.rule) == "W-even=P4"


def test_hidden_cards_never_change_what_is_sent():
    state = doubleup.deal(3, seed=5)
    other = replace(state, hands=(state.hands[0], state.deck[:5], state.deck[5:10]), deck=state.deck[::-1], seed=9)
    games = DoubleUpGame(state), DoubleUpGame(other)
    for game in games:
        click(game, "hint")
    assert "Your chance of winning" in Screen(games[0]).text
    assert sent(games[0]) == sent(games[1])


@pytest.mark.parametrize("pace", ["normal", "step"])
@pytest.mark.parametrize("first_seats", [["you", passer], ["you", "Bo"]], ids=["alone", "two people"])
def test_nothing_shows_which_bots_were_asked_and_passed(first_seats, pace):
    def story(spare_cards):
        hands = ["R3c B9t", "R4t R5t G2s", *(f"R6t R8t {card}" for card in spare_cards)]
        game = DoubleUpGame(position(hands, "R7c", DECK), seats=[*first_seats, passer, passer], pace=pace)
        game.press("uncover", "0")
        lay(game, "color R3c")
        steps = [("think", ""), ("uncover", "1"), ("table.play", "pass"), ("step", ""), ("undo", ""), ("redo", "")]
        steps += [("replay", "1"), ("nudge", "1"), ("replay", "0"), ("replay", "1"), ("pause", ""), ("step", "")]
        seen, passes = [sent(game)], 0
        for action, value in steps:
            game.press(action, value)
            seen.append(sent(game))
            passes = max(passes, sum(move.kind == "pass" for move in game.match.moves))
        return seen, passes

    (none_asked, no_passes), *others = (
        story(cards) for cards in (["G3s", "G4s"], ["W", "G4s"], ["G3s", "W"], ["W", "W"])
    )
    assert [no_passes, *(passes for _, passes in others)] == [0, 1, 1, 2]
    assert all(seen == none_asked for seen, _ in others)


def test_a_person_is_prompted_to_throw_and_undo_returns_to_the_prompt():
    game = DoubleUpGame(
        position(["W G2s G3s", "R3c B9t", "W P9t"], "R7c", DECK, to_move=1), seats=["you", passer, passer]
    )
    let_bots_play(game)
    assert "Double Up?" in Screen(game).text
    asked = game.state
    lay(game, "double-up W=G4")
    assert len(game.state.hands[1]) == 3
    click(game, "undo")
    assert game.state == asked
    assert "Double Up?" in Screen(game).text


def test_nobody_is_asked_to_throw_at_a_last_card_that_is_safe():
    for last, is_asked in (("B9t", True), ("R9t", False)):
        start = position([f"R3c {last}", "W P9t"], "R7c", DECK, rules=Rules(double_up="if_stuck"))
        game = DoubleUpGame(start, seats=["Al", "Bo"])
        click(game, "uncover")
        lay(game, "color R3c")
        click(game, "uncover")
        assert ("Double Up?" in Screen(game).text) == is_asked
        assert records.loads(records.dumps(game.match)).state == game.state


def test_a_bots_throw_is_told():
    game = DoubleUpGame(position(["R3c B9t", "G2s G3s", "W P9t P8t"], "R7c", DECK))
    lay(game, "color R3c")
    game.press("step")
    assert "Greedy bot 2 threw a Double Up at you" in game.announcement


def test_people_who_share_a_screen_get_a_cover():
    game = DoubleUpGame(position(["R3c B9t B8t", "P9t P8t"], "R7c"), seats=["Al", "Bo"])
    assert Screen(game).hand == []
    assert not Screen(game).controls("hint")
    click(game, "uncover")
    lay(game, "color R3c")
    assert "Hand the screen to Bo" in Screen(game).text
    assert not any(words in part for part in sent(game) for words in ("blue", "BLUE", "purple", "PURPLE"))
    click(game, "uncover")
    assert Screen(game).hand == ["P8t", "P9t"]
    click(game, "undo")
    assert Screen(game).hand == []


def test_people_who_share_a_screen_are_all_asked_wild_or_not():
    def seen_by_all(card):
        game = DoubleUpGame(position(["R3c B9t", f"P9t {card}", "G2s G3s"], "R7c", DECK), seats=["Al", "Bo", "Cy"])
        click(game, "uncover")
        lay(game, "color R3c")
        covers = []
        for _ in ("Bo", "Cy"):
            covers.append(sent(game))
            click(game, "uncover")
            lay(game, "pass")
        assert (game.state.to_move, game.state.victim) == (1, None)
        return [*covers, sent(game)]

    assert seen_by_all("W") == seen_by_all("P8t")


def test_a_copied_record_is_on_screen_only_while_the_hands_are():
    game, copied = DoubleUpGame(position(["R3c B9t B8t", "P9t P8t"], "R7c")), []
    game.copy = copied.append
    click(game, "record.copy")
    assert records.loads(copied[0]).state == game.state
    assert "P9t" not in game.markup
    game.press("open_hands", "on")
    click(game, "record.copy")
    assert "onelib-record" in game.markup
    game.press("open_hands", "")
    assert "P9t" not in game.markup


def test_the_seed_is_shown_only_when_asked_for_and_only_until_the_next_move():
    def broken(view):
        raise RuntimeError

    game = DoubleUpGame(position(["R3c B9t B8t", "P9t P8t"], "R7c"), seats=["you", broken], seed=987654321)
    click(game, "show_seed")
    assert "987654321" in Screen(game).text
    lay(game, "color R3c")
    let_bots_play(game)
    assert "bot failed." in Screen(game).text and "987654321" not in game.markup + game.announcement


def test_a_shared_hand_is_covered_on_request_and_when_the_page_is_left():
    game = DoubleUpGame(seats=["Al", "Bo"], seed=4)
    covered = game.markup
    assert "data-on-hide" not in covered + DoubleUpGame().markup
    click(game, "uncover")
    click(game, "table.card", 0)
    click(game, "table.play", "sum")
    click(game, "show_seed")
    assert [control["data-on-hide"] for control in Screen(game).controls("cover")] == ["cover"]
    click(game, "cover")
    assert game.markup == covered


def test_someone_who_joins_before_play_gets_a_deal_that_nobody_has_seen():
    game = DoubleUpGame(seed=4)
    game.press("players", "3")
    game.press("seating.kind:1", "a person")
    assert not Screen(game).hand and game.state.hands != doubleup.deal(2, 4).hands
    assert "Player 3" in Screen(game).text  # the choices for the next game stay
    dealt = game.state
    game.press("seating.name:1", "Bo")
    assert game.state == dealt


def test_someone_who_joins_during_play_finds_the_hand_covered():
    game = DoubleUpGame(seed=4)
    lay(game, str(next(game.state.legal_moves())))
    let_bots_play(game)
    state = game.state
    game.press("seating.kind:1", "a person")
    assert not Screen(game).hand and game.state == state


def test_the_stored_picture_shows_no_secret_hand():
    state = doubleup.deal(2, seed=5)
    other = replace(state, hands=(state.deck[:5], state.deck[5:10]))
    assert DoubleUpGame(state).picture() == DoubleUpGame(other).picture()
    assert DoubleUpGame(state, open_hands=True).picture() != DoubleUpGame(other, open_hands=True).picture()


@pytest.mark.parametrize("options", [{"open_hands": True}, {"seats": ["greedy", "random"]}])
def test_hands_can_be_face_up(options):
    game = DoubleUpGame(Match(position(["R3c B9t B8t", "P9t P8t"], "R7c"), ["color R3c"]), **options)
    assert "purple 9 triangle" in game.markup
    assert "blue 9 triangle" in game.markup


def test_a_new_game_keeps_the_deck_and_takes_the_options():
    rules = Rules(deck=OWN_DECK)
    game = DoubleUpGame(doubleup.deal(2, rules=rules))
    game.press("players", "12")
    game.press("options.set:hand_size", "9")
    click(game, "new")
    assert "need 109 cards" in Screen(game).text
    game.press("options.set:hand_size", "4")
    game.press("seed", "7")
    click(game, "new")
    assert game.state == doubleup.deal(12, 7, replace(rules, hand_size=4))


@pytest.mark.parametrize(
    ("start", "marks"),
    [
        (doubleup.deal(2, 4), [("B2t", "2"), ("R7c", "1")]),
        (position(["R9s R9s G8t", "P9t P8t P7s"], "R2c", DECK), [("R9s", "★")]),
    ],
)
def test_hint_marks_only_the_cards_to_lay_and_numbers_them_in_order(start, marks):
    game = DoubleUpGame(start)
    click(game, "hint")
    assert re.findall(r'data-key="([^"]+)" data-mark="(.)"', game.markup) == marks


def test_a_hand_of_40_can_be_played_from_and_advised_on():
    game = DoubleUpGame(position([Rules().cards[28::2], "P9t P8t"], "B1 R9c", DECK))
    assert len(Screen(game).hand) == 40
    click(game, "hint")
    assert "ol-marked" in game.markup
    lay(game, str(next(game.state.legal_moves("sum"))))
    assert game.state.to_move == 1


@pytest.mark.parametrize("way", ["color", "number", "symbol", "sum", "tens", "wild", "flip", "rainbow"])
def test_a_refusal_never_drops_a_pick(way):
    game = DoubleUpGame(position(["Y3t G8s B4s", "P9t P8t"], "R7c"))
    pick(game, "Y3t")
    assert "Pick a raised card again to put it back." in Screen(game).text
    click(game, "table.play", way)
    pick(game, "B4s")
    assert "Picked: 3 + 4 = 7" in Screen(game).text


def test_nobody_is_called_you_on_a_shared_screen():
    game = DoubleUpGame()
    assert "Your turn" in Screen(game).text
    game.press("seating.kind:1", "a person")
    assert "Player 1 to play" in Screen(game).text


def test_paused_bots_can_be_asked_for_a_hint_which_leads_with_one_move():
    game = DoubleUpGame(position(["R3t B4s", "P9t P8t"], "G7c", DECK), seats=["greedy", "random"])
    assert not Screen(game).controls("open_hands")
    click(game, "hint")
    assert "Try: add up " in Screen(game).text
    assert "Greedy bot's chance of winning" in Screen(game).text
    game = DoubleUpGame(seats=["greedy", "random"])
    click(game, "pause")
    assert not Screen(game).controls("hint")


def test_the_expert_can_be_chosen_and_takes_a_win():
    game = DoubleUpGame(position(["R3t B4s", "P9t P8t"], "G7c", DECK), seats=["Al", "Bo"])
    assert "Bot: expert (" in Screen(game).text
    game.press("seating.kind:0", "expert")
    let_bots_play(game)
    assert "Expert bot won" in Screen(game).text


def test_a_hint_on_a_sparse_position_says_what_it_assumed():
    state = position(["B1 O5c", "B2t B10s O5t Y9s W-even"], rule="B2c")
    game, advice = DoubleUpGame(state), doubleup.advise(state.view())
    click(game, "hint")
    assert advice.note and advice.note in Screen(game).text
    assert advice.options[0].chance < 0.75 and f"{advice.options[0].chance:.0%}" in Screen(game).text


def test_the_scoring_game_is_chosen_by_name():
    game = DoubleUpGame()
    for label, target in (("Scoring game", 50), ("Plain game", None)):
        game.press("options.set:target", re.search(f'data-value="(\\w*)"[^>]*>{label}', game.markup)[1])
        assert ("Points to win" in Screen(game).text) == bool(target)
        click(game, "new")
        assert game.state.rules.target == target
