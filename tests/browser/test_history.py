import csv
import io
import json

from playwright.sync_api import expect

from engine.api import replay
from engine.records.record import write_record
from tests.browser.club_inside import copy_for, store_log
from tests.browser.driving import (
    button,
    export,
    rack,
    rows,
    take_turn,
    tiles_held,
    visit,
    wait_until_installed,
)
from tests.browser.inside import (
    entry_for,
    open_match,
    run_python,
    store_match,
    store_matches,
    stored_log,
)
from tests.playing import TABLES, case_record, device_head, random_log, random_record, random_steps
from tests.running import knock
from tests.sockets import eventually, query


def wake(page):
    page.evaluate("window.dispatchEvent(new Event('online'))")


def store_finished(page, count, prefix="m"):
    heads = [
        device_head(
            f"{prefix}{n}", started=f"2026-01-{n % 28 + 1:02}T12:00:00.000Z", options={"target": 60}
        )
        for n in range(count)
    ]
    store_matches(page, [(head, random_log(head, n, hands=99)) for n, head in enumerate(heads)])


def linked_phones(server, phone):
    first, second = phone(server.url + "#/devices", name="Ana"), phone(server.url + "#/devices")
    button(first, "Link another device").click()
    second.get_by_label("Link code or recovery phrase").fill(first.locator(".code").inner_text())
    second.locator("form").evaluate("form => { form.requestSubmit(); form.requestSubmit() }")
    expect(second.get_by_text("Linked and synced.")).to_be_visible()
    expect(second.locator("#field-error")).to_have_count(0)
    assert second.evaluate("JSON.parse(localStorage['knock.settings']).name") == "Ana"
    expect(button(second, "Remove")).to_be_visible()
    expect(first.locator("dialog")).to_have_count(0)
    expect(button(first, "Remove")).to_be_visible()
    return first, second


def stored_ids(server):
    return [row[0] for row in query(server, "SELECT id FROM history WHERE NOT deleted ORDER BY id")]


def test_matches_played_on_a_plane_reach_the_server_and_another_device(server, phone):
    first, second = linked_phones(server, phone)
    wait_until_installed(first)
    first.context.set_offline(True)
    store_finished(first, 4)
    visit(first, "play/new")
    take_turn(first)
    visit(first, "history")
    expect(first.get_by_text("Not synced yet")).to_have_count(5)
    first.context.set_offline(False)
    expect(first.get_by_text("· Synced")).to_have_count(5)
    assert len(stored_ids(server)) == 5
    visit(second, "history")
    expect(rows(second)).to_have_count(5)
    second.get_by_label("Result").select_option("Unfinished")
    expect(rows(second)).to_have_count(1)
    rows(second).click()
    button(second, "Delete").click()
    second.get_by_role("dialog").get_by_role("button", name="Delete").click()
    eventually(lambda: len(stored_ids(server)) == 4)
    wake(first)
    expect(rows(first)).to_have_count(4)

    # The database is lost: the devices notice, link up again and upload what they have.
    server.kill()
    for file in server.folder.glob("knock.db*"):
        file.unlink()
    server.start()
    wake(first)
    eventually(lambda: len(stored_ids(server)) == 4)
    wake(second)
    eventually(
        lambda: query(server, "SELECT count(*), count(DISTINCT account) FROM devices") == [(2, 1)]
    )
    assert stored_ids(server) == ["m0", "m1", "m2", "m3"]
    assert query(server, "SELECT count(*) FROM history WHERE deleted") == [(1,)]


def test_a_lost_reply_a_killed_server_and_a_bad_record_lose_and_double_nothing(server, phone):
    page = phone(server.url + "#/history", context={"service_workers": "block"})
    page.get_by_text("No matches here yet").wait_for()
    page.context.set_offline(True)
    store_finished(page, 45)
    broken = device_head("broken", started="2027-01-01T00:00:00.000Z", tally="many")
    store_match(page, broken, random_log(broken, 1, hands=1))
    too_deep = device_head("deep", started="2025", note=json.loads("[" * 30 + "]" * 30))
    store_match(page, too_deep, random_log(too_deep, 1, hands=1))
    uploads = []

    def meddle(route):
        if not (response := route.fetch()).ok:
            return route.fulfill(response=response)
        uploads.append(response)
        if len(uploads) == 3:
            server.kill()
            server.start()
        route.abort() if len(uploads) in (1, 3) else route.fulfill(response=uploads[-1])

    page.route("**/api/matches", meddle)
    page.context.set_offline(False)
    expect(page.get_by_text("· Synced")).to_have_count(19, timeout=60_000)
    while len(stored_ids(server)) < 45:
        page.wait_for_timeout(200)
    assert len(uploads) >= 5
    assert stored_ids(server) == sorted(f"m{n}" for n in range(45))
    page.get_by_text("Refused by the server").click()
    expect(page.get_by_text("tally must be a list")).to_be_visible()


