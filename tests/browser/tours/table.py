"""The table and its menu."""


def tour(walk):
    walk.store_matches()
    yield walk.go("learn/cafe", ".playable")
    yield walk.go("play/live", ".player")
    yield walk.tap("menu", "dialog")
    yield walk.tap("help", "dialog .picture")
    walk.close()
    walk.tap("menu", "dialog")
    yield walk.tap("settings", "dialog .switch")
    walk.close()
    walk.tap("menu", "dialog")
    yield walk.tap("concede", "dialog .row")
    walk.close()
    yield walk.go("play/done", ".sheet")
    yield walk.go("replay/done/1", "input[name=move]")
