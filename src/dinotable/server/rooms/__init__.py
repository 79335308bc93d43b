"""Games in play: the house, its rooms, their screens, and what is said in them."""
