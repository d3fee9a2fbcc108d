import pickle
from collections import Counter
from dataclasses import replace

import pytest

from onelib import IllegalMove, Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.core.statistics import proportion
from onelib.doubleup import Rules, advise, bots, position
from onelib.doubleup.hidden import unseen_cards
from onelib.doubleup.simulator.shortlist import MAX_PLAYS, sensible_plays
from tests.doubleup.setups import huge_hand, random_states


def test_a_chance_that_can_be_counted_by_hand():
    # Seat 1 holds one of four unseen cards. With the R9s it goes out; with an 8 it is stuck, and then seat 0 goes out.
    state = position(["R2t W", "B8c"], "R2c", rules=Rules(deck="R2t W R2c R9s B8c Y8c O8c", hand_size=1))
    (option,) = [option for option in advise(state.view()).options if str(option.move) == "color R2t"]
    assert option.low < 3 / 4 < option.high < option.low + 0.05


def test_advice_is_ranked_repeatable_and_blind_to_hidden_cards():
    state = doubleup.deal(3, seed=3)
    advice = advise(state.view(), seed=5)
    assert (advice.seed, advice.rollouts) == (5, 2_000)
    assert [option.chance for option in advice.options] == sorted((o.chance for o in advice.options), reverse=True)
    assert all(option.low < option.chance < option.high for option in advice.options)
    assert f"{advice.options[0].move}: {advice.options[0].chance:.1%}" in repr(advice)
    swapped = replace(
        state, hands=(state.hands[0], state.deck[:5], state.hands[1]), deck=state.deck[5:] + state.hands[2]
    )
    assert advise(swapped.view(), seed=5) == advice != advise(state.view(), seed=6)


def test_the_unseen_cards_of_a_dealt_game_are_exactly_the_hidden_ones():
    for state in random_states(range(20)):
        others = [card for seat, hand in enumerate(state.hands) if seat != state.to_move for card in hand]
        assert Counter(unseen_cards(state.view())) == Counter([*others, *state.deck])


def test_the_shortlist_is_legal_and_has_every_kind():
    for state in [*random_states(range(25)), huge_hand()]:
        view = state.view()
        plays = sensible_plays(view, Rng(0))
        assert [view.check(move) for move in plays] == plays
        assert len(set(plays)) == len(plays) <= MAX_PLAYS
        # A card that matches by colour and by number needs weighing only once.
        assert set(view.kinds()) - {move.kind for move in plays} <= {"color", "number"}


@pytest.mark.parametrize(
    "state",
    [
        position(["R2t R2t R2t W W W", "G5s " * 200], "R9s", deck="B3c " * 1_500),
        position(["R2t G5s", "G5s"], "R9s", rules=Rules(deck="R2t G5s")),
        position(["", "G5s"], "R9s", rules=Rules(target=20)),
        position(["R2s G5s G6c", "G5s"], "R9s", stack=10**30, scores=[10**30, 0]),
    ],
    ids=["more cards than the deck", "nothing unseen", "empty hand", "huge numbers"],
)
def test_positions_that_no_deal_leads_to(state):
    for option in advise(state.view(), rollouts=20).options:
        assert state.check(option.move) == option.move
        assert 0 <= option.low <= option.chance <= option.high <= 1


def test_rollouts_too_long_to_finish_are_unknown_not_lost():
    advice = advise(doubleup.deal(2, 1, Rules(deck=Rules().cards * 18, hand_size=900, target=50)).view())
    assert advice.rollouts < 2_000
    assert all(option.high >= option.chance + option.unfinished / advice.rollouts for option in advice.options)
    assert "unfinished" in repr(advice)


def test_far_from_the_target_a_lead_still_counts_and_a_sum_that_reaches_it_still_wins(either):
    def advice(*scores):
        return advise(doubleup.seen("R3c G4s B9t", "R7c", [5], rules=Rules(target=200), scores=scores), rollouts=300)

    behind, level, ahead = (advice(*scores).options[0].chance for scores in [(0, 60), (0, 0), (60, 0)])
    assert behind + 0.15 < level < ahead - 0.15
    assert "far off" in advice(0, 0).note
    assert advice(193, 0).reason == "That wins at once." != advice(192, 0).reason


