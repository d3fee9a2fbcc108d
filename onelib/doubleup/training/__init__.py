"""What remakes the shipped data: networks, ladder and strategy card. Only `onelib distil` imports it."""
