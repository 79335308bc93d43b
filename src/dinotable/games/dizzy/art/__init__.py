"""How Dizzy is drawn. `plan.py` says where things are, for the board as for the pieces."""
