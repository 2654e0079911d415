"""What a release stored opens whole in every later one. The fixtures are never rewritten."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from engine.api import replay
from tests.browser.driving import button, export, rows, take_turn, tiles_held, visit
from tests.running import Server, knock
from tests.sockets import Client, query

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1"
RESTORE = """async (dump) => {
  Object.assign(localStorage, dump.localStorage);
  const opening = indexedDB.open('knock', dump.version);
  opening.onupgradeneeded = () => {
    for (const {name, keyPath, indexes, rows} of dump.stores) {
      const store = opening.result.createObjectStore(name, {keyPath});
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const [key, value] of rows) keyPath ? store.put(value) : store.put(value, key);
    }
  };
  await new Promise((done) => { opening.onsuccess = () => done(opening.result.close()) });
}"""


def test_format_1_of_the_database_the_browser_and_the_files(tmp_path, phone):
    with closing(sqlite3.connect(tmp_path / "knock.db")) as db:
        db.executescript((FORMAT_1 / "database.sql").read_text())
    dump = json.loads((FORMAT_1 / "browser.json").read_text())
    records = json.loads((FORMAT_1 / "matches.json").read_text())
    with Server(tmp_path, "--keep-days", 1e6, "--pace", 0.05) as server:
        secret = json.loads(dump["localStorage"]["knock.settings"])["secret"]
        [(code,)] = query(server, "SELECT code FROM tables")
        returning = Client(server, secret)
        assert returning.do("join", code=code)["state"]["view"]["seat"] == 0
        assert (
            len(returning.http("GET", "matches")["matches"]) == len(records) + 1
        )  # one is deleted

        page = phone(server.url + "healthz")
        page.evaluate(RESTORE, dump)
        page.goto(server.url + "#/history")
        expect(rows(page)).to_have_count(len(records))
        visit(page, "devices")
        assert json.loads(export(page, "Export records")) == records
        visit(page, "tournament")
        rows(page).click()
        expect(page.locator("form.pairing")).to_have_count(3)
        visit(page, "")
        button(page, "Play now").click()
        assert tiles_held(page) == ["5-2", "5-0", "3-3", "3-0", "1-1"]
        take_turn(page)
    assert [281, 251] in [replay(record)["score"] for record in records]
    assert json.loads(knock("standings", FORMAT_1 / "event.json", "--json")[1])["phase"] == "swiss"
