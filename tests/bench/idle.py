"""Idle screens, and news in a full café: python -m tests.bench.idle [screens | cafe]"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from statistics import median
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright
from websockets.exceptions import ConnectionClosed

from engine.tournament.about import MOST_TEAMS
from engine.tournament.people import MOST_FROM_PHONES, MOST_PLAYERS
from tests.browser.club_inside import copy_for, store_log
from tests.browser.driving import button, launch, new_phone, visit, wait_for_my_move
from tests.browser.idling import SKIPPING_CLOCK, idle, set_hidden
from tests.browser.inside import run_python
from tests.browser.warm import warm_server
from tests.club_phones import CLUB
from tests.desk_phones import DeskPhone
from tests.sockets import Client, Device, seat_players

MINUTES = 4
SECONDS_OF_RESULTS = 16
WHEN_SHOWN = """(score) => { window.shown = new Promise((done) => {
  const look = () => document.querySelector('.pairings').textContent.includes(score) &&
    done(Date.now() / 1000);
  new MutationObserver(look).observe(document, {childList: true, subtree: true});
}) }"""


def screens(page, server):
    """Opens each in turn, and yields its name."""
    desk = DeskPhone(server).begin(*"ABCDEFGH", fixed_pairs=True).draw()
    desk.pair(round(time.time() * 1000)).sync()
    code, token = desk.event["code"], desk.event["rounds"][0][0]["token"]
    store_log(page, "club:" + CLUB, copy_for(page).found().log)
    opening = """
        from client.platform.storage.logs import open_log
        await open_log(given[0], create=True, key=given[1])
    """
    run_python(page, opening, ["desk:" + desk.desk_id, desk.keys[0]])
    table = seat_players([server] * 4)[0]
    for name, address, sign in (
        ("home", "", "#home"),
        ("History", "history", ".sync-line"),
        ("Devices", "devices", "[data-do=show_link_code]"),
        ("a club", "clubs/" + CLUB, ".club-ways"),
        ("the daily deal", "daily", "#screen .primary"),
        ("Play online", "online", ".ways-in"),
        ("an online table", "t/" + table.state["code"], ".table"),
        ("an event's room", "e/" + code, ".pairings"),
        ("its projector", f"e/{code}/projector", ".projector"),
        ("its desk", "desk/" + desk.desk_id, ".desk-status.live"),
        ("a table's pad", f"pad/{code}/{token}", ".pad"),
    ):
        visit(page, address)
        page.wait_for_selector(sign)
        yield name
    visit(page, "play")
    wait_for_my_move(page)
    yield "a match against bots"


def idle_screens(browser, server):
    page = new_phone(browser).new_page()
    page.add_init_script(SKIPPING_CLOCK)
    page.on("console", lambda message: "Traceback" in message.text and print(message.text))
    page.goto(server.url)
    button(page, "Play now").wait_for()
    print(f"{'A minute of':22}requests (target 4), hidden (0); timers, hidden")
    for name in screens(page, server):
        idle(page, 30)
        shown = idle(page, 60 * MINUTES)
        set_hidden(page, True)
        hidden = idle(page, 60 * MINUTES)
        set_hidden(page, False)
        figures = [
            len(shown["requests"]),
            len(hidden["requests"]),
            shown["timers"],
            hidden["timers"],
        ]
        print(f"{name:22}" + "".join(f"{each / MINUTES:8.2f}" for each in figures))
    page.context.close()


def keep_up(phone, path, answers):
    """Makes three requests on each piece of news, and sooner than the app would."""
    headers = {"Authorization": "Bearer " + phone.secret, "Accept-Encoding": "gzip"}
    with suppress(ConnectionClosed, OSError):  # the server has stopped
        while True:
            with suppress(TimeoutError):
                phone.news(until="room")
                for route in (path, "tables", "tables"):
                    try:
                        answer = urlopen(Request(f"{phone.server.url}api/{route}", None, headers))
                        answer.read()
                    except HTTPError as refused:
                        answer = refused
                    answers[answer.status] += 1


def full_cafe(browser, server):
    """Every phone signs in and follows the room, from one address, while every table reports."""
    desk = DeskPhone(server).begin(sign_in_open=True, fixed_pairs=True).sync()
    phones, answers, refused = [Device(server) for _ in range(MOST_FROM_PHONES)], Counter(), 0
    path = desk.path
    for number, phone in enumerate(phones):
        phone.http("PUT", "device", {"label": "phone", "stint": 0})
        reply = phone.http("POST", path + "/players", {"name": f"P{number % MOST_PLAYERS}"})
        refused += reply.get("error") == "too_fast"
    event = desk.sync().draw().pair().sync().event
    assert len(event["teams"]) == MOST_TEAMS
    projector = new_phone(browser, viewport={"width": 1920, "height": 1080}).new_page()
    projector.goto(f"{server.url}#/e/{event['code']}/projector")
    projector.wait_for_selector("html[data-compiled] .pairings")
    sockets = [Client(server, phone.secret) for phone in phones]
    for phone in sockets:
        phone.do("follow", topics=["account", "logs", "room/" + event["code"]])
        threading.Thread(target=keep_up, args=(phone, path, answers), daemon=True).start()
    delays, rng, began = [], random.Random(1), time.time()
    for table, match in enumerate(event["rounds"][0]):
        is_timed, points = table % 8 == 7, 900 + table
        if is_timed:
            projector.evaluate(WHEN_SHOWN, str(points))
        sent, said = time.time(), {"score": [points, rng.randrange(100)], "is_final": True}
        refused += "error" in phones[table].http("PUT", f"{path}/matches/{match['token']}", said)
        if is_timed:
            delays.append(projector.evaluate("shown") - sent)
        time.sleep(SECONDS_OF_RESULTS / len(event["rounds"][0]))
    rate = answers.total() / (time.time() - began)
    print(f"{len(phones)} phones and {MOST_TEAMS // 2} results: {rate:.0f} requests a second")
    print(f"refused: {refused + answers.total() - answers[200]} (target 0)")
    print(
        f"a result on the projector: {median(delays):.2f} s, at most {max(delays):.2f} (target 1)"
    )


if __name__ == "__main__":
    with sync_playwright() as playwright, launch(playwright, "--disable-gpu") as chromium:
        for word, measure in (("screens", idle_screens), ("cafe", full_cafe)):
            if sys.argv[1:] in ([], [word]):
                with tempfile.TemporaryDirectory() as folder, warm_server(folder) as running:
                    measure(chromium, running)
