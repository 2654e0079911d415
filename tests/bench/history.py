"""A long history on a new phone: python -m tests.bench.history [MATCHES]

It is downloaded and saved to a file, which is then opened and counted on another phone. Times are
the CPU of the page's thread.
"""

import json
import math
import random
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.driving import button, export, launch, new_phone, visit
from tests.browser.inside import store_match
from tests.browser.warm import warm_server
from tests.playing import device_head, random_log
from tests.sockets import Device

FEW, VISITS = 50, 7
COUNTED = {"statistics": ".headlines", "me": "dl.record", "history": "button.match"}


def history_of(count):
    """Whole matches over ten years, with 60 other people. The play repeats after 200."""
    rng, people = random.Random(1), [f"Player {n}" for n in range(60)]
    logs = [random_log(device_head("m"), seed, hands=99) for seed in range(min(count, 200))]
    for n in range(count):
        started = datetime(2016, 1, 1) + timedelta(seconds=n * 3650 * 86_400 // count)
        head = device_head(f"{rng.getrandbits(128):032x}", started=started.isoformat() + ".000Z")
        if n % 2:
            head["players"][1:] = [{"name": name} for name in rng.sample(people, 3)]
        holds = {"live": [f"{rng.getrandbits(48):012x}"], "ended": []}
        entered = {f"{rng.getrandbits(32):08x}": len(logs[n % 200])}
        yield {"head": head, "log": "\n".join(logs[n % 200]), "holds": holds, "entered": entered}


def account_with(server, count):
    device, matches = Device(server), list(history_of(count))
    device.http("PUT", "device", {"label": "bench", "stint": 0})
    for first in range(0, count, 50):
        reply = device.http("POST", "matches", {"stint": 0, "matches": matches[first : first + 50]})
        assert {result["status"] for result in reply["results"]} == {"stored"}
    return device.secret


def cpu_of(page, work):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    work()
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return metrics["TaskDuration"]


def opened(browser, url, **settings):
    context = new_phone(browser, settings, service_workers="block")
    context.set_default_timeout(600_000)
    if "secret" not in settings:
        context.route("**/api/**", lambda route: route.abort())
    page = context.new_page()
    page.goto(url + "#/devices")
    return page


def download(browser, server, count):
    """A new phone of an account, once it has everything, and the requests that brought it."""
    page, requests = opened(browser, server.url, secret=account_with(server, count)), []
    page.on("requestfinished", lambda each: "api/matches?" in each.url and requests.append(each))
    cpu = cpu_of(page, page.locator(".sync-line.done").wait_for)
    responses = [request.response() for request in requests]
    sent = sum(int(response.headers["content-length"]) for response in responses)
    bodies = [response.body() for response in responses]
    starts = [each["head"]["started"] for body in bodies for each in json.loads(body)["matches"]]
    assert len(starts) == count and starts == sorted(starts, reverse=True)
    page.context.route("**/api/**", lambda route: route.abort())
    return page, len(requests), sent, sum(map(len, bodies)), cpu


def visits(page, screen):
    """The first visit, and the usual one, which follows a match."""

    def look():
        visit(page, screen)
        page.locator(COUNTED[screen]).first.wait_for()

    first, later = cpu_of(page, look), []
    for number in range(VISITS):
        visit(page, "settings")
        head = device_head(f"{screen}-{number}")
        store_match(page, head, random_log(head, number, hands=99))
        page.wait_for_timeout(300)
        later.append(cpu_of(page, look))
    return first, median(later)


def with_file(browser, url, path, count):
    """A phone that has opened a file, and what that took."""
    page = opened(browser, url)
    button(page, "Save everything").wait_for()

    def work():
        page.get_by_label("Open a saved file").set_input_files(path)
        page.get_by_text(f"Imported: {count}.").wait_for()

    return page, cpu_of(page, work)


def download_and_save(browser, server, count, path):
    page, requests, sent, plain, cpu = download(browser, server, count)
    print(f"{count} matches, newest first: {requests} requests, {sent / 1e6:.2f} MB, {cpu:.1f} s")
    print(f"  {requests / math.ceil(count / 25):.2f} of the requests in pages of 25 (target 0.25)")
    print(f"  {sent / plain:.2f} of the {plain / 1e6:.1f} MB uncompressed (target 0.25)")
    saving = cpu_of(page, lambda: path.write_bytes(export(page, "Save everything")))
    print(f"Save everything: {saving:.1f} s, {path.stat().st_size / 1e6:.1f} MB")
    page.context.close()


def open_and_count(browser, server, count, path):
    records, few = json.loads(path.read_bytes())["matches"][:FEW], path.with_name("few.json")
    few.write_text(json.dumps(records))
    page, refereeing = with_file(browser, server.url, few, FEW)
    with_few = {screen: visits(page, screen)[1] for screen in COUNTED}
    page.context.close()
    page, opening = with_file(browser, server.url, path, count)
    print(f"Opening it: {opening:.1f} s, or {1000 * opening / count:.1f} ms a match")
    print(f"  {1000 * refereeing / FEW:.1f} ms a match for {FEW} bare records, which are refereed")
    for screen in COUNTED:
        first, usual = visits(page, screen)
        print(f"{screen}: {first:.1f} s once, then {1000 * usual:.0f} ms after a match")
        print(f"  {usual / with_few[screen]:.2f}x the same with {FEW} (target 2)")


def main(count=5000, parts=(download_and_save, open_and_count), path=None):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with warm_server(folder) as server:
            browser = launch(playwright, "--disable-gpu")
            for part in parts:
                part(browser, server, count, path or Path(folder) / "saved.json")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