def test_a_match_played_on_from_two_devices_is_kept_twice(server, phone):
    first, second = linked_phones(server, phone)
    head = device_head("fork", "six-love")
    log = [action for action, _, _ in random_steps(head, 1, hands=1)]
    store_match(first, head, log)
    wake(first)
    eventually(lambda: stored_ids(server))
    visit(second, "history")
    rows(second).click()
    button(second, "Carry on").click()
    visit(first, "play/fork")
    deals = []
    for page in (first, second):
        wait_until_installed(page)
        page.context.set_offline(True)
        button(page, "Next hand").click()
        expect(rack(page)).to_have_count(7)
        deals.append(" ".join(tiles_held(page)))
        visit(page, "history")
    for page in (first, second):
        page.context.set_offline(False)
        expect(page.get_by_text("Not synced yet")).to_have_count(0)
    wake(first)
    for page in (first, second):
        expect(rows(page)).to_have_count(2)
    records = [json.loads(text) for (text,) in query(server, "SELECT record FROM history")]
    assert sorted(record["hands"][1]["deal"][0] for record in records) == sorted(deals)


def test_a_shared_link_opens_for_a_friend_until_it_is_withdrawn(server, phone):
    page = phone(server.url)
    record = case_record("cafe/capicu")
    hand = record["hands"][0]
    log = ["deal " + "/".join(hand["deal"]), *hand["actions"]]
    store_match(page, device_head("cap", start=record["start"], practice=True), log)
    visit(page, "history")
    expect(rows(page)).to_contain_text("Practice")
    rows(page).click()
    button(page, "Make a link").click()
    friend = phone(button(page, "Share link").get_attribute("data-arg"))
    expect(friend.get_by_text("Ana & Marva – Winston & Chucho")).to_be_visible()
    expect(rows(friend)).to_contain_text("281–251")
    button(page, "Withdraw link").click()
    expect(button(page, "Make a link")).to_be_visible()
    friend.reload()
    expect(friend.get_by_text("no longer shared")).to_be_visible()


