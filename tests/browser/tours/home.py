"""The home screen and the settings."""


def tour(walk):
    walk.store_matches()
    yield walk.go("", "#next-game:not(:empty)")
    yield walk.go("settings", ".switch")
