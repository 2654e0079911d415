"""Puzzles: mined positions with one sure play, and the player's own mistakes."""

SCREENS = {"puzzles": "screen:Puzzles", "puzzle": "table:PuzzleTable"}
