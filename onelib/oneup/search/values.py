"""The solver's values: WIN - k for a win k rounds ahead, LOSS + k for such a loss, and OPEN for neither."""

WIN, OPEN, LOSS = 62, 31, 0
FURTHEST = 30  # a result further ahead than this many rounds is stored as this

# A position's entry has its best value, its second-best value and the code of its best move. Whoever arrives by
# the reverse of the best move takes the second-best value, which settles the no-reversing rule.
# An entry's values are as the player who made the last move sees them, counted from that move's round.
BEST_SHIFT, SECOND_SHIFT, VALUE_MASK, MOVE_MASK = 10, 4, 63, 15
