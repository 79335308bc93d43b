"""Many games: statistics, balance and reports."""
