"""The engine and the bots that need no rollouts, again, compiled with numba for `simulate` and the adviser.

The readable code is the authority: `piles`, `table` and `choices` repeat `engine/`, and `picks`, `bots`, `expert`,
`games` and `rollouts` repeat `simulator/`. From the same seeds they deal the same cards and make the same choices,
and the tests compare the two. `layout` and `encoding` say how a game lies in memory.
"""
