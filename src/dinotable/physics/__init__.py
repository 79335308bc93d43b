"""The wind-up toy on a flat board. It knows discs, not rules. Units are mm, g and s."""
