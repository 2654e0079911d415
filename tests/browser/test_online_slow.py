"""Slow tables on the phone, the list of tables, and people who come and go."""

import base64
import json
import random
import re

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from tests.browser.driving import button, rack, take_turn, visit, wait_until_installed
from tests.sockets import Client, Device, eventually, query, seat_players

SECRET = "5" * 32
POINT = (
    ec.generate_private_key(ec.SECP256R1())
    .public_key()
    .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)
KEY = base64.urlsafe_b64encode(POINT).decode().rstrip("=")
LOSE_THE_FIRST_ANSWER = r"""{
  const send = WebSocket.prototype.send
  WebSocket.prototype.send = function (text) {
    if (!text.includes('["create"')) return send.call(this, text)
    WebSocket.prototype.send = send
    this.onmessage = null
    this.send(text)
  }
}"""


def play_for(client, until):
    """The other person, who is never online for longer than their own moves."""
    rng = random.Random(1)
    while not until(client.until(lambda state: until(state) or state["view"]["legal"])):
        client.act(rng.choice(client.view["legal"]))


def test_a_slow_game_waits_on_the_home_screen_and_can_be_left_offline(server, phone):
    ana = phone(server.url + "#/online/create", secret=SECRET)
    ana.get_by_label("Your name").fill("  ")
    button(ana, "Create table").click()
    expect(ana.get_by_role("alert")).to_have_text("Type the name that others will see.")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_label("Over days").check()
    ana.get_by_text("More options").click()
    ana.get_by_label("3 days").check()
    button(ana, "Create table").click()
    expect(ana.get_by_text("A slow table: 3 days for each move")).to_be_visible()
    code = ana.locator(".code").inner_text().replace("-", "")

    visit(ana, "")
    expect(button(ana, re.compile("^Waiting for players"))).to_be_visible()
    bo = Client(server)
    bo.do("join", code=code)
    bo.do("sit", name="Bo", seat=1)
    visit(ana, f"t/{code}?utm_source=chat")
    button(ana, "Start").click()
    rack(ana).first.wait_for()
    visit(ana, "")

    bo.until(lambda state: state["view"])
    play_for(bo, lambda state: state["view"]["awaited"] == [0])
    ana.reload()
    card = button(ana, re.compile("^Your move"))
    expect(card).to_contain_text(
        re.compile(r"Six Love You & .+:\s0 – Bo & .+:\s0\s· 3\sdays\sleft")
    )
    card.click()
    take_turn(ana)
    button(ana, "Menu").click()
    button(ana, "Nudge").click()
    bo.until(lambda state: "nudge" in [event["code"] for event in state["events"]])
    button(ana, "Menu").click()
    button(ana, "Nudge").click()
    expect(ana.locator("#toast")).to_have_text("They were nudged a short while ago.")

    button(ana, "Menu").click()
    ana.get_by_label("Knock for me").check()
    ana.context.set_offline(True)
    button(ana, "Leave table").click()
    button(ana, "Leave table").click()
    expect(ana.locator("#toast")).to_contain_text(
        "You will leave the table when the signal returns"
    )
    assert len(Device(server, SECRET).http("GET", "tables")["tables"]) == 1
    ana.context.set_offline(False)
    bo.until(lambda state: state["players"][0].get("left"))
    assert Device(server, SECRET).http("GET", "tables")["tables"] == []


