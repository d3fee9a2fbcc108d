import math
from collections import Counter

import pytest

from onelib import BotError, Rng
from onelib.core.bots import with_rng
from onelib.core.statistics import Estimate
from onelib.doubleup import Dilemma, Rules, alternatives, dilemmas, position, pressure, robustness, simulate, studies
from onelib.doubleup.bots import BOTS
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.simulator.simple_bots import wins

# Any card matches any other, so whoever plays first goes out.
FIRST_WINS = Rules(deck="R2t R3c R4s R5t R6c", hand_size=1)
NOBODY_WINS = Rules(deck="R2t G3c B4s", hand_size=1)


def test_seats_in_a_game_that_the_first_player_always_wins():
    run = simulate(50, 3, rules=FIRST_WINS)
    assert [share.value for share in studies.seat_wins(run).values()] == [1, 0, 0]
    assert (studies.seat_gap(run).value, studies.seat_gap(run, 1, 0).value) == (1, -1)


def test_a_challenge_cancels_the_seats_out():
    result = studies.challenge("random", "greedy", 50, players=3, rules=FIRST_WINS)
    assert (result.win_rate.n, result.win_rate.value, result.lead.value) == (51, 1 / 3, 0)


def test_a_drawn_game_is_nobodys_win():
    result = studies.challenge("greedy", "random", 10, players=2, rules=NOBODY_WINS)
    assert (result.win_rate.value, result.lead.value, result.undecided) == (0, 0, 10)


def test_wins_by_wilds_follow_one_seat_in_each_game():
    run, played, won = simulate(90, 3), Counter(), Counter()
    for game in range(90):
        match = run.match(game)
        wilds = min(sum(card.is_wild for card in match.start.hands[game % 3]), 2)
        played[wilds] += 1
        won[wilds] += match.state.winner == game % 3
    found = [(share.n, share.value) for share in studies.wins_by_wilds(run).values()]
    assert found == [(played[wilds], won[wilds] / played[wilds]) for wilds in range(3)]


def test_the_same_rules_differ_in_nothing():
    table = studies.compare(Rules(), None, 300).table
    assert (set(table["change (95% interval)"]), set(table.verdict)) == ({"no game differed"}, {"no change"})


def test_a_game_that_is_cut_short_is_not_a_loss_for_the_first_player():
    comparison = studies.compare(None, Rules(target=150), 2_000, max_turns=300)
    first, table = "wins for the first player", comparison.table
    before, after = (pressure.measure(run, first) for run in (comparison.before, comparison.after))
    assert after.n == comparison.after.games.winner.count() < 1_000
    assert after.covers(0.262)  # as when the games are played out
    assert comparison.change(first).value == pytest.approx(after.value - before.value)
    assert (table.verdict[first], table.verdict["unfinished games"]) == ("too close to call", "up")
    assert [words.startswith("at least") for words in table.loc["turns a game", ["before", "after"]]] == [False, True]


def test_with_no_winners_the_first_players_share_is_unknown():
    table = studies.compare(None, Rules(target=150), 30, max_turns=5).table
    assert list(table.loc["wins for the first player"])[1:] == ["unknown", "unknown", "too few to say"]


def test_a_case_that_hardly_came_up_settles_nothing():
    rare = dilemmas.weigh("answer a stack", 400, players=2).gains["a stack of 5 or more"]
    assert (rare.n, rare.side_of(0), rare.interval, rare.verdict()) == (2, 0, "unknown", "too few to say")


def test_a_comparison_is_paired_and_so_sharper_than_two_samples():
    comparison = studies.compare(None, Rules(double_up_draw=3), 2_000, seed=4)
    assert comparison.before.match(7).start.hands == comparison.after.match(7).start.hands
    for name in ("cards from Double Up", "cards drawn a turn"):
        before, after = (pressure.measure(run, name) for run in (comparison.before, comparison.after))
        change = comparison.change(name)
        assert change.value == pytest.approx(after.value - before.value)
        assert change.high - change.low < 0.7 * math.hypot(before.high - before.low, after.high - after.low)
        assert comparison.table.verdict[name] == "up"
    assert all(words in comparison._repr_html_() for words in ("2,000 games", "seed 4", "(D15): 3"))


