"""What remakes the shipped data: the expert's networks and the ladder. Only `onelib distil` imports it."""
