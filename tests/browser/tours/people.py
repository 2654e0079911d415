"""People: a first match by link, the same four again, a weekly table, an invitation and a block."""

from playwright.sync_api import expect

from tests.sockets import Client, eventually, seat_players


def tour(walk):
    page = walk.page
    host, *others = seat_players([walk.server] * 3, "cafe", start=False)
    yield walk.go("join", "input[name=code]")
    page.locator("input[name=code]").fill(
        f"¡Ven! {walk.server.url}t/{host.state['code']}?from=chat"
    )
    page.keyboard.press("Enter")
    page.locator("input[name=name]").fill("Guillermina")
    page.locator("form[data-do=sit] button").click()
    me = host.until(lambda state: state["players"][3])["players"][3]
    host.do("start")
    assert host.act("0 concede")["ok"]

    walk.go("people", "[data-do=again]")
    walk.tap("again", ".sitter.invited")
    [card] = eventually(lambda: others[1].http("GET", "tables").get("invitations"))
    state = others[1].do("join", code=card["code"])["state"]
    assert (state["rules"], state["you"]["kept_seat"]) == ("cafe", 2)
    others[1].http("DELETE", "invitations/" + card["code"])
    yield walk.go("invite/" + card["code"], "[data-do=invite]")
    page.locator("[data-do=invite]").click()
    eventually(lambda: others[1].http("GET", "tables").get("invitations"))

    walk.go("weekly", "input[name=call]")
    page.locator("input[name=call]").fill("https://meet.example/" + "domingo" * 8)
    yield "weekly"
    page.locator(".dock button").click()
    walk.wait_for(".call-link")
    yield "standing"

    Client(walk.server, host.secret).do("create", name="Ana", rules="draw", guests=[me])
    yield walk.go("people", "[data-do=ask_to_decline]")
    walk.tap("ask_to_decline", "[data-do=block]")
    walk.tap("block", "summary")
    expect(page.locator("[data-do=ask_to_decline], [data-do=again]")).to_have_count(0)
    page.locator("[data-go^='person/']").first.click()
    walk.wait_for(".our-record")
    yield "person"
