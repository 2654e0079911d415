"""Choosing a game, and its help."""


def tour(walk):
    yield walk.go("setup", ".choice")
    yield walk.tap("house_rules", "dialog")
    yield walk.go("help/cafe", ".picture")
