"""Who stood better through a game, with the moments that mattered."""

from collections.abc import Sequence

from onelib.games import game_of
from onelib.learn.coaching import Mistake, Review
from onelib.views import palette
from onelib.views.svg import circle, line, picture, polygon, rect, text

_WIDTH, _LEFT, _RIGHT = 400, 44, 384
_TOP, _BOTTOM, _HEIGHT = 32, 132, 162
_BADGE = 10  # the radius of a mistake's number


def seat_paints(review: Review) -> Sequence[str]:
    start = review.match.start
    return list(game_of(start).module("tasks", "views").seat_paints(start))


def standings_svg(
    review: Review, names: Sequence[str], numbered: Sequence[Mistake], chosen: int | None = None, width: float = 480
) -> str:
    """A band for each seat, as tall as its share, with the first seat at the bottom. Proved stretches are solid."""
    length, paints = max(len(review.match.moves), 1), seat_paints(review)

    def x(at: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * at / length

    def y(share: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * share

    parts = [rect(0, 0, _WIDTH, _HEIGHT, palette.PAPER, rx=10)]
    for before, after in zip(review.standings, review.standings[1:], strict=False):
        for seat, paint in enumerate(paints):
            edges = ((before, seat), (before, seat + 1), (after, seat + 1), (after, seat))
            corners = [(x(standing.at), y(sum(standing.shares[:below]))) for standing, below in edges]
            shade = paint if before.proved and after.proved else palette.blend(paint, palette.PAPER, 0.4)
            parts.append(polygon(corners, shade, stroke=shade, stroke_width=0.6))
    parts.append(line((_LEFT, y(0.5)), (_RIGHT, y(0.5)), palette.INK, 0.6, stroke_dasharray="3 4"))
    parts += [text(_LEFT - 8, y(share), f"{share:.0%}", 11, palette.MUTED, text_anchor="end") for share in (0, 0.5, 1)]
    for luck in review.luck:
        middle, level = x(luck.at), y(0) + 1
        diamond = [(middle - 5, level), (middle, level - 6), (middle + 5, level), (middle, level + 6)]
        parts.append(polygon(diamond, palette.PAPER, stroke=palette.INK))
    for number, (mistake, spot) in enumerate(zip(numbered, _spread([x(m.at) for m in numbered]), strict=True)):
        fill = palette.GUIDE if number == chosen else palette.INK
        parts += [
            line((x(mistake.at), _BOTTOM), (x(mistake.at), _TOP), fill, 2 if number == chosen else 1),
            line((x(mistake.at), _TOP), (spot, _TOP - 16), fill, 1),
            circle(spot, _TOP - 18, _BADGE, fill),
            text(spot, _TOP - 18, number + 1, 12, "#fff", font_weight=700),
        ]
    for at, words, anchor in ((0, "start", "start"), (length, f"move {len(review.match.moves)}", "end")):
        parts.append(text(x(at), _BOTTOM + 16, words, 11, palette.MUTED, text_anchor=anchor))
    return picture(_WIDTH, _HEIGHT, _described(review, names), *parts, shown=width)


def _spread(spots: list[float]) -> list[float]:
    """The spots, pushed apart so that their numbers can be read."""
    gap = min(2 * _BADGE + 1, (_RIGHT - _BADGE) / max(len(spots), 1))
    for index in range(1, len(spots)):
        spots[index] = max(spots[index], spots[index - 1] + gap)
    return [min(spot, _RIGHT - gap * (len(spots) - 1 - index)) for index, spot in enumerate(spots)]


def _described(review: Review, names: Sequence[str]) -> str:
    changes, leader = ["Who stood better."], None
    for standing in review.standings:
        best = max(standing.shares)
        if standing.shares.count(best) == 1 and (seat := standing.shares.index(best)) != leader:
            changes.append(f"From move {standing.at}: {names[seat]}.")
            leader = seat
    return " ".join(changes[:20])
