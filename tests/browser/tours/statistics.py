"""Statistics."""


def tour(walk):
    walk.store_matches()
    yield walk.go("statistics", ".chart")
