"""Planning turns, proving wins and reading the opening books and the exact tables."""
