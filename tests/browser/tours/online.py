"""Online tables."""

from tests.sockets import Client


def tour(walk):
    yield walk.go("online", ".ways-in")
    yield walk.go("online/quick", "section[role=status] h2")
    yield walk.go("online/create", "summary")
    host = Client(walk.server)
    table = {"rules": "cafe", "options": {"redeal_doubles": 0}, "timer": 86_400}
    code = host.do("create", name="Guillermina", **table)["state"]["code"]
    yield walk.go("t/" + code, "form[data-do=sit]")
    for field in walk.page.locator("input[name=name]:visible").all():
        field.fill("Ana")
    walk.page.locator("form[data-do=sit] button").click()
    host.until(lambda state: state["players"][1])
    host.do("leave")
    walk.wait_for("[data-do=start]")
    yield "lobby"
    walk.page.locator("summary").click()
    yield "table settings"
    yield walk.tap("big_screen", "dialog .address")
    walk.close()
    yield walk.tap("start", ".rack button")
    yield walk.tap("open_chat", "dialog")
    walk.close()
    yield walk.tap("menu", "dialog summary")
    yield walk.go(f"t/{code}/tv", ".big-screen .player")
    code = host.do("create", name="Guillermina", **table)["state"]["code"]
    host.do("start")
    yield walk.go("t/" + code, "[data-do=ask_for_seat]")