def test_advice_says_why(either):
    win = advise(doubleup.seen("R3c G4s", "R7c", [4]))
    assert (win.reason, win.options[0].low) == ("That wins at once.", 1)
    assert [option.chance == 1 for option in win.options].count(True) == 1
    assert advise(doubleup.seen("B2t", "R7c", [4])).reason == "There is nothing else to play."
    assert "keeps more triangles" in advise(doubleup.seen("B3c B8t G2t R3t", "B2t", [5])).reason
    either_order = advise(doubleup.seen("B3t G3t Y9t P9t O9s Y8s", "R6c", [5]))
    assert either_order.reason == "The other ways to make this play are about as good."


def test_a_view_and_its_advice_reach_another_process_whole():
    view = play_game(doubleup.deal(2, 10), [bots.greedy] * 2, max_moves=2).state.view()
    advice = advise(view, rollouts=50)
    assert pickle.loads(pickle.dumps(advise(pickle.loads(pickle.dumps(view)), rollouts=50))) == advice


def test_the_coach_bot_plays_the_advice():
    for state in play_game(doubleup.deal(2, 10), [bots.greedy] * 2).states[:3]:
        assert bots.coach(state.view(), Rng(3)) == advise(state.view(), seed=Rng(3).next()).options[0].move


def test_the_adviser_refuses_what_it_cannot_use():
    state = doubleup.deal()
    view, over = state.view(), position(["R2t", "G5s"], "R9s").play("color R2t")
    for wrong, message in [
        (state, r"state\.view\(\)"),
        (state.view(1), "not your turn"),
        (over.view(), "the game is over"),
        (view._replace(deck_size=10**6), "number of cards"),
        (view._replace(hand=view.hand[1:]), "counts say 5"),
    ]:
        with pytest.raises(ValueError, match=message):
            advise(wrong)
    with pytest.raises(ValueError, match="rollouts must be"):
        advise(view, rollouts=0)


def test_strong_beats_greedy_with_an_interval_clear_of_half():
    seatings = {0: ["strong", "greedy"], 1: ["greedy", "strong"]}
    wins = sum(
        doubleup.simulate(100, 2, names, seed=seat, progress=False).games.winner.eq(seat).sum()
        for seat, names in seatings.items()
    )
    assert proportion(wins, 200).low > 0.5


def test_moves_that_are_asked_for_meet_the_same_cards_as_the_advisers_own():
    view = doubleup.seen("W R9c G2s", "B4t", [5])
    own = advise(view, rollouts=300)
    both = advise(view, rollouts=300, moves=["wild w=o6", own.options[0].move, "wild W=O6"])
    (added,) = set(both.options) - set(own.options)
    assert len(both.options) == len(own.options) + 1
    assert str(added.move) == "wild W=O6"
    assert advise(view, rollouts=300, moves="wild W=O6") == both
    with pytest.raises(IllegalMove, match="but the rule is blue"):
        advise(view, moves=["color R9c"])
    with pytest.raises(ValueError, match="500 at most"):
        advise(huge_hand().view(), moves=huge_hand().legal_moves())
    with pytest.raises(ValueError, match="moves must be a list"):
        advise(view, moves=3)


def test_a_sparse_position_is_advised_as_at_a_real_table_and_says_so():
    for deck in ("", "R2t G9s"):
        advice = advise(position(["B1 O5c", "B2t B10s O5t Y9s W-even"], rule="B2c", deck=deck).view())
        assert advice.options == advise(doubleup.seen("B1 O5c", "B2c", [5])).options
        assert f"leaves out {100 - len(deck.split())} cards" in repr(advice)
    chances = {str(option.move): option.chance for option in advice.options}
    assert 0.3 < chances["symbol O5c"] < 0.65


def test_cards_that_the_deck_lacks_are_named():
    assert "fewer of R7t and W than" in advise(doubleup.seen("R7t W W W", "B2c", [5]), rollouts=1).note
    assert advise(doubleup.deal().view(), rollouts=1).note == ""
