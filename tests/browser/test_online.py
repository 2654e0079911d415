import json
import re

from playwright.sync_api import expect

from engine.api import replay
from tests.browser.driving import (
    MOVING,
    NEXT_CONTROL,
    button,
    rack,
    take_turn,
    tiles_held,
    wait_for_my_move,
)
from tests.browser.inside import run_python
from tests.sockets import Client, query, seat_players


def create_table(phone, url, name="Ana", **settings):
    host = phone(url + "#/online/create", **settings)
    host.get_by_label("Your name").fill(name)
    button(host, "Create table").click()
    return host, host.locator(".code").inner_text()


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()
    expect(button(page, "Leave table")).to_be_visible()


def play(pages, turns=None):
    """Until that many turns are taken, or everyone is offered a rematch."""
    taken = 0
    while taken != turns and not all(button(page, "Play again").count() for page in pages):
        for page in pages:
            if taken != turns and page.locator(NEXT_CONTROL).count():
                tapped = take_turn(page)
                taken += tapped != "Play again"
                for other in pages if tapped in ("I'll open", "I'll pose") else ():
                    expect(button(other, tapped)).to_have_count(0)
        pages[0].wait_for_timeout(30)


def test_four_phones_finish_a_match_through_a_reload_a_tunnel_and_a_restart(server, phone):
    url = f"http://cafe.test:{server.port}/"
    to_sixty = {"cafe": {"target": 60}}
    ana, code = create_table(phone, url, context=MOVING, game="cafe", options=to_sixty)
    assert ana.locator(".qr").evaluate("image => image.decode().then(() => image.complete)")
    bo, cy, di = [phone(f"{url}t/{code}") for _ in range(3)]
    expect(bo.get_by_text("Ana invites you to play")).to_be_visible()
    for page, name in ((bo, "<i>Bo</i>"), (cy, "Cy"), (di, "Di")):
        sit_down(page, name)
    expect(bo.get_by_text("Points to win: 60")).to_be_visible()
    bo.get_by_label("Message").fill("<b>hola</b>")
    button(bo, "Send").dblclick()
    expect(ana.get_by_text("<i>Bo</i> <b>hola</b>")).to_be_visible()
    ana.get_by_label("Mute <i>Bo</i>").check()
    expect(ana.get_by_text("<b>hola</b>")).to_have_count(0)
    cy.get_by_label("Message").fill("half a li")
    button(ana, "Start").click()
    expect(cy.locator("#toast")).to_contain_text("Your message is kept")
    pages = [ana, bo, cy, di]
    play(pages, 7)

    tiles = tiles_held(bo)
    bo.reload()
    assert tiles_held(bo) == tiles
    play(pages, 1)

    ana.wait_for_timeout(500)
    away = next((page for page in pages if page.locator(".playable").count()), cy)
    stored, tiles = query(server, "SELECT count(*) FROM actions"), tiles_held(away)
    away.context.set_offline(True)
    expect(away.locator(".table").get_by_text("Not connected").first).to_be_visible()
    for tile in tiles:
        button(away, tile).click(force=True)
    away.context.set_offline(False)
    expect(away.locator(".notice")).to_be_empty()
    assert (query(server, "SELECT count(*) FROM actions"), tiles_held(away)) == (stored, tiles)
    play(pages, 3)

    server.kill()
    expect(di.locator(".table").get_by_text("Not connected").first).to_be_visible()
    server.start()
    for page in pages:
        expect(page.locator(".table").get_by_text("Not connected").first).to_have_count(0)
    play(pages)

    records = [json.loads(text) for (text,) in query(server, "SELECT record FROM history")]
    assert len(records) == 4
    assert ana.locator(".score b").all_inner_texts() == [
        str(n) for n in replay(records[0])["score"]
    ]
    expect(cy.get_by_text("Deal checked. Your phone helped")).to_be_visible()
    button(cy, "Chat").click()
    expect(cy.get_by_label("Message")).to_have_value("half a li")
    button(cy, "Close").click()
    for page in pages:
        button(page, "Play again").click()
    expect(rack(ana)).to_have_count(7)


