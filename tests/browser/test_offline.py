"""The installed app: whole matches, reloads, tabs, storage and updates."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from engine.api import replay
from engine.records.record import write_record
from tests.browser.driving import (
    button,
    play_until,
    rack,
    take_turn,
    tiles_held,
    wait_for_my_move,
    wait_until_installed,
)
from tests.browser.inside import run_python, stored_log
from tests.browser.table_positions import head_for, my_turn_after, open_position
from tests.running import knock

FULL_DISK = """
const add = IDBObjectStore.prototype.add;
IDBObjectStore.prototype.add = function (...row) {
  if (window.full) throw new DOMException('full', 'QuotaExceededError');
  return add.apply(this, row);
};
"""


def score_on_screen(page):
    return [int(points) for points in page.locator(".score b").all_inner_texts()]


@pytest.fixture
def static_site(tmp_path):
    assert knock("build", tmp_path / "games/knock")[0] == 0
    host = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=host.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{host.server_port}/games/knock/", tmp_path / "games/knock"
    host.shutdown()


@pytest.mark.parametrize(
    "game, target, kind", [("Six Love", 1, "cold_server"), ("Café 250", 50, "server")]
)
def test_a_whole_match_with_the_network_off(request, phone, game, target, kind):
    server = request.getfixturevalue(kind)
    page = phone(server.url, name="<b>Ana</b>")
    wait_until_installed(page)
    server.kill()
    page.context.set_offline(True)
    page.reload()
    button(page, "New game").click()
    page.get_by_text("More options").click()
    page.get_by_role("radio", name=game).check()
    button(page, "House rules").click()
    page.get_by_label("Points to win").fill(str(target))
    button(page, "Done").click()
    page.get_by_role("group", name="Opponents").get_by_label("Easy").check()
    button(page, "Start").click()
    play_until(page, "Play again")

    entry, log = stored_log(page)
    result = replay(write_record(entry["head"], log))
    assert [p.get("bot", p["name"]) for p in entry["head"]["players"]] == [
        "<b>Ana</b>",
        "easy",
        "club",
        "easy",
    ]
    assert max(result["score"]) >= target
    assert score_on_screen(page) == result["score"]
    won = int(result["winner"] == 0)

    button(page, "Play again").click()
    expect(rack(page)).to_have_count(7)
    button(page, "Menu").click()
    button(page, "Concede").click()
    button(page, "Concede").click()
    expect(page.locator(".tally b")).to_have_text(f"Us {won}, Them {2 - won}")


def test_reloading_or_reopening_resumes_the_same_position(server, phone):
    page = phone(server.url + "#/play")
    take_turn(page)
    take_turn(page)
    wait_for_my_move(page)
    tiles, laid = tiles_held(page), page.locator(".line .tile").count()
    page.reload()
    assert tiles_held(page) == tiles
    reopened = page.context.new_page()
    page.close()
    reopened.goto(server.url)
    expect(reopened.get_by_text("Carry on: Six Love")).to_be_visible()
    button(reopened, "Play now").click()
    assert tiles_held(reopened) == tiles
    expect(reopened.locator(".line .tile")).to_have_count(laid)
    reopened.go_back()
    expect(button(reopened, "Play now")).to_be_visible()


UNTOLD = """delete window.BroadcastChannel;
  addEventListener('knock-synced', (event) => event.stopImmediatePropagation());"""


@pytest.mark.parametrize("script", [None, UNTOLD], ids=["told", "untold"])
def test_two_tabs_cannot_corrupt_a_match(server, phone, script):
    first = phone(server.url + "#/play", script)
    wait_for_my_move(first)
    second = first.context.new_page()
    second.goto(first.url)
    take_turn(second)
    wait_for_my_move(second)
    before = stored_log(second)[1]
    if script:  # the first tab has not been told, and plays on from the old position
        take_turn(first)
    button(first, "Play here").click()
    assert tiles_held(first) == tiles_held_by_the_log(before)
    assert stored_log(first)[1] == before


def tiles_held_by_the_log(log):
    played = {tile for action in log for tile in (action[2:5], action[4:1:-1])}
    return [tile for tile in log[0][5:].split("/")[0].split() if tile not in played]


NO_STORAGE = """for (const name of ['indexedDB', 'localStorage'])
  Object.defineProperty(window, name, {configurable: true, get() { throw new DOMException(0) }});"""
BROKEN_WORKER = """window.Worker = class extends Worker {
  constructor() { super(URL.createObjectURL(new Blob(['self.postMessage(null)']))) }
};"""


@pytest.mark.parametrize("worker", ["", BROKEN_WORKER], ids=["with a worker", "compiling alone"])
def test_play_goes_on_without_storage(cold_server, phone, worker):
    page = phone(cold_server.url + "#/play", NO_STORAGE + worker)
    take_turn(page)
    expect(page.get_by_text("This device cannot save")).to_be_visible()
    tiles = tiles_held(page)
    button(page, "Back").click()
    button(page, "Play now").click()
    assert tiles_held(page) == tiles
    page.evaluate("location.hash = '#/devices'")
    button(page, "Save everything").click()
    expect(page.locator(".problem", has_text="This device cannot save matches.")).to_be_visible()


def test_saving_catches_up_when_there_is_room_again(server, phone):
    page = phone(server.url + "#/play", FULL_DISK)
    wait_for_my_move(page)
    page.evaluate("window.full = true")
    take_turn(page)
    expect(page.get_by_text("This device cannot save")).to_be_visible()
    page.evaluate("window.full = false")
    take_turn(page)
    wait_for_my_move(page)
    expect(page.get_by_text("This device cannot save")).to_have_count(0)
    assert tiles_held(page) == tiles_held_by_the_log(stored_log(page)[1])


@pytest.mark.whole_chromium
def test_a_static_subfolder_installs_and_updates_between_hands(static_site, phone):
    url, folder = static_site
    page = phone(url)
    wait_until_installed(page)
    problems = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in problems["installabilityErrors"]} <= {"in-incognito"}
    open_position(page, head_for("six-love"), my_turn_after(18))

    version = page.evaluate("knockSite.version")
    for name in ("index.html", "sw.js"):
        (folder / name).write_text((folder / name).read_text().replace(version, "next-version"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_selector("html.has-update", state="attached")
    update = button(page, re.compile("new version"))
    expect(update).to_have_count(0)
    play_until(page, "Next hand")
    score = score_on_screen(page)
    with page.expect_event("load"):
        update.click()
    assert page.evaluate("knockSite.version") == "next-version"
    page.context.set_offline(True)
    page.reload()
    expect(button(page, "Next hand")).to_be_visible()
    assert score_on_screen(page) == score


def test_plain_http_plays_and_says_why_it_cannot_install(cold_server, phone):
    page = phone(f"http://cafe.test:{cold_server.port}/")
    page.route("**/api/site", lambda route: route.fulfill(json={"protocol": 1}))  # it has no name
    button(page, "Install Knock").click()
    expect(page.get_by_text("need an https:// address")).to_be_visible()
    button(page, "Back").click()
    button(page, "Play now").click()
    take_turn(page)
    wait_for_my_move(page)


def test_a_long_chain_of_tasks_does_not_exhaust_the_stack(server, phone):
    body = """
        from client.platform.page import pause, promise
        async def link(remaining, done):
            await pause()
            if remaining:
                spawn(link(remaining - 1, done))
            else:
                done("finished")
        return await promise(lambda done: spawn(link(1100, done)))
    """
    assert run_python(phone(server.url), body) == "finished"
