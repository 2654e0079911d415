"""The coach."""


def tour(walk):
    walk.store_matches()
    walk.go("play/live", ".player")
    walk.tap("coach", "dialog")
    yield walk.tap("hint", "dialog .tile")
    walk.close()
    walk.tap("coach", "dialog")
    yield walk.tap("knowledge", ".odds")
    walk.go("replay/done/1", "input[name=move]")
    yield walk.tap("review", "dialog .note")
