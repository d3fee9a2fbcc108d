"""The solver's values: WIN - k for a win k rounds ahead, LOSS + k for such a loss, and OPEN for neither."""

WIN, OPEN, LOSS = 62, 31, 0
FURTHEST = 30  # a result further ahead than this many rounds is stored as this
