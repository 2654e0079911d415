"""History and devices."""


def tour(walk):
    walk.store_matches()
    yield walk.go("history", "button.match")
    yield walk.go("match/done", "button.match")
    yield walk.go("devices", ".file")
    yield walk.tap("show_link_code", ".qr")
