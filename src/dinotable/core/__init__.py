"""What both games are built from: the Game protocol, events, errors and seeded streams."""