def test_quick_match_offers_bots_and_a_big_screen_shows_no_hand(server, phone):
    ana = phone(server.url + "#/online/quick")
    expect(ana.get_by_text("Nobody is waiting")).to_be_visible()
    stranger = Client(server)
    alias = stranger.do("quick", rules="six-love")["state"]["you"]["alias"]
    button(ana, re.compile(alias)).click()
    button(ana, "Block " + alias).click()
    button(ana, "Block").click()
    button(ana, "Quick match").click()
    expect(ana.get_by_text("Nobody else is waiting")).to_be_visible()
    button(ana, "Fill the seats with bots").click()
    take_turn(ana)
    wait_for_my_move(ana)
    expect(ana).to_have_title(re.compile("Your turn"))
    expect(button(ana, "Coach")).to_have_count(0)
    television = ana.context.new_page()
    button(ana, "Menu").click()
    button(ana, "Show on a big screen").click()
    television.goto(ana.locator(".address").inner_text())
    button(ana, "Close").click()
    television.set_viewport_size({"width": 1280, "height": 720})
    expect(television.locator(".player")).to_have_count(4)
    lowest = "parts => Math.max(...parts.map(part => part.getBoundingClientRect().bottom))"
    rim = television.locator(".table").evaluate("it => getComputedStyle(it, '::before').top")
    assert television.locator(".score *").evaluate_all(lowest) <= float(rim.removesuffix("px"))
    expect(television.locator(".line .tile")).to_have_count(ana.locator(".line .tile").count())
    expect(rack(television)).to_have_count(0)
    button(ana, "Chat").click()
    expect(ana.get_by_label("Message")).to_have_count(0)
    button(ana, "Thanks").click()
    expect(television.locator(".bubble").get_by_text("Thanks")).to_be_attached()


def test_a_latecomer_joins_the_rematch_and_the_sheet_says_when_the_line_is_down(server, phone):
    [ana] = seat_players([server])
    bo = phone(f"{server.url}t/{ana.state['code']}", name="Bo")
    button(bo, "Join the next match").click()
    button(bo, "Sit down").click()
    expect(bo.get_by_text("You will sit down for the next match")).to_be_visible()
    assert ana.act("0 concede")["ok"]
    ana.do("ready", **ana.at())
    expect(rack(bo)).to_have_count(7)
    assert ana.until(lambda state: state["view"]["winner"] is None) and ana.act("0 concede")["ok"]
    button(bo, "Play again").click()
    expect(bo.locator(".sheet")).to_contain_text("Waiting for Ana")
    bo.context.set_offline(True)
    expect(bo.locator(".sheet")).to_contain_text("Not connected")


def test_settings_and_help_open_without_leaving_the_table(server, phone):
    ana = phone(server.url + "#/online/quick", name="Ana")
    sent = []
    ana.on("websocket", lambda it: it.on("framesent", lambda text: sent.append((it, text))))
    button(ana, "Quick match").click()
    button(ana, "Fill the seats with bots").click()
    take_turn(ana)
    wait_for_my_move(ana)
    line = ana.locator(".line .tile")
    laid = line.count()
    button(ana, "Menu").click()
    button(ana, "How to play").click()
    expect(ana.get_by_role("heading", name="The key")).to_be_visible()
    button(ana, "Back to the table").click()
    button(ana, "Menu").click()
    button(ana, "Settings").click()
    ana.get_by_label("Easy to see").check()
    button(ana, "Close").click()
    expect(line).to_have_count(laid)
    expect(ana.locator(".line .tip").first).to_be_visible()
    take_turn(ana)
    played_on = {socket for socket, text in sent if '["act"' in text}
    assert [socket.is_closed() for socket in played_on] == [False]


def test_a_phone_sees_through_a_rigged_deal(server, phone):
    ana = Client(server)
    ana.do("create", name="Ana", rules="six-love")
    ana.do("start")
    ana.act("0 concede")
    body = """
        from client.online.fairness import new_share, note_accepted, verdict
        shuffle, view = given["shuffle"], given["view"]
        eight = "6-6 6-5 6-4 6-3 6-2 6-1 6-0 0-0".split()
        other_tile = [tile for tile in eight if tile not in view["tiles"]]
        found = [
            verdict(shuffle, view, shuffle["commitment"]),
            verdict({**shuffle, "seed": "00"}, view, None),
            verdict(shuffle, {**view, "moves": [], "tiles": other_tile}, None),
            verdict(shuffle, view, "another commitment"),
        ]
        new_share(shuffle["commitment"])
        note_accepted(shuffle["commitment"])
        return [*found, verdict(shuffle, view, None)]
    """
    assert run_python(phone(server.url), body, ana.state) == ["fair", *["rigged"] * 4]
