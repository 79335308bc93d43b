"""One game in progress: seats, whose turn it is, chance and taking back. No network."""
