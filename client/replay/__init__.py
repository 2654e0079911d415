"""Playing a stored hand back, and playing on from any move of it."""

SCREENS = {"replay": "screen:Replay", "practice": "practice:Practice", "lines": "lines:Lines"}
