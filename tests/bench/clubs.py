"""Opening a small club and a large one on a slow phone: python -m tests.bench.clubs"""

import random
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from engine.clubs.nights import record_night
from engine.tournament.files import desk_event
from tests.browser.club_inside import copy_for, store_log
from tests.browser.driving import launch, new_phone, visit, wait_until_installed
from tests.browser.warm import warm_server
from tests.club_life import event_file, pad_result

SIZES = {"small": (20, 100, 3), "large": (200, 10_000, 36)}
"""Members, results and nights."""
RUNS = 9
OPEN = """([address, sign]) => new Promise((done) => {
  const began = performance.now();
  new MutationObserver(() => document.querySelector(sign) && done(performance.now() - began))
    .observe(document, {childList: true, subtree: true});
  location.hash = '#/' + address;
})"""
PAGES = {"": ".club-ways", "/season": ".club-season", "/best": ".club-result"}


def grown_club(page, members, results, nights):
    rng, names = random.Random(1), [f"Member{n}" for n in range(members - 1)]
    club = copy_for(page).found(regulars=names)
    for night in range(nights):
        came = rng.sample(names, min(len(names) // 4 * 4, 48))
        teams = [" ".join(pair) for pair in zip(came[::2], came[1::2])]
        matches = [[team, team + 1, 250, rng.randrange(250)] for team in range(0, len(teams), 2)]
        date = f"{2020 + night // 12}-{night % 12 + 1:02}-05"
        event = event_file(f"n{night}", teams, *[matches] * 3, rounds_planned=3, date=date)
        club.write(record_night(club.club, desk_event(event)))
    people, me = club.roster.present(), club.me
    for n in range(results):
        a, b, c, d = rng.sample(people, 4)
        club.write({f"pad/{n}": pad_result([[a, b], [c, d]], rng.randrange(2), by=me)})
    return club


def time_to_open(page, address, sign, reloading):
    visit(page, "")
    if reloading:
        page.reload()
        wait_until_installed(page)
    page.wait_for_timeout(1500 if reloading else 300)
    throttle = page.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    took = page.evaluate(OPEN, [address, sign])
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return took


def main():
    with warm_server(tempfile.mkdtemp()) as server, sync_playwright() as playwright:
        browser, pages = launch(playwright), {}
        for size, counts in SIZES.items():
            page = pages[size] = new_phone(browser).new_page()
            page.goto(server.url)
            wait_until_installed(page)
            page.context.set_offline(True)
            store_log(page, "club:bench", grown_club(page, *counts).log)
            first = time_to_open(page, "clubs/bench", PAGES[""], False)
            print(f"{size}: the first opening after the whole club arrived took {first:.0f} ms")
        trials = [("", True, RUNS), ("", False, RUNS), ("/season", False, 3), ("/best", False, 3)]
        for inner, reloading, runs in trials:
            times = {size: [] for size in SIZES}
            for _ in range(runs):
                for size, page in pages.items():
                    times[size].append(
                        time_to_open(page, "clubs/bench" + inner, PAGES[inner], reloading)
                    )
            small, large = [median(times[size]) for size in SIZES]
            what = "club" + inner + (", just after starting the app" if reloading else "")
            print(f"{what}: small {small:.0f} ms, large {large:.0f} ms, {large / small:.2f}x")


if __name__ == "__main__":
    main()
