"""What the default book says if whoever places first need not move first (U2). docs/solution.md gives the figures."""

from collections import Counter
from functools import cache

from onelib.oneup import book
from onelib.oneup.search import placements
from onelib.oneup.search.placements import NOTHING_PLACED, PLACEMENTS
from onelib.oneup.search.values import OPEN
from tests.harness.kernels import ROOT

PAGE = " ".join((ROOT / "docs/solution.md").read_text(encoding="utf-8").split())
OTHER_SIDE = str.maketrans("RG", "GR")


@cache
def red_first(cells):
    """The round by which red wins if red moves first, or OPEN. No set-up is won by the second mover."""
    return book.shipped().value(cells)


def green_first(cells):
    return red_first(cells.translate(OTHER_SIDE))


def placing_game(worth):
    """Minimax over the placements, in which red places first and wants the most `worth` of the set-up."""

    @cache
    def value(cells):
        if (placed := placements.placed(cells)) == PLACEMENTS:
            return worth(cells)
        following = (value(placements.first_mirror(after)) for after in placements.following(cells).values())
        return min(following) if placed % 2 else max(following)

    return value


def test_most_set_ups_go_to_whoever_moves_first():
    values = [(red_first(cells), green_first(cells)) for cells in placements.reachable()]
    assert max(map(max, values)) == OPEN
    wins = Counter((red < OPEN) + (green < OPEN) for red, green in values)
    assert (wins[2], wins[0], wins.total()) == (19_756, 226, 29_154)
    assert f"{wins[2]:,} are won by whoever moves first, and {wins[0]} are draws whoever does" in PAGE


def test_with_a_toss_every_first_placement_is_even():
    lead = placing_game(lambda cells: (red_first(cells) < OPEN) - (green_first(cells) < OPEN))
    assert {lead(cells) for cells in placements.reachable(1)} == {0}


def test_neither_player_can_force_a_set_up_that_is_safe_to_move_second_from():
    assert not placing_game(lambda cells: green_first(cells) == OPEN)(NOTHING_PLACED)
    assert placing_game(lambda cells: red_first(cells) < OPEN)(NOTHING_PLACED)


def test_if_the_second_mover_places_first_the_first_mover_wins_by_round_6():
    assert placing_game(green_first)(NOTHING_PLACED) == 6
    assert "still wins, by round 6" in PAGE


def test_a_drawn_position_to_offer_for_a_swap_needs_three_placements():
    draws = [sum(red_first(cells) == OPEN for cells in placements.reachable(placed)) for placed in range(4)]
    assert (draws, len(placements.reachable(3))) == ([0, 0, 0, 234], 1_078)
    assert f"{draws[3]} of the 1,078 positions are draws" in PAGE
