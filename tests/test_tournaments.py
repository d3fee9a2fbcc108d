import random
import statistics
from collections import Counter

import pytest

from onelib import doubleup, oneup
from onelib.core.statistics import proportion
from onelib.tournaments import BotError, tournament


def first(view):
    return next(iter(view.legal_moves()))


@pytest.mark.parametrize("game", [oneup, doubleup])
def test_every_row_is_what_its_match_shows(game):
    result = tournament(game, ["greedy", first], 6, max_moves=120)
    for number, row in result.games.iterrows():
        match = result.match(number)
        assert match.length == row.moves
        if row.outcome == "won":
            assert result.seats(number)[match.state.winner] == row.winner
        else:
            assert not match.state.is_over
    assert result.win_rate(first) == proportion((result.games.winner == "first").sum(), 6)


def test_every_bot_has_every_seat_equally_often_and_varied_neighbours():
    result = tournament("doubleup", [first, "random", "random", "greedy"], 30, max_moves=1)
    assert result.names == ("first", "random", "random 2", "greedy")
    for seat in range(4):
        assert Counter(result.games[f"seat_{seat}"]) == dict.fromkeys(result.names, 8)
    assert result.games[result.games.seat_0 == "first"].seat_1.nunique() == 3


def test_with_more_bots_than_seats_every_pair_meets():
    result = tournament(doubleup, {"a": first, "b": "random", "c": "greedy"}, 4, players=2)
    assert Counter("".join(sorted(result.seats(game))) for game in range(12)) == {"ab": 4, "ac": 4, "bc": 4}
    assert result.standings.won.sum() == result.standings.lost.sum() == 12
    assert result.standings.win_rate.is_monotonic_decreasing


def test_unfinished_and_drawn_games_are_counted_apart():
    cut_short = tournament(oneup, ["random", "random"], 4, max_moves=3)
    assert cut_short.standings.loc["random", ["games", "won", "lost", "drawn", "unfinished"]].tolist() == [
        4,
        0,
        0,
        0,
        4,
    ]
    assert "0 tied, 4 unfinished" in repr(cut_short)
    with pytest.raises(ValueError, match="lost no game"):
        cut_short.lost_game("random")
    hopeless = doubleup.Rules(deck="R2t G3c B4s", hand_size=1)
    assert tournament(doubleup, ["random", "greedy"], 4, rules=hopeless).standings.drawn.tolist() == [4, 4]


def test_the_seed_decides_the_result():
    one, again, other = (tournament(doubleup, ["random", "greedy"], 8, seed=seed).games for seed in (5, 5, 6))
    assert one.equals(again)
    assert set(one.seed).isdisjoint(other.seed)


def test_a_loss_replays_even_if_the_bot_ignores_the_seed():
    dice = random.Random(0)

    def moody(view):
        return next(view.legal_moves(dice.choice(view.kinds())))

    result = tournament(doubleup, [moody, "greedy"], 12)
    losses = result.losses(moody)
    assert sorted(losses) == result.games.index[result.games.winner == "greedy"].tolist()
    assert all(result.seats(game)[result.match(game).state.winner] == "greedy" for game in losses)
    assert result.lost_game(moody).length == statistics.median_high(result.games.moves[losses])


def test_repeated_games_are_owned_up_to():
    assert "4 repeat an earlier game" in tournament(oneup, [first, first], 6, max_moves=12).summary
    assert "repeat" not in tournament(oneup, [first, "random"], 6, max_moves=12).summary


def test_the_seed_in_a_report_deals_the_same_game():
    with pytest.raises(BotError) as caught:
        tournament(doubleup, {"mine": lambda view: "flip", "theirs": "greedy"})
    assert caught.value.bot == "mine"
    assert doubleup.deal(2, caught.value.seed) == caught.value.match.start


def test_the_rules_set_the_table():
    rules = oneup.Rules(players=3, board="5x5")
    assert tournament(oneup, ["random"] * 4, 1, rules=rules, max_moves=1).match(11).start.rules == rules


def test_the_table_and_its_footer_have_one_word_for_a_tie():
    shown = repr(tournament(doubleup, {"me": first, "you": first}, 2))
    assert shown.count("tied") == 2 and "drawn" not in shown


def test_a_name_stays_text():
    html = tournament(doubleup, {"<b>me</b>": first, "you": first}, 2)._repr_html_()
    assert "&lt;b&gt;me" in html
    assert "<b>" not in html


@pytest.mark.parametrize(
    ("game", "bots", "options", "cause"),
    [
        ("chess", ["random"] * 2, {}, "game must be"),
        (oneup, "random", {}, "two or more"),
        (oneup, ["random", "clever"], {}, "'greedy'"),
        (oneup, ["random", 3], {}, "must be a function"),
        (oneup, ["random"] * 2, {"rules": doubleup.Rules()}, "oneup.Rules"),
        (oneup, ["random"] * 3, {"rules": oneup.Rules(), "players": 3}, "rules are for 2"),
        (doubleup, ["random"] * 2, {"players": 4}, "lists only 2"),
        (doubleup, ["random"] * 2, {"games": 0}, "games must"),
        (doubleup, ["random"] * 40, {"players": 6}, "the limit is"),
    ],
)
def test_bad_arguments_are_named(game, bots, options, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(game, bots, **options)


def test_a_bot_is_found_under_the_name_it_was_entered_with():
    result = tournament(doubleup, {"mine": first, "first": "greedy"}, 10)
    assert result.losses(first) == result.losses("mine") != result.losses("first")
    assert result.win_rate(first) == result.win_rate("mine")


LATE = {
    oneup: oneup.position("RRR../GPYGP/YGPRG/.PYY.", counter=5),
    doubleup: doubleup.position(["R3c G4s B5t", "P2c P3s"], rule="R7c", deck="O2t O3s Y4c Y9t", to_move=1),
}


@pytest.mark.parametrize("game", [oneup, doubleup])
def test_every_built_in_bot_plays_on_from_a_position(game):
    start, names = LATE[game], list(game.bots.BOTS)
    for name in names:
        result = tournament(game, [name, first], 2, start=start, max_moves=4)
        assert {result.seats(number) for number in (0, 1)} == {(name, "first"), ("first", name)}
        assert result.match(0).start == result.match(1).start == start
    assert "from one position" in result.summary


def test_a_position_sets_the_table_and_its_repeats_are_owned_up_to():
    start = doubleup.deal(3, seed=1, rules=doubleup.Rules(hand_size=2))
    result = tournament(doubleup, [first] * 4, 6, start=start)
    assert (result.players, len(result.games)) == (3, 24)
    assert (
        "Cards dealt" in result.setting
        and "repeat an earlier game" in tournament(doubleup, [first] * 3, 30, start=start).summary
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": LATE[doubleup]}, "a state of this game"),
        ({"start": LATE[oneup], "players": 3}, "start has 2"),
        ({"start": LATE[oneup], "rules": oneup.Rules(advanced=True)}, "other rules"),
        ({"start": oneup.position("RRR../GPYRP/YGPGG/.PYY.").play("d3-d4")}, "already over"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(oneup, ["random"] * 3, **options)
