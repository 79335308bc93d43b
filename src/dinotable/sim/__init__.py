"""The rules again, over plain integers, for computer players and statistics."""
