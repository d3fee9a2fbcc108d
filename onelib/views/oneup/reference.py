"""What ONE UP's reference card says. Its pictures are of the board in use."""

from collections.abc import Collection
from dataclasses import replace

from onelib import oneup
from onelib.views.oneup.pictures import board_svg
from onelib.views.reference import Reference


def write(card: Reference) -> None:
    rules: oneup.Rules = card.rules
    board, color = rules.layout, rules.colors[0]
    empty = oneup.start(oneup.Rules(board=rules.board, colors=rules.colors))

    def with_bearings(holes: Collection[int]) -> oneup.State:
        return replace(empty, cells="".join(color if at in holes else cell for at, cell in enumerate(empty.cells)))

    def won(holes: Collection[int]) -> str:
        return board_svg(replace(with_bearings(holes), winner=0), track=False)

    card.picture_letters = 300
    diagonals = [line for line in board.lines if line[1] - line[0] not in (1, board.width)]
    straight = [line for line in board.lines if line not in diagonals]
    card.line("To win", "Get your four bearings like this, [with no gaps, whoever makes the move.]")
    card.tiles(
        *((won(line), "Row or column", "") for line in straight[len(straight) // 4 :][:1]),
        *((won(line), "Diagonal", "") for line in diagonals[:1]),
        (won(board.access), "The corners", ""),
    )
    is_ready = rules.opening == "ready"
    card.line(
        "Players",
        card.option("players", "Two to four, one colour each.", f"{rules.players}, one colour each."),
        card.option("opening", "[Who places first moves first.]", "Nobody places." * is_ready),
    )

    middle = max(board.ordinary, key=lambda hole: len(board.neighbors[hole]))
    one = with_bearings([middle])
    if is_ready:
        card.line("Set-up", "{Copy this picture.}", svg=board_svg(oneup.start(rules), track=False))
    else:
        card.line(
            "Set-up",
            "Take turns to place one of yours: never in a corner, nor touching your own unless every hole does.",
            "Spare colours go in last.",
            svg=board_svg(one, track=False, marked=[move.target for move in one.legal_moves()]),
        )
    step = f"{board.names[middle]}-{board.names[board.neighbors[middle][-1]]}"
    card.line(
        "A move",
        "Slide anyone's bearing one step up, down, left or right, into an empty hole. Never undo the last move,",
        card.option("reversal", "[not even yours.]", "unless you made it in this turn."),
        svg=board_svg(one, track=False, arrows=[step]),
    )
    top = rules.counter_max
    card.line(
        "Your turn",
        "Make exactly as many moves as the counter shows, with any bearings. It starts at 1.",
        card.option("counter_rises", "It rises by one after each round.", "It rises by one after every turn."),
        card.option("counter_max", f"[It stops at {top}.]", f"It stops at {top}." if top else "It never stops."),
    )
    jumps = "A move may jump from one corner to any empty one."
    card.line("Advanced play", card.option("advanced", f"Only if you all agree: {jumps.lower()}", jumps))
    card.line("Board", card.option("board", "[We inferred its shape.]", f"As pictured, with {len(board.holes)} holes."))
