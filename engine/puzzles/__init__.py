"""Puzzles: positions with one best play, and a player's progress through them."""
