"""Boards of one's own: checking, tracing, inventing, trying out and printing them."""