@pytest.mark.parametrize(
    ("choice", "hand", "stack", "expected"),
    [
        ("keep a wild", "R9t G3s W B8t", 0, ("laying it sheds 1 more", "color", "sum")),
        ("keep a wild", "G9t B8t W", 0, None),  # there is no other play
        ("answer a stack", "G2c B8t", 3, ("a stack of 3 or 4", "symbol", "draw")),
        ("answer a stack", "G2c B8t", 0, None),
        ("hold a symbol back", "G2c B9c Y8t", 2, ("answering a stack", "symbol", "symbol")),
        ("hold a symbol back", "G2c Y8t", 2, None),
    ],
)
def test_what_counts_as_a_dilemma(choice, hand, stack, expected):
    view, dilemma = position([hand, "P2s P3s"], "R7c", stack=stack).view(), dilemmas.DILEMMAS[choice]
    case = dilemma.when(view)
    one, other = (case and view.check(with_rng(bot)(view, Rng(0))) for bot in (dilemma.choice, dilemma.instead_of))
    assert (None if one == other else (case, one.kind, other.kind)) == expected


def can_answer(view):
    return view.stack and "symbol" in view.kinds()


def draw_the_stack(view):
    assert not wins(view, BOTS["greedy"](view, Rng(0))), "a win at once is no dilemma"
    return "draw"


def test_a_readers_dilemma_is_weighed_as_ours_is():
    ours = dilemmas.weigh("answer a stack", 25)
    by_size = Dilemma(dilemmas.DILEMMAS["answer a stack"].when, "greedy", draw_the_stack)
    assert dilemmas.weigh(by_size, 25).gains == ours.gains
    mine = dilemmas.weigh(Dilemma(can_answer, draw_the_stack), 50)
    assert (mine.choice, mine.instead_of) == ("draw the stack", "play as greedy does")
    assert mine.table.Answer.to_dict() == {("draw the stack?", "whenever it arises"): "no"}
    assert robustness.Trial(Rules(), 1, 4, 0).gain(by_size).side_of(0) == 1
    assert dilemmas.weigh(Dilemma(lambda view: True, "saver", "saver"), 3).gains == {}


@pytest.mark.parametrize(
    ("dilemma", "cause"),
    [
        (Dilemma(lambda view: view.stak, "saver"), "AttributeError"),
        (Dilemma(lambda view: not view.stack, draw_the_stack), "(?s)draw_the_stack failed.*no stack to draw"),
        (Dilemma(can_answer, lambda view: None), "returned None"),
    ],
)
def test_a_readers_function_that_fails_is_reported_with_its_position(dilemma, cause):
    with pytest.raises(BotError, match=cause) as failure:
        dilemmas.weigh(dilemma, 5)
    assert failure.value.position.view().is_my_turn


def test_a_dilemma_takes_one_moment_from_a_game_and_repeats_with_its_seed():
    weighing = dilemmas.weigh("answer a stack", 30, seed=1)
    assert weighing == dilemmas.weigh("answer a stack", 30, seed=1) != dilemmas.weigh("answer a stack", 30, seed=2)
    assert all(gain.n <= 30 and gain.value > 0 for gain in weighing.gains.values())
    assert f"{2 * dilemmas.ROLLOUTS * sum(gain.n for gain in weighing.gains.values()):,} rollouts" in weighing.note
    assert dilemmas.weigh("answer a stack", 5, rules=Rules(stacking=False)).gains == {}


def test_a_bot_that_fails_while_its_habits_are_counted_is_named():
    def careless(view):
        return None

    with pytest.raises(BotError, match="The bot careless failed"):
        studies.habits([careless], games=1)


