"""Playing many games: batches, rollouts, house rules and the bots. `kernel/` holds their compiled twins."""
