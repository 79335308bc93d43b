"""Opening a backup from outside, and merging its rows into the database."""
