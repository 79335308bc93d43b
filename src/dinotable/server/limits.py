"""Every limit of the server, in one place. docs/formats.md repeats them for users."""

COMMAND_BYTES = 16_384
FRAME_BYTES = 1 << 20
"""Above this the WebSocket library closes the connection, before we can give a reason."""
REQUEST_BYTES = 65_536
UNSENT_MESSAGES = 64
GAMES_A_PAGE = 24
SCENES_A_PAGE = 250
THOUGHTS = 8
"""Waiting for the thinker, at about a second each at most."""
THOUGHTS_A_CLIENT = 3
REVIEWED_MOVES = 3000
