"""The table and its menu."""


def tour(walk):
    walk.store_matches()
    yield walk.go("learn/cafe", ".playable")
    yield walk.go("play/live", ".player")
    yield walk.tap("menu", "dialog")
    yield walk.tap("menu", "dialog .picture", "help")
    walk.close()
    walk.tap("menu", "dialog")
    yield walk.tap("menu", "dialog .switch", "settings")
    walk.close()
    walk.tap("menu", "dialog")
    yield walk.tap("menu", "dialog .row", "concede")
    walk.close()
    yield walk.go("play/done", ".sheet")
    yield walk.go("replay/done/1", "input[name=move]")
