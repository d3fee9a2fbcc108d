"""What `onelib distil` does with the exact tables: fit the evaluator, make the ladder, and measure the coach."""
