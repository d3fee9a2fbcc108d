"""Random options and games, for property tests."""

from hypothesis import strategies as st

from onelib import Match, Rng, oneup

NOTCHED = "*...*#/....../..#.../....../*...*#"

any_rules = st.builds(
    oneup.Rules,
    players=st.integers(2, 4),
    board=st.sampled_from([*oneup.BOARDS, "5x4", "4x6", NOTCHED]),
    colors=st.permutations("RGPY").map("".join),
    reversal=st.sampled_from(["never", "own"]),
    counter_max=st.sampled_from([10, 1, 3, None]),
    advanced=st.booleans(),
)


@st.composite
def any_match(draw, most_moves=60):
    match, rng = Match(oneup.start(draw(any_rules))), Rng(draw(st.integers(0, 2**64 - 1)))
    for _ in range(draw(st.integers(0, most_moves))):
        if not match.state.is_over:
            match.play(rng.choice(match.state.legal_moves()))
    return match
