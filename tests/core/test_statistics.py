import math

import numpy as np
import pytest
from scipy import stats

from onelib.core.statistics import Estimate, mean, paired_difference, paired_ratio_difference, proportion, ratio


def test_proportion_solves_wilsons_equation():
    estimate, z = proportion(81, 263), stats.norm.ppf(0.975)
    assert estimate.low < estimate.value == 81 / 263 < estimate.high
    for end in (estimate.low, estimate.high):
        assert abs(end - estimate.value) == pytest.approx(z * math.sqrt(end * (1 - end) / 263))


def test_no_wins_in_a_few_games_proves_little():
    assert proportion(0, 10).low == 0
    assert proportion(0, 10).covers(0.25)


def test_mean_and_paired_difference_are_the_t_intervals():
    before = np.random.default_rng(0).normal(size=30)
    after = before + np.random.default_rng(1).normal(0.2, 0.1, size=30)
    single, paired = mean(before), paired_difference(after, before)
    assert (single.low, single.high) == pytest.approx(stats.ttest_1samp(before, 0).confidence_interval())
    assert (paired.low, paired.high) == pytest.approx(stats.ttest_rel(after, before).confidence_interval())
    assert paired.side_of(0) == 1
    assert paired_difference(before, after).side_of(0) == -1
    assert single.side_of(single.value) == 0


def test_ratio_intervals_cover_the_truth_though_turns_in_a_game_are_alike():
    rng, runs = np.random.default_rng(0), 400

    def games(chances):
        turns = rng.integers(5, 60, size=len(chances))
        return rng.binomial(turns, chances), turns

    by_game = by_turn = changes = 0
    for _ in range(runs):
        chances = rng.uniform(0, 0.6, size=150)
        draws, turns = games(chances)
        by_game += ratio(draws, turns).covers(0.3)
        by_turn += proportion(draws.sum(), turns.sum()).covers(0.3)
        changes += paired_ratio_difference(games(chances + 0.1), (draws, turns)).covers(0.1)
    assert 0.92 < by_game / runs < 0.98
    assert 0.92 < changes / runs < 0.98
    assert by_turn / runs < 0.7


def test_one_game_or_nothing_to_divide_by_settles_nothing():
    assert str(mean([3])) == "3.00 (95% interval unknown, 1 game)"
    for estimate in (mean([3]), ratio([0, 0], [0, 0])):
        assert estimate.covers(100)
        assert estimate.side_of(100) == 0


def test_an_estimate_prints_its_sample_and_interval():
    assert str(proportion(10_240, 20_000)) == "51.2% (95% interval 50.5% to 51.9%, 20,000 games)"
    assert Estimate(0.4312, 0.428, 0.4344, 9).brief == "0.431 (0.428 to 0.434)"
    assert Estimate(0.02, -0.01, 0.05, 9, percent=True, signed=True).brief == "+2.0 points (-1.0 to +5.0)"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: proportion(3, 2), "successes"),
        (lambda: proportion(0, 0), "n must"),
        (lambda: mean([]), "empty"),
        (lambda: mean([1, math.nan]), "missing"),
        (lambda: paired_difference([1, 2], [1]), "same games"),
    ],
)
def test_bad_samples_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        ([1, 2] * 10, "up"),
        ([-1, -2] * 10, "down"),
        ([1, -1] * 10, "too close to call"),
        ([0] * 20, "no change"),
        ([1] * 19, "too few to say"),
    ],
)
def test_a_difference_in_a_word(after, verdict):
    assert paired_difference(after, [0] * len(after)).verdict() == verdict


def test_no_interval_has_no_width_and_no_zero_has_a_sign():
    assert paired_difference([3, 4], [3, 4]).brief == "no game differed"
    assert paired_difference([4, 5], [3, 4]).brief == "+1.00 in every game"
    assert Estimate(0.01, -0.0001, 0.0201, 99, percent=True, signed=True).interval == "0.0 to +2.0"
