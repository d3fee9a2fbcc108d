"""The rulings: the one source for the docs, the errors and the referee."""

from onelib.core.rulings import Ruling

_RULINGS = [
    Ruling("U1", "Board"),
    Ruling("U2", "Players"),
    Ruling("U3", "Set-up"),
    Ruling("U4", "Moving"),
    Ruling("U5", "No reversing"),
    Ruling("U6", "The counter"),
    Ruling("U7", "Winning"),
    Ruling("U8", "Whose win"),
    Ruling("U9", "Advanced play"),
]

RULINGS = {ruling.id: ruling for ruling in _RULINGS}