def test_back_keeps_the_page_and_a_deleted_partner_frees_the_filter(server, phone):
    page = phone(server.url)
    store_finished(page, 23)
    head = device_head("once", started="2020-01-01T00:00:00.000Z")
    head["players"][2] = {"name": "Tía"}
    store_match(page, head, random_log(head, 1, hands=1))
    visit(page, "history")
    button(page, "Older").click()
    expect(rows(page)).to_have_count(4)
    rows(page).first.click()
    button(page, "Back").click()
    expect(button(page, "Newer")).to_be_visible()
    expect(rows(page)).to_have_count(4)
    page.get_by_label("Partner").select_option("Tía")
    expect(rows(page)).to_have_count(1)
    rows(page).click()
    button(page, "Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(rows(page)).to_have_count(20)
    page.get_by_label("Result").select_option("Unfinished")
    button(page, "Show all matches").click()
    expect(rows(page)).to_have_count(20)


REMEMBER_CONNECTIONS = """
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...given) {
    if (window.isBroken) throw new DOMException('lost', 'UnknownError');
    window.connection = this;
    return begin.apply(this, given);
  };
"""


def test_a_dropped_connection_is_reopened_and_a_failed_read_is_not_an_empty_one(server, phone):
    page = phone(server.url, script=REMEMBER_CONNECTIONS)
    store_finished(page, 1)
    page.evaluate("connection.close()")
    assert stored_log(page, "m0")[0]["id"] == "m0"
    page.evaluate("window.isBroken = true")
    visit(page, "history")
    expect(page.get_by_text("could not be read")).to_be_visible()
    page.evaluate("""() => {
      window.isBroken = false;
      document.querySelector('[data-do=retry]').click();
    }""")
    expect(rows(page)).to_have_count(1)


def test_every_game_is_listed_opened_and_exported_as_the_engine_writes_it(server, phone):
    page, records = phone(server.url), []
    for number, table in enumerate(TABLES):
        head = device_head(f"g{number:02}", **table)
        log = random_log(head, number, hands=2)[: -(number % 3) * 3 or None]
        store_match(page, head, log)
        records.append(write_record(head, log))
    visit(page, "history")
    expect(rows(page)).to_have_count(len(TABLES))
    for record in records:
        visit(page, "match/" + record["id"])
        expect(rows(page).first).to_contain_text("1. ")
    visit(page, "devices")
    exported = export(page, "Save everything")
    assert json.loads(exported)["matches"] == records
    assert len(knock("replay", "-", "--json", stdin=exported)[1].splitlines()) == len(TABLES)
    sheet = list(csv.reader(io.StringIO(export(page, "Export CSV").decode("utf-8-sig"))))
    assert [len(row) for row in sheet] == [14] * (1 + len(TABLES))
    import_bytes(page, exported)
    expect(page.get_by_text(f"Imported: 0. Already here: {len(TABLES)}.")).to_be_visible()


def import_bytes(page, data):
    file = {"name": "matches.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Open a saved file").set_input_files(file)


def test_export_and_import(server, phone):
    page = phone(server.url + "#/devices", context={"locale": "en-DK"})  # where 0,5 is a half
    head = device_head("names", yard="kept", side_names=["Ana;=1+1;", "Los Duros"])
    head["players"] = [{"name": name} for name in ("=1+1", 'José "Pepe", Jr', "007", "May 5")]
    records = [random_record(head, 1, hands=2), case_record("six-love/block")]
    import_bytes(page, "\n".join(map(json.dumps, records)).encode())
    expect(page.get_by_text("Imported: 2. Already here: 0.")).to_be_visible()

    exported = json.loads(export(page, "Save everything"))["matches"]
    assert records[0] in exported
    assert sorted(replay(record)["score"] for record in exported) == sorted(
        replay(r)["score"] for r in records
    )
    sheet = export(page, "Export CSV")
    assert sheet.startswith(b"\xef\xbb\xbf")
    assert ["'=1+1", 'José "Pepe", Jr', "'007", "'May 5", "Ana;'=1+1;", "Los Duros"] in [
        row[6:10] + row[12:] for row in csv.reader(io.StringIO(sheet.decode()), delimiter=";")
    ]

    broken = json.loads(json.dumps([random_record(device_head("new"), 2), records[0]]))
    broken[1]["hands"][1]["actions"][3] = "9 nonsense"
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        import_bytes(page, json.dumps(broken).encode())
        expect(
            page.get_by_text("Match 2, hand 2, action 4: '9 nonsense' is not an action")
        ).to_be_visible()
        resaved = json.dumps(exported + records, indent=4, ensure_ascii=False).replace("\n", "\r\n")
        import_bytes(page, resaved.encode(encoding))
        expect(page.get_by_text("Imported: 0. Already here: 4.")).to_be_visible()
    for data, words in (
        (b"hello", "not a file that Knock saved"),
        (b'{"everything": 1, "author": "", "logs": [], "matches": []}', "author is missing"),
        (b"[" * 9000 + b"]" * 9000, "Match 1"),
    ):
        import_bytes(page, data)
        expect(page.get_by_text(words)).to_be_visible()

    button(page, "Delete all matches").click()
    button(page, "Delete").click()
    expect(page.get_by_text("All matches deleted")).to_be_visible()
    button(page, "Export CSV").click()
    expect(page.get_by_text("no matches to export")).to_be_visible()
    import_bytes(page, json.dumps(exported).encode())
    expect(page.get_by_text("Imported: 2. Already here: 0.")).to_be_visible()


def matches_won(page):
    visit(page, "statistics")
    return page.locator(".headlines small").first


def test_one_file_moves_an_organiser_from_an_app_with_no_server(server, phone):
    presets = [{"title": "Domingo", "game": "cafe", "options": {"target": 100}}]
    blocked = {"service_workers": "block"}
    old = phone(server.url + "healthz", context=blocked, name="Aña", saved_rules=presets)
    old.route("**/api/**", lambda route: route.abort())
    old.goto(server.url + "#/devices")
    store_finished(old, 3)
    head = device_head("open", "six-love")
    log = random_log(head, 1, hands=2)[:-9]
    store_match(old, head, log)
    store_log(old, "club:" + "c" * 32, copy_for(old).found().log)
    saved = json.loads(export(old, "Save everything"))
    saved["summaries"][0]["summary"]["score"] = [999, 0]

    new = phone(server.url + "#/devices")
    import_bytes(new, json.dumps({**saved, "logs": [*saved["logs"], {"name": "pad:p"}]}).encode())
    expect(new.get_by_text("Log 3")).to_contain_text("Nothing was imported")
    import_bytes(new, json.dumps(saved, indent=1).encode())
    expect(new.get_by_text("Imported: 4. Already here: 0. Your events")).to_be_visible()
    settings = json.loads(new.evaluate("localStorage['knock.settings']"))
    assert (settings["name"], settings["saved_rules"]) == ("Aña", presets)
    for record in saved["matches"]:
        entry, actions = stored_log(new, record["id"])
        assert entry["summary"] == entry_for(entry["head"], actions)["summary"]
    assert stored_log(new)[0]["id"] == "open"
    eventually(lambda: len(stored_ids(server)) == 4)
    phones = query(server, "SELECT author, footing FROM club_phones")
    assert (copy_for(new).author, "organiser") in phones
    assert query(server, "SELECT 1 FROM log_edits WHERE key = 'preset/cafe/Domingo'")

    expect(matches_won(new)).to_contain_text("of 3")
    visit(new, "history")
    rows(new).last.click()
    button(new, "Delete").click()
    new.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(rows(new)).to_have_count(3)
    expect(matches_won(new)).to_contain_text("of 2")
    visit(new, "history")
    store_finished(new, 2, "later")
    expect(matches_won(new)).to_contain_text("of 4")


FULL_STORAGE = """
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (stores, mode) {
    if (mode === 'readwrite' && sessionStorage.full) throw new DOMException('full');
    return begin.call(this, stores, mode);
  };
"""


def test_full_storage_loses_nothing_and_fetches_a_page_once(server, phone):
    from tests.browser.test_pad import shows, start, write

    page = start(phone, server.url, "cafe", script=FULL_STORAGE)
    write(page, "Us", 11)
    shows(page, 11, 0)
    pad, sync = page.url.partition("#/")[2], SYNC.format("")
    assert run_python(page, sync)
    page.evaluate("sessionStorage.full = 1")
    write(page, "Us", 33)
    write(page, "Them", 22)
    shows(page, 44, 22)
    visit(page, "history")
    expect(rows(page)).to_contain_text("44–22")
    expect(page.get_by_text("what you play goes to the server")).to_be_visible()
    expect(rows(page)).not_to_contain_text("Synced")
    head = device_head("unsaved")
    played = [entry_for(head, log := random_log(head, 1, hands=1)), log]
    assert not run_python(page, SYNC.format(APPEND), played)
    assert stored_ids(server) == ["unsaved"]

    visit(page, pad)
    page.reload()
    shows(page, 44, 22)
    fetched = []
    page.on("request", lambda each: '"feed"' in (each.post_data or "") and fetched.append(each))
    assert not run_python(page, sync) and not run_python(page, sync)
    assert fetched == []
    write(page, "Them", 5)
    page.evaluate("sessionStorage.clear()")
    expect(page.get_by_text("cannot save")).to_have_count(0)
    assert run_python(page, sync)
    page.reload()
    shows(page, 44, 27)
    visit(page, "history")
    expect(page.get_by_text("· Synced")).to_have_count(2)


SYNC = """
from client.platform.sync.exchange import try_storage_at_once
from client.platform.sync.schedule import sync_now
{}
try_storage_at_once()
return await sync_now()
"""
APPEND = """
from client.platform.storage.matches import StorageError, append_actions
try:
    await append_actions(given[0], given[1])
except StorageError:
    pass
"""


def test_a_synced_log_cannot_be_extended_from_an_older_copy(server, phone):
    page = phone(server.url, pace="relaxed")
    head = device_head("same-length", "six-love")
    log = random_log(head, 1, hands=1)
    open_match(page, head, log)
    body = """
        from client.platform.storage.local_store import in_local_store
        from engine.sync.matches import put_copy
        async def work(local_store):
            entry = await local_store.entry("same-length")
            local_store.put_entry(put_copy(local_store, {**entry, "log": given}, entry))
        await in_local_store(work, True)
    """
    run_python(page, body, log)
    button(page, "Next hand").click()
    expect(button(page, "Play here")).to_be_visible()