@pytest.mark.parametrize("deck", alternatives.DECKS.values(), ids=alternatives.DECKS)
def test_each_other_deck_fits_the_rulebook(deck):
    plain = [card for card in deck if not card.wild]
    assert len(deck) == 108
    assert deck != DEFAULT_DECK
    assert len({(card.color, card.number) for card in plain}) == 60
    assert all(bool(card.symbol) == (card.number > 1) for card in plain)
    assert {"even", "odd", "red"} <= {card.wild for card in deck}


def test_a_reading_that_changes_nothing_is_not_tried():
    assert [name[-4:-1] for name in alternatives.other_guesses() if not name.startswith("deck")] == [
        "D11",
        "D12",
        "D15",
        "D17",
    ]
    assert {"rainbow": True} in alternatives.other_guesses(Rules(target=50)).values()
    assert {"two_digit": "sum"} not in alternatives.other_guesses(Rules(two_digit="sum")).values()


def test_survival_tells_holding_from_reversed_from_unknown():
    def few_wilds(trial):
        short = 18 - sum(card.is_wild for card in trial.run.rules.cards)
        return Estimate(short, short - 1, short + 1, 9)

    claims = {"sure": lambda trial: Estimate(2, 1, 3, 9), "shaky": few_wilds}
    result = robustness.survival(claims, 100)
    assert result.survivors == ["sure"]
    assert result.verdict("shaky") == "It holds in 9 of 10 trials. Too close to call under “deck: 18 wilds”."
    doomed = robustness.survival({"doomed": lambda trial: -few_wilds(trial)}, 100)
    assert len(doomed.guesses_where("doomed", -1)) == 9
    assert "Reversed" in doomed.verdict("doomed")


def test_a_guess_that_gives_the_same_games_is_not_counted():
    claims = {
        "greedy": lambda trial: studies.seat_gap(trial.run),
        "random": lambda trial: trial.lead("greedy", "random"),
    }
    result = robustness.survival(claims, 400)
    assert result.repeats == {"greedy": ["anyone may flip (D12)"], "random": []}
    assert "of 10 trials" in result.verdict("greedy")
    assert result.verdict("random") == "It holds in all 11 trials."


def test_a_trial_runs_its_experiments_under_its_own_rules():
    rules = Rules(deck=alternatives.DECKS["6 wilds"], stacking=False)
    trial = robustness.Trial(rules, 200, 3, 5)
    assert trial.lead("saver") == studies.challenge("saver", "greedy", 200, players=3, rules=rules, seed=5).lead
    both = studies.compare(rules, Rules(deck=rules.deck), 200, players=3, seed=5)
    assert trial.change("turns a game", stacking=True) == both.change("turns a game")
    assert trial.gain("answer a stack").side_of(0) == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: robustness.survival({}), "claims must"),
        (lambda: robustness.survival({"odd": lambda trial: True}), "must return an Estimate"),
        (lambda: dilemmas.weigh("bluff"), "'keep a wild'"),
        (lambda: dilemmas.weigh(can_answer), "must be a Dilemma"),
        (lambda: dilemmas.weigh(Dilemma(can_answer, "draw")), "A bot's name"),
        (lambda: dilemmas.weigh(Dilemma(can_answer, "saver", words="ab")), "words must be a pair"),
        (lambda: dilemmas.weigh(Dilemma(lambda view: str(view.hand), "random")), "limit of 20 cases"),
        (lambda: studies.challenge("greedy", "random", players=13), "players must"),
        (lambda: studies.compare(None, Rules(hand_size=30)), "need 121 cards"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("bot", BOTS)
def test_every_built_in_bot_can_be_studied(bot):
    assert studies.challenge(bot, "greedy", 2, players=2, rules=FIRST_WINS).win_rate.value == 0.5
    assert studies.compare(FIRST_WINS, FIRST_WINS, 1, players=2, bots=bot).after.bots == (bot, bot)
    assert studies.sweep({"bots": [bot]}, 1, players=2, rules=FIRST_WINS).bots.tolist() == [bot]
    assert studies.habits([bot], 1, rules=FIRST_WINS).columns.tolist() == [bot]
