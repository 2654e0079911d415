"""Exporting 20,000 matches: python -m tests.bench.history_export [MATCHES]

Times are set beside the browser's own reading and stringifying of the same rows.
"""

import json
import sys
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.browser.driving import button, export, launch, new_phone, visit
from tests.browser.inside import store_match
from tests.browser.warm import warm_server
from tests.playing import device_head, random_log

_IN_STORES = """(count) => new Promise((done) => {
  indexedDB.open('knock').onsuccess = async ({target: {result: database}}) => {
    const transaction = database.transaction(['matches', 'actions'], 'readwrite');
    const [matches, actions] = ['matches', 'actions'].map((name) => transaction.objectStore(name));
    const all = (store) => new Promise((got) => {
      store.getAll().onsuccess = (event) => got(event.target.result);
    });
    const rows = await all(matches), logs = await all(actions);
    JSON.stringify([rows, logs]);
    for (let n = 1; n < count; n++) {
      const row = JSON.parse(JSON.stringify(rows[0]).replaceAll(rows[0].id, 'f' + (1e15 + n)));
      matches.put(row);
      actions.put(logs[0], [row.id, 0]);
    }
    transaction.oncomplete = done;
  };
})"""


def timed(page, work):
    """Its result, the seconds that it took, and the CPU seconds of the page's thread."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    began, result = time.perf_counter(), work()
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    return result, time.perf_counter() - began, metrics["TaskDuration"]


def main(count=20_000):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with warm_server(folder) as server:
            context = new_phone(launch(playwright), service_workers="block")
            context.set_default_timeout(600_000)
            context.route("**/api/**", lambda route: route.abort())
            page = context.new_page()
            page.goto(server.url)
            head = device_head("f" * 16)
            log = random_log(head, 1, hands=99)
            store_match(page, head, log)
            page.evaluate(_IN_STORES, count)
            _, *baseline = timed(page, lambda: page.evaluate(_IN_STORES, 0))
            visit(page, "devices")
            button(page, "Export records").wait_for()
            records, *as_records = timed(page, lambda: export(page, "Export records"))
            assert len(json.loads(records)) == count
            _, *as_sheet = timed(page, lambda: export(page, "Export CSV"))
    print(f"{count} matches of {len(log)} actions, {len(records) / 2**20:.0f} MB")
    for name, (seconds, cpu) in {"read": baseline, "records": as_records, "CSV": as_sheet}.items():
        print(f"{name}: {seconds:.1f} s ({seconds / baseline[0]:.1f}x), {cpu:.1f} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
