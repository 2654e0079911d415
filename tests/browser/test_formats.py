"""What a release stored opens whole in every later one. The fixtures are never rewritten."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.api import replay
from tests.browser.driving import button, export, rows, take_turn, tiles_held, visit
from tests.browser.inside import run_python
from tests.browser.test_updating import SYNC
from tests.browser.warm import warm_server
from tests.club_phones import CLUB
from tests.running import knock
from tests.sockets import Client, Device, query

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
# A tab that is still open on the first release stores a match like one of the dump's.
SAVE_AS_FORMAT_1 = """([dump, like, id]) => new Promise((done, onerror) => {
  Object.assign(indexedDB.open('knock', 1), {onerror, onsuccess: ({target}) => {
    const saving = target.result.transaction(['matches', 'actions'], 'readwrite');
    const copies = (name) => dump.stores.find((store) => store.name === name).rows
      .filter(([key]) => [key].flat()[0] === like)
      .map((row) => JSON.parse(JSON.stringify(row).replaceAll(like, id)));
    const [[, row]] = copies('matches');
    const json = row.json.replace('"synced"', '"waiting"');
    saving.objectStore('matches').put({...row, json, outbox: id});
    for (const [key, text] of copies('actions')) saving.objectStore('actions').put(text, key);
    saving.oncomplete = () => done();
  }});
})"""


def stored_in(fixtures, folder):
    """A server on that database, the browser's storage, and the exported records."""
    with closing(sqlite3.connect(folder / "knock.db")) as db:
        db.executescript((fixtures / "database.sql").read_text("utf-8"))
    dump = json.loads((fixtures / "browser.json").read_bytes())
    saved = json.loads(saved_file(fixtures).read_bytes())
    records = saved["matches"] if isinstance(saved, dict) else saved
    return warm_server(folder, "--keep-days", 1e6, "--pace", 0.05, forked=True), dump, records


def saved_file(fixtures):
    [found] = [*fixtures.glob("matches.json"), *fixtures.glob("everything.json")]
    return found


def ids_held_by(device):
    """The matches and the pads that the server has for a device."""
    matches = device.http("GET", "matches?stint=0")["matches"]
    logs = device.http("POST", "logs", {"stint": 0})["changed"]
    return {each["id"] for each in matches} | {name[4:] for name in logs if name[:4] == "pad:"}


def test_format_1_of_the_database_the_browser_and_the_files(tmp_path, phone):
    server, dump, records = stored_in(FORMAT_1, tmp_path)
    with server:
        secret = json.loads(dump["localStorage"]["knock.settings"])["secret"]
        [(code,)] = query(server, "SELECT code FROM tables")
        returning = Client(server, secret)
        assert returning.do("join", code=code)["state"]["view"]["seat"] == 0
        assert ids_held_by(returning) == {record["id"] for record in records} | {"deleted"}

        page = phone(server.url + "healthz")
        page.evaluate(RESTORE, dump)
        page.goto(server.url + "#/history")
        expect(page.locator(".sync-line.done")).to_be_visible()
        expect(rows(page)).to_have_count(len(records))
        visit(page, "devices")
        pad, *played = json.loads(export(page, "Save everything"))["matches"]
        assert played == records[1:]
        assert query(server, "SELECT key FROM log_edits WHERE key = 'pace'") == [("pace",)]
        kept = {key: value for key, value in records[0].items() if value and key != "revision"}
        assert {key: pad[key] for key in kept} == kept
        visit(page, "tournament")
        rows(page).click()
        expect(page.locator("form.pairing")).to_have_count(3)
        visit(page, "")
        button(page, "Play now").click()
        assert tiles_held(page) == ["5-2", "5-0", "3-3", "3-0", "1-1"]
        take_turn(page)

        visit(page, "history")
        page.evaluate(SAVE_AS_FORMAT_1, [dump, "finished", "played-since"])
        assert run_python(page, SYNC)
        expect(rows(page)).to_have_count(len(records) + 1)
        assert "played-since" in ids_held_by(returning)
    assert [281, 251] in [replay(record)["score"] for record in records]
    assert json.loads(knock("standings", FORMAT_1 / "event.json", "--json")[1])["phase"] == "swiss"


@pytest.mark.parametrize("version", ["format-2", "format-3", "format-4", "format-5"])
def test_later_formats_of_the_database_the_browser_and_the_files(tmp_path, phone, version):
    fixtures = FORMAT_1.with_name(version)
    server, dump, records = stored_in(fixtures, tmp_path)
    with server:
        recovered = Device(server)
        recovered.http("POST", "claim", {"code": (fixtures / "phrase.txt").read_text()})
        found = {each["id"]: each for each in recovered.http("GET", "matches?stint=0")["matches"]}
        ids = {record["id"] for record in records} | {"deleted"}
        assert ids_held_by(recovered) == ids - {"unsynced"}
        assert (
            Device(server).http("GET", "shared/" + found["finished"]["share"])["id"] == "finished"
        )
        held = recovered.http("POST", "logs", {"stint": 0})["changed"]
        assert {"club", "desk", "pad"} <= {name.partition(":")[0] for name in held}
        [(code,)] = query(server, "SELECT code FROM tables")
        returning = Client(server, recovered.secret)
        assert returning.do("join", code=code)["state"]["view"]["seat"] == 0

        page = phone(server.url + "healthz")
        page.evaluate(RESTORE, dump)
        page.goto(server.url + "#/devices")
        expect(page.locator(".sync-line.done")).to_be_visible()
        assert ids_held_by(recovered) == ids
        exported = {
            each["id"]: each for each in json.loads(export(page, "Save everything"))["matches"]
        }
        for record in records:
            assert exported[record["id"]]["hands"][: len(record["hands"])] == record["hands"]
        page.get_by_label("Open a saved file").set_input_files(saved_file(fixtures))
        expect(page.get_by_text(f"Imported: 0. Already here: {len(records)}.")).to_be_visible()
        visit(page, next(name for name in held if name.startswith("pad:")).replace(":", "/"))
        expect(page.locator(".line.clash").first).to_be_visible()
        visit(page, f"clubs/{CLUB}/settings")
        assert edits_in(export(page, "Export the club")) >= edits_in(
            (fixtures / "members.json").read_bytes()
        )
        visit(page, next(name for name in held if name.startswith("desk:")).replace(":", "/"))
        expect(page.locator(".clash").first).to_be_visible()
        if version >= "format-5":
            expect_the_career_a_league_and_a_block(page, recovered, held)
    assert json.loads(knock("standings", fixtures / "event.json", "--json")[1])["phase"] == "swiss"


def expect_the_career_a_league_and_a_block(page, device, held):
    assert [each["name"] for each in device.http("GET", "people")["blocked"]] == ["Bo"]
    visit(page, "rating")
    expect(page.get_by_text("From 24 hands.")).to_be_visible()
    ids = dict(name.split(":", 1) for name in held)
    visit(page, "league/" + ids["league"])
    expect(page.locator(".standings")).to_contain_text("Old Harbour Strikers")
    visit(page, "club-match/" + ids["squads"])
    expect(page.get_by_role("heading", name="Which came first?")).to_be_visible()


def edits_in(club_file):
    return {edit["id"] for edit in json.loads(club_file)["edits"]}
