"""Playing a match: tiles, actions, a hand, and what a seat may see."""
