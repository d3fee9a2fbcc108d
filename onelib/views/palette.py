"""The one palette. Colours that must be told apart differ in lightness too, for red-green colour blindness."""

from collections.abc import Iterable

INK = "#1f2430"
MUTED = "#646b78"
GRID = "#dfe2e7"
PAPER = "#fffdf8"

WOOD, WOOD_DARK, HOLE, BRASS = "#dcb27a", "#8d5f2f", "#4a3018", "#f3dfa2"
FELT, CARD_BACK = "#1d5c4d", "#26355e"

GUIDE = "#0b63ce"  # hints, arrows and whatever is picked
ALERT = "#c4142b"  # the cause of a refusal
GOLD = "#ffd54a"  # a win, and whose turn it is

BEARINGS = {"R": "#c9252b", "G": "#2fb9a0", "P": "#6238c2", "Y": "#f7d433"}
CARDS = {
    "red": "#bd1f2d",
    "orange": "#f08a1c",
    "yellow": "#fbe870",
    "green": "#17957f",
    "blue": "#63b3f5",
    "purple": "#582c9c",
}

SERIES = ("#0072b2", "#e69f00", "#009e73", "#882255", "#56b4e9", "#d55e00", "#332288", "#c8c8c8")
RAMP = ("#fdf4c4", "#9fd0a6", "#3ba0b2", "#2264a4", "#1c2a6b")

_OTHER_CARDS = {
    "black": "#23252b",
    "brown": "#7a4a26",
    "cyan": "#5fdcec",
    "gold": "#dcb12b",
    "gray": "#8d929b",
    "grey": "#8d929b",
    "indigo": "#3b3a9e",
    "lime": "#b3dd3f",
    "magenta": "#c9289b",
    "mauve": "#b784a7",
    "navy": "#1c2f6e",
    "pink": "#f7a6c8",
    "silver": "#c6cad1",
    "teal": "#0f7f86",
    "turquoise": "#45d0c0",
    "violet": "#8a55d6",
    "white": "#f1efe8",
}


def card_colors(names: Iterable[str]) -> dict[str, str]:
    """A different paint for each of a deck's six colour names. A name that we do not know takes a spare one."""
    known = {name: _paint_called(name) for name in names}
    spare = [paint for paint in CARDS.values() if paint not in known.values()]
    paints: dict[str, str] = {}
    for name, paint in known.items():
        paints[name] = paint if paint and paint not in paints.values() else spare.pop(0)
    return paints


def ramp(fraction: float) -> str:
    """The colour that far along RAMP, from light at 0 to dark at 1."""
    place = min(max(fraction, 0.0), 1.0) * (len(RAMP) - 1)
    step = min(int(place), len(RAMP) - 2)
    return blend(RAMP[step], RAMP[step + 1], place - step)


def blend(color: str, other: str, share: float) -> str:
    """`color` with that share of `other` mixed in."""
    mixed = (round(a + (b - a) * share) for a, b in zip(_channels(color), _channels(other), strict=True))
    return "#" + bytes(mixed).hex()


def ink_on(color: str) -> str:
    """INK or white, whichever reads better on this colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in _channels(color))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.25 else "#ffffff"


def _channels(color: str) -> bytes:
    return bytes.fromhex(color.removeprefix("#"))


def _paint_called(name: str) -> str | None:
    shade, _, plain = name.rpartition("-")
    paint = CARDS.get(plain) or _OTHER_CARDS.get(plain)
    toward = {"light": "#ffffff", "pale": "#ffffff", "dark": "#000000", "deep": "#000000"}.get(shade)
    return blend(paint, toward, 0.45) if paint and toward else paint