@pytest.mark.whole_chromium
def test_notices_are_asked_for_by_a_tap_and_shown_by_the_worker(server, phone):
    # A test can reach no push service, so the browser's subscription alone is stood in for.
    subscription = {
        "endpoint": "https://fcm.googleapis.com/fcm/send/never-sent-to",
        "keys": {"p256dh": KEY, "auth": "A" * 22},
    }
    script = f"PushManager.prototype.subscribe = async () => ({json.dumps(subscription)})"
    page = phone(server.url + "#/settings", script, context={"permissions": ["notifications"]})
    wait_until_installed(page)
    page.get_by_label("Tell me when it is my move").check()
    expect(page.locator("#toast")).to_contain_text("You will be told of your moves")
    assert query(server, "SELECT count(*) FROM push_subscriptions") == [(1,)]

    notice = {
        "title": "Your move",
        "body": "Bo played",
        "url": "#/t/CDFHJK",
        "tag": "t",
        "badge": 1,
    }
    session = page.context.new_cdp_session(page)
    workers = []
    session.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: workers.extend(news["registrations"]),
    )
    session.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and workers)
    pushed = {"origin": server.url, "registrationId": workers[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", {**pushed, "data": json.dumps(notice)})
    shown = "navigator.serviceWorker.ready.then((worker) => worker.getNotifications())"
    eventually(lambda: page.evaluate(shown + ".then((all) => all[0]?.body)") == "Bo played")
    page.context.service_workers[0].evaluate(
        """async () => {
          const [notification] = await registration.getNotifications();
          const tap = new NotificationEvent('notificationclick', {notification});
          dispatchEvent(Object.assign(tap, {waitUntil: (work) => work.catch(() => {})}));
        }"""
    )
    expect(page).to_have_url(server.url + "#/t/CDFHJK")

    [(device,)] = query(server, "SELECT device FROM push_subscriptions")
    renewed = {**subscription, "endpoint": subscription["endpoint"] + "-either"}
    page.context.service_workers[0].evaluate(
        """(renewed) => {
          PushManager.prototype.subscribe = async () => renewed;
          dispatchEvent(Object.assign(new Event('pushsubscriptionchange'), {waitUntil() {}}));
        }""",
        renewed,
    )
    sql = "SELECT device, endpoint FROM push_subscriptions"
    eventually(lambda: query(server, sql) == [(device, renewed["endpoint"])])


def test_a_watcher_keeps_their_request_and_is_given_a_seat(server, phone):
    host = phone(server.url + "#/online/create", LOSE_THE_FIRST_ANSWER, name="Ana")
    button(host, "Create table").click()
    assert eventually(lambda: query(server, "SELECT code FROM tables"))
    visit(host, "online/create")
    button(host, "Create table").click()
    code = host.locator(".code").inner_text()
    assert query(server, "SELECT code FROM tables") == [(code.replace("-", ""),)]
    button(host, "Show on a big screen").click()
    television = host.context.new_page()
    television.goto(host.locator(".address").inner_text())
    expect(television.get_by_text("Empty seat")).to_have_count(3)
    expect(television.get_by_role("button", name="Sit here")).to_have_count(0)
    television.close()
    button(host, "Close").click()
    button(host, "Start").click()

    bo = phone(f"{server.url}t/{code}", name="Ana")
    button(bo, "Join the next match").click()
    button(bo, "Sit down").click()
    expect(button(bo, "Just watch")).to_be_visible()
    bo.reload()
    expect(bo.locator(".words")).to_contain_text(re.compile("(to play|poses). You will sit down"))
    expect(button(bo, "Just watch")).to_be_in_viewport(ratio=1)
    assert bo.locator(".felt").bounding_box()["height"] > 200
    visit(bo, "online")
    button(bo, re.compile("^Waiting for a seat")).click()
    button(host, "Menu").click()
    button(host, "Seat Ana 2").click()
    button(host, re.compile("takes over from")).first.click()
    expect(rack(bo).first).to_be_visible()

    full = seat_players([server] * 4, start=False)
    visit(bo, "t/" + full[0].state["code"])
    expect(bo.get_by_text("This table is full")).to_be_visible()


def test_chat_and_a_call_for_a_rematch_wait_for_someone_who_was_away(server, phone):
    ana, bo = Client(server, SECRET), Client(server)
    code = ana.do("create", name="Ana", rules="draw", timer=86_400)["state"]["code"]
    bo.do("join", code=code)
    bo.do("sit", name="Bo")
    ana.do("start")
    assert bo.until(lambda state: state["view"]) and bo.act("1 concede")["ok"]
    bo.do("chat", text="Again?")
    bo.do("ready", **bo.at())

    page = phone(server.url, secret=SECRET)
    button(page, re.compile("^Bo wants another match")).click()
    expect(page.locator(".sheet")).to_contain_text("Bo wants another match")
    expect(page.locator(".unread")).to_have_count(1)
    button(page, "Chat").click()
    expect(page.get_by_text("Bo Again?")).to_be_visible()
    page.reload()
    expect(button(page, "Chat")).to_be_visible()
    expect(page.locator(".unread")).to_have_count(0)
