"""Writes a folder of today's stored formats: python -m tests.browser.formats_recorder FOLDER"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.club_inside import store_log
from tests.browser.driving import export, launch, new_phone, visit
from tests.browser.inside import run_python, store_match
from tests.browser.tour import Walk
from tests.browser.tours import clubs, desk, pad
from tests.browser.warm import warm_server
from tests.club_phones import CLUB
from tests.playing import device_head, random_log
from tests.sockets import Client

_DUMP = """() => new Promise((done) => {
  indexedDB.open('knock').onsuccess = async ({target: {result: database}}) => {
    const asked = (ask) => new Promise((got) => { ask.onsuccess = () => got(ask.result) });
    const stores = [];
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const indexes = [...store.indexNames].map((name) => {
        const {keyPath, multiEntry} = store.index(name);
        return {name, keyPath, multiEntry};
      });
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(asked));
      const rows = keys.map((key, n) => [key, values[n]]);
      stores.push({name, keyPath: store.keyPath, indexes, rows});
    }
    done({localStorage: {...localStorage}, version: database.version, stores});
  };
})"""
_SHARE_AND_DELETE = """
    from client.platform.storage.history_index import delete_match
    from client.platform.sync.devices import recovery_phrase, set_sharing
    await set_sharing("finished", True)
    await delete_match("deleted")
    return await recovery_phrase()
"""


def _play(page, match_id, rules, hands, cut=None):
    head = device_head(match_id, rules)
    store_match(page, head, random_log(head, 1, hands)[:cut])


def _live_a_little(page, server):
    """Returns the files that it exports, by name."""
    _play(page, "finished", "french", 99)
    _play(page, "deleted", "cuban", 1)
    phrase = run_python(page, _SHARE_AND_DELETE)
    run_python(page, pad.CLASH, run_python(page, pad.START, ["puerto-rican", ["Ana", "Bo"]]))
    event = desk.open_desk(page, desk.disputed())
    store_log(page, "club:" + CLUB, clubs.busy_club(page).log)
    for name in ("career", "squads"):
        list(Walk(page, server).through(name))
    clubs.sync(page)

    secret = page.evaluate("JSON.parse(localStorage['knock.settings']).secret")
    host = Client(server, secret)
    host.do("create", name="Ana", rules="cafe", timer=86_400, bots="easy")
    guest = Client(server)
    guest.http("PUT", "device", {"label": "phone", "stint": 0})
    guest.do("join", code=host.state["code"], name="Bo")
    guest.do("sit", seat=1, name="Bo")
    bo = guest.state["players"][1]
    guest.do("leave")
    assert host.http("PUT", "people/blocked/" + bo["person"], {"name": "Bo"})["blocked"]
    host.do("start")
    while host.view["phase"] != "between":
        host.until(lambda state: state["view"]["legal"] or state["view"]["phase"] == "between")
        if host.view["legal"]:
            host.act(host.view["legal"][0])
    clubs.sync(page)

    page.context.set_offline(True)
    _play(page, "unsynced", "draw", 1, 6)
    files = {"phrase.txt": phrase.encode()}
    visit(page, "devices")
    files["everything.json"] = export(page, "Save everything")
    visit(page, f"clubs/{CLUB}/settings")
    files["members.json"] = export(page, "Export the club")
    visit(page, event)
    page.locator('[data-do="tab"][data-arg="more"]').click()
    files["event.json"] = export(page, "Export the event")
    return files


def main(destination):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with warm_server(folder, "--pace", 0) as server:
            page = new_phone(launch(playwright)).new_page()
            page.goto(server.url)
            files = _live_a_little(page, server)
            files["browser.json"] = json.dumps(page.evaluate(_DUMP)).encode()
            with closing(sqlite3.connect(server.database)) as db:
                files["database.sql"] = "\n".join(db.iterdump()).encode()
    destination.mkdir()
    for name, data in files.items():
        (destination / name).write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
