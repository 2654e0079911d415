"""The four places, my face, installing and the settings."""

from tests.browser.inside import run_python
from tests.sockets import Client


def tour(walk):
    yield walk.go("", "#company .face")
    yield walk.go("real-tiles", ".first-line:visible")
    yield walk.go("face", ".looks")
    yield walk.go("settings", ".switch")
    yield walk.go("install", "[role=status]")
    yield walk.go("moved/%7B%22settings%22%3A%7B%7D%7D", "[data-do=claim]")
    yield walk.go("arrive", "[data-do=start_afresh]")
    walk.store_matches()
    yield walk.go("me", ".record")
    body = "from client.platform.net.identity import device_secret\nreturn device_secret()"
    me = Client(walk.server, run_python(walk.page, body))
    for rules in ("cafe", "cut-throat", "six-love", "dominican"):
        me.do("create", name="Guillermina", rules=rules, timer=86_400)
        me.do("start")
    yield walk.go("", "[data-do=all_waiting]")
    yield walk.tap("all_waiting", "dialog .errand")
    yield walk.go("online", ".table-row")
    yield walk.tap("ask_to_dismiss", "dialog")
