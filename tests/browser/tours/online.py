"""Online tables."""

from tests.sockets import Client


def tour(walk):
    yield walk.go("online", "input[name=code]")
    yield walk.go("online/create", ".switch")
    host = Client(walk.server)
    table = {"rules": "cafe", "options": {"redeal_doubles": 0}, "timer": 90}
    code = host.do("create", name="Guillermina", **table)["state"]["code"]
    yield walk.go("t/" + code, "input[name=name]")
    walk.page.locator("input[name=name]").fill("Ana")
    walk.page.locator("form[data-do=sit] button").click()
    host.until(lambda state: state["players"][1])
    host.do("leave")
    walk.page.locator("[data-do=start]").wait_for()
    yield "lobby"
    yield walk.tap("start", ".rack button")
    yield walk.tap("open_chat", "dialog")
    yield walk.go(f"t/{code}/tv", ".big-screen .player")
