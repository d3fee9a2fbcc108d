"""Random options and games, for property tests."""

from hypothesis import strategies as st

from onelib import Match, Rng, oneup
from tests.options import any_rules_of

NOTCHED = "*...*#/....../..#.../....../*...*#"

any_rules = any_rules_of(oneup.Rules, board=["5x4", "4x6", NOTCHED], colors=["RPGY", "YPGR", "GRYP"])


@st.composite
def any_match(draw, most_moves=60):
    match, rng = Match(oneup.start(draw(any_rules))), Rng(draw(st.integers(0, 2**64 - 1)))
    for _ in range(draw(st.integers(0, most_moves))):
        if not match.state.is_over:
            match.play(rng.choice(match.state.legal_moves()))
    return match
