"""Start-up, long tasks and size, against a blank Brython page: python -m tests.bench.startup

With `starts`, it leaves out the hands in which it looks for long tasks.
"""

import logging
import sys
import tempfile
import threading
from contextlib import contextmanager
from statistics import median

from flask import Flask
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from run import system_chromium
from server.site.brython import whole_brython
from server.site.build import SiteFile, build_site, precached_size
from server.site.pages import pages
from tests.browser.driving import PHONE, QUIET, take_turn, wait_for_my_move, wait_until_installed

RUNS = 5
BLANK = "assets/blank.html"

# Taps Play now as soon as it exists, and notes when the table that takes taps has been painted.
PLAY_AT_ONCE = """
new MutationObserver((_, observer) => {
  if (!performance.getEntriesByName('table-live').length) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => { window.ready = performance.now() }));
}).observe(document, {childList: true, subtree: true});
addEventListener('DOMContentLoaded', () => {
  if (!location.hash) document.querySelector('[data-go=play]')?.click();
});
"""
MARK = "name => performance.getEntriesByName(name)[0].startTime"
# The Long Tasks API sees nothing under 50 ms, so tasks are read from a trace.
TASK_EVENT = "ThreadControllerImpl::RunTask"


@contextmanager
def site_with_blank_page():
    site = build_site(relay=True)
    # Brython as it comes, and precached like the app's own.
    brython = "assets/whole-brython.js"
    worker = site["sw.js"].body.replace(b'"files": [', f'"files": ["{brython}", '.encode())
    extras = [SiteFile(brython, whole_brython()), SiteFile("sw.js", worker)]
    page = (
        f'<!doctype html><script src="../{brython}"></script><body><script type="text/python">'
        "from browser import window; window.ready = window.performance.now()</script>"
    )
    extras.append(SiteFile(BLANK, page.encode()))
    app = Flask(__name__)
    app.register_blueprint(pages({**site, **{file.path: file for file in extras}}))
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://localhost:{server.port}/", site
    server.shutdown()


@contextmanager
def phone(playwright, profile, throttle=4, **options):
    """A newly started browser each time, as when an app is opened from the home screen."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=system_chromium(True), args=QUIET, viewport=PHONE, **options
    )
    context.set_default_timeout(40_000)
    page = context.pages[0]
    page.wait_for_timeout(1500)  # let the browser finish its own start
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    yield page
    context.close()


def time_to_ready(page, url):
    page.add_init_script(PLAY_AT_ONCE)
    page.goto(url, wait_until="commit")
    return page.wait_for_function("window.ready", polling=250).json_value()


def blank_page_time(playwright, url):
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as profile, phone(playwright, profile) as page:
            times.append(time_to_ready(page, url + BLANK))
    return median(times)


def longest_task(page, work):
    """In milliseconds, on the page's main thread, while `work` runs."""
    session = page.context.new_cdp_session(page)
    events, done = [], []
    session.on("Tracing.dataCollected", lambda chunk: events.extend(chunk["value"]))
    session.on("Tracing.tracingComplete", done.append)
    session.send("Tracing.start", {"categories": "toplevel"})
    work()
    session.send("Tracing.end")
    while not done:
        page.wait_for_timeout(100)
    main = {
        (e["pid"], e["tid"]) for e in events if e.get("args", {}).get("name") == "CrRendererMain"
    }
    tasks = [e for e in events if e["name"] == TASK_EVENT and (e["pid"], e["tid"]) in main]
    return max(task.get("dur", 0) for task in tasks) / 1000


def play_a_hand_by_touch(page):
    """Raw taps: Playwright's own selectors would be the longest tasks on the page."""
    while True:
        target = page.evaluate(
            """() => {
              const control = document.querySelector('.sheet .primary') ??
                document.querySelector('button.end') ??
                document.querySelector('.prompt .primary, .rack .playable');
              const box = control?.getBoundingClientRect();
              return box && [box.x + box.width / 2, box.y + box.height / 2,
                  !!control.closest('.sheet')];
            }"""
        )
        if target and target[2]:
            return
        if target:
            page.mouse.click(*target[:2])
        page.wait_for_timeout(400)


def first_visits(playwright, url):
    blank, app = [], []
    for _ in range(RUNS):
        for address, times in ((url + BLANK, blank), (url, app)):
            with tempfile.TemporaryDirectory() as profile, phone(playwright, profile) as page:
                times.append(time_to_ready(page, address))
                if times is app:
                    painted, loaded = page.evaluate(
                        """[performance.getEntriesByName('first-contentful-paint')[0].startTime,
                            performance.getEntriesByName('brython-loaded')[0].startTime]"""
                    )
                    assert painted < loaded, "the home screen was painted after Brython loaded"
    return median(blank), median(app)


def installed_starts(playwright, url, hands):
    """The medians for a blank page, the still, taps and the next paint; and the longest task."""
    blank, app, seen, live, tasks = [], [], [], [], []
    with tempfile.TemporaryDirectory() as profile:
        with phone(playwright, profile, throttle=1) as page:
            page.goto(url + "#/play")
            wait_until_installed(page)
            page.evaluate("page => caches.open('bench').then(cache => cache.add(page))", BLANK)
            for _ in range(3):
                take_turn(page)
            wait_for_my_move(page)
            page.wait_for_timeout(500)
        for _ in range(RUNS):
            for address, times in ((url + BLANK, blank), (url, app)):
                with phone(playwright, profile, offline=True) as page:
                    times.append(time_to_ready(page, address))
                    if times is app:
                        seen.append(page.evaluate(MARK, "table-still"))
                        live.append(page.evaluate(MARK, "table-live"))
        for _ in range(hands):
            with phone(playwright, profile, offline=True) as page:
                time_to_ready(page, url + "#/play/new")
                tasks.append(longest_task(page, lambda page=page: play_a_hand_by_touch(page)))
    return *map(median, (blank, seen, live, app)), max(tasks, default=0)


def report(name, value, baseline, target):
    print(f"{name}: {value:.0f} ms / {baseline:.0f} ms = {value / baseline:.3f} (target {target})")


def main():
    with site_with_blank_page() as (url, site), sync_playwright() as playwright:
        size = precached_size(site)
        print(f"precached: {size / 1000:.0f} KB (target 1000)")
        hands = 0 if "starts" in sys.argv else 3
        blank, seen, live, painted, task = installed_starts(playwright, url, hands)
        report("installed start, to seeing your tiles", seen, blank, 1)
        report("to a table that takes taps", live, blank, 1.5)
        report("to its next paint", painted, blank, "none")
        if hands:
            report("longest task in a hand", task, blank, 0.125)
        blank, app = first_visits(playwright, url)
        report("first visit", app, blank, 2.5)


if __name__ == "__main__":
    main()
