"""History, pairing and the master bot on a slow phone: python -m tests.bench.phone"""

import json
import random
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from engine.play.view import awaited, seat_view
from engine.tournament.files import desk_event
from tests.bench.startup import (
    BLANK,
    RUNS,
    longest_task,
    phone,
    play_a_hand_by_touch,
    report,
    site_with_blank_page,
    time_to_ready,
)
from tests.browser.driving import wait_until_installed
from tests.browser.inside import entry_for, run_python, store_match
from tests.nights import finish, pair
from tests.playing import TABLES, device_head, random_log, random_steps, table_name

COPY_A_MATCH = """(count) => new Promise((done) => {
  indexedDB.open('knock').onsuccess = ({target: {result: database}}) => {
    const transaction = database.transaction(['matches', 'actions'], 'readwrite');
    const [matches, actions] = ['matches', 'actions'].map((name) => transaction.objectStore(name));
    const [first, log] = [matches.get('seed'), actions.getAll(IDBKeyRange.bound(['seed',
        0], ['seed', 1e9]))];
    log.onsuccess = () => {
      const {outbox, ...row} = first.result;
      for (let n = 1; n < count; n++) {
        matches.put(JSON.parse(JSON.stringify(row).replaceAll('seed', 'm' + n)));
        actions.put(log.result.join('\\n'), ['m' + n, 0]);
      }
    };
    transaction.oncomplete = done;
  };
})"""
OPEN_HISTORY = """() => new Promise((done) => {
  const began = performance.now();
  new MutationObserver(() => document.querySelector('button.match') &&
      done(performance.now() - began))
    .observe(document, {childList: true, subtree: true});
  location.hash = '#/history';
})"""
TIMED = """
    from client.platform.chance import below
    from client.platform.page import now, pause
    {imports}
    times = []
    for each in given:
        await pause()
        began = now()
        {work}
        times.append(now() - began)
    return times
"""


def history_time(playwright, url, count):
    with tempfile.TemporaryDirectory() as profile:
        with phone(playwright, profile, throttle=1) as page:
            page.goto(url)
            wait_until_installed(page)
            head = device_head("seed")
            log = random_log(head, 1, hands=99)
            assert entry_for(head, log)["summary"]["winner"] is not None
            store_match(page, head, log)
            page.evaluate(COPY_A_MATCH, count)
        times = []
        for _ in range(RUNS):
            with phone(playwright, profile, offline=True) as page:
                page.goto(url)
                wait_until_installed(page)
                page.wait_for_timeout(1500)
                times.append(page.evaluate(OPEN_HISTORY))
        return median(times)


def events_of_64_teams():
    """Before each of rounds 2 to 7."""
    rng, event = (
        random.Random(1),
        desk_event({"teams": [f"T{n}" for n in range(64)], "rounds_planned": 7}),
    )
    for _ in range(6):
        pair(event)
        finish(event["rounds"][-1], rng)
        yield json.loads(json.dumps(event))


def choices(heads):
    for seed, head in enumerate(heads):
        for _, progress, _ in random_steps(head, seed, hands=2):
            for seat in awaited(progress.match):
                if len((view := seat_view(progress.match, seat))["legal"]) > 1:
                    yield view


def masters_moves(page, blank, name, heads):
    body = TIMED.format(
        imports="from engine.bots import decide", work="decide('master', each, below)"
    )
    times = run_python(page, body, list(choices(heads)))
    report(f"{name}: master's slowest of {len(times)} moves", max(times), blank, 1)
    report(f"{name}: master's median move", median(times), blank, 1)


def thinking(playwright, url):
    with tempfile.TemporaryDirectory() as profile:
        with phone(playwright, profile, throttle=1) as page:
            page.goto(url)
            wait_until_installed(page)
            page.evaluate("page => caches.open('bench').then(cache => cache.add(page))", BLANK)
            page.evaluate(
                "localStorage['knock.settings'] = JSON.stringify({partner: "
                "'master', opponents: 'master'})"
            )
        blanks = []
        for _ in range(RUNS):
            with phone(playwright, profile, offline=True) as page:
                blanks.append(time_to_ready(page, url + BLANK))
        blank = median(blanks)
        with phone(playwright, profile, offline=True) as page:
            page.context.set_default_timeout(200_000)
            time_to_ready(page, url + "#/play/new")
            report(
                "longest task against masters",
                longest_task(page, lambda: play_a_hand_by_touch(page)),
                blank,
                0.125,
            )
            body = TIMED.format(
                imports="from engine.tournament.pairing import next_round",
                work="next_round(each, below)",
            )
            report(
                "slowest pairing of 64 teams",
                max(run_python(page, body, list(events_of_64_teams()))),
                blank,
                1,
            )
            masters_moves(page, blank, "Six Love and Café", TABLES[:2] * 4)
            for head in TABLES[6:]:
                masters_moves(page, blank, table_name(head), [head])


if __name__ == "__main__":
    with site_with_blank_page() as (address, _), sync_playwright() as driver:
        thinking(driver, address)
        few, many = [history_time(driver, address, count) for count in (50, 5000)]
        report("History with 5,000 matches against 50", many, few, 1.5)
