"""A club after 4 nights and after 520, on a slow phone: python -m tests.bench.clubs [FOLDER]

A folder keeps the data for the next run. `old_club.py` says how it is made.
"""

import json
import shutil
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.old_club import A_SEASON, CLUB, build
from tests.bench.startup import blank_page_time, longest_task, report, site_with_blank_page
from tests.browser.driving import QUICK, button, launch, new_phone, visit, wait_until_installed
from tests.browser.inside import run_python
from tests.browser.warm import warm_server

RUNS = 5
TIMED = """([address, sign, count]) => new Promise((done) => {
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    if (document.querySelectorAll(sign).length < count) return;
    watcher.disconnect();
    done(performance.now() - began);
  });
  watcher.observe(document, {childList: true, subtree: true, attributes: true});
  if (address) return location.hash = '#/' + address;
  const form = document.querySelector('form.pairing:not(.done)');
  [form.score0.value, form.score1.value] = [255, 120];
  form.requestSubmit();
})"""
PAGES = {
    "the club": (f"clubs/{CLUB}", ".club-ways"),
    "its season": (f"clubs/{CLUB}/season", ".club-season tbody"),
    "its ratings": (f"clubs/{CLUB}/best", ".club-rating"),
}
SYNC = """
    from client.platform.storage.logs import open_log
    from client.platform.sync.schedule import sync_now
    if given:
        await (await open_log("desk:" + given[0], prefixes=["about/"])).save(given[1])
    return await sync_now()
"""


@contextmanager
def slowed(page):
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def opening(address, sign, page, _):
    visit(page, "settings")
    page.wait_for_timeout(300)
    return [address, sign, 1]


def opening_a_member(known, page, run):
    return opening(f"clubs/{CLUB}/member/{known['members'][run]}", ".club-hero dl", page, run)


def opening_after_a_change(desk, page, run):
    visit(page, "settings")
    assert run_python(page, SYNC, [desk, {"about/note": f"Note {run}"}])
    return [*PAGES["the club"], 1]


def entering(desk, page, run):
    visit(page, "desk/" + desk)
    page.locator("form.pairing").first.wait_for()
    page.wait_for_timeout(500)
    return ["", "form.pairing.done", run + 1]


def compare(what, prepare, pages, blank):
    """Times something in turn on each phone, and then once more for its longest task."""
    times = {size: [] for size in pages}
    for run in range(RUNS):
        for size, page in pages.items():
            given = prepare(page, run)
            with slowed(page):
                times[size].append(page.evaluate(TIMED, given))
            page.wait_for_timeout(700)
    report(what, median(times["many"]), median(times["few"]), 1.5)
    for size, page in pages.items():
        given = prepare(page, RUNS)
        with slowed(page):
            longest = longest_task(page, partial(and_what_follows, page, given))
        report(f"  its longest task, with {size} nights", longest, blank, 0.25)


def and_what_follows(page, given):
    page.evaluate(TIMED, given)
    page.wait_for_timeout(2000)


def organiser(browser, server, secret):
    page = new_phone(browser, {**QUICK, "secret": secret}).new_page()
    page.context.set_default_timeout(200_000)
    page.goto(server.url + "#/settings")
    wait_until_installed(page)
    assert run_python(page, SYNC)
    took = [page.evaluate(TIMED, [*shown, 1]) for shown in PAGES.values()]
    print("first openings, not slowed:", *[f"{each:.0f} ms" for each in took], flush=True)
    return page


def newcomer(browser, server, code):
    page, sizes = new_phone(browser).new_page(), []
    page.context.set_default_timeout(90_000)
    page.goto(server.url + "#/clubs/join/" + code)
    page.get_by_label("Your name").fill("New")
    wait_until_installed(page)

    def note(response):
        if "/api/" in response.url:
            sizes.append(int(response.headers.get("content-length", 0)))

    page.on("response", note)
    button(page, "Join the club").click()
    page.locator(".club-ways").wait_for()
    before = sum(sizes)
    page.get_by_role("heading", name="Season 10").wait_for()
    assert f"{A_SEASON + 1} nights" in page.locator(".club-table").first.inner_text()
    print(f"a new member's download: {sum(sizes) / 1e6:.2f} MB (target 2), ", end="")
    print(f"with the first page shown after {before / 1e6:.2f} MB")


def main(folder):
    if not (folder / "known.json").exists():
        folder.mkdir(exist_ok=True)
        (folder / "known.json").write_text(json.dumps(build(folder)))
    known = json.loads((folder / "known.json").read_text())
    for name, edits, size in known["sizes"]:
        print(f"{name}: {edits} edits, {size / 1e6:.2f} MB")
    with ExitStack() as stack:
        playwright, servers = stack.enter_context(sync_playwright()), {}
        with site_with_blank_page() as (url, _):
            blank = blank_page_time(playwright, url)
        for size in ("few", "many"):
            copy = stack.enter_context(tempfile.TemporaryDirectory())
            shutil.copy(folder / size / "knock.db", copy)
            servers[size] = stack.enter_context(warm_server(copy))
        browser, desk = launch(playwright), known["tonight"]
        pages = {size: organiser(browser, servers[size], known["secret"]) for size in servers}
        compare("entering a result", partial(entering, desk), pages, blank)
        for what, shown in PAGES.items():
            compare("opening " + what, partial(opening, *shown), pages, blank)
        compare("opening a member's page", partial(opening_a_member, known), pages, blank)
        changed = partial(opening_after_a_change, desk)
        compare("opening the club after a change", changed, pages, blank)
        newcomer(browser, servers["many"], known["code"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
