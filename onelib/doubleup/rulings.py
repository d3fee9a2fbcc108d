"""The rulings: the one source for the docs, the errors and the referee."""

from onelib.core.rulings import Ruling

_RULINGS = [
    Ruling("D1", "The deck"),
    Ruling("D2", "Wilds"),
    Ruling("D3", "The deal"),
    Ruling("D4", "The rule"),
    Ruling("D5", "Colour and number"),
    Ruling("D6", "Sums"),
    Ruling("D7", "Tens"),
    Ruling("D8", "Symbols"),
    Ruling("D9", "A wild alone"),
    Ruling("D10", "Rainbow"),
    Ruling("D11", "Matching a two-digit rule"),
    Ruling("D12", "Stuck"),
    Ruling("D13", "Flips"),
    Ruling("D14", "The stack"),
    Ruling("D15", "1 UP"),
    Ruling("D16", "The thrown wild"),
    Ruling("D17", "Who is next after a throw"),
    Ruling("D18", "Going out"),
    Ruling("D19", "The scoring game"),
    Ruling("D20", "An empty deck"),
]

RULINGS = {ruling.id: ruling for ruling in _RULINGS}
