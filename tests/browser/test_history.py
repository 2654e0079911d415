import csv
import io
import json
import re

from playwright.sync_api import expect

from engine.api import replay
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
from tests.browser.inside import open_match, run_python, store_match, stored_log
from tests.playing import case_record, device_head, random_log, random_record, random_steps
from tests.sockets import eventually, query


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def store_finished(page, count, prefix="m"):
    for n in range(count):
        head = device_head(
            f"{prefix}{n}", started=f"2026-01-{n % 28 + 1:02}T12:00:00.000Z", options={"target": 60}
        )
        store_match(page, head, random_log(head, n, hands=99))


def linked_phones(server, phone):
    first, second = phone(server.url + "#/devices"), phone(server.url + "#/devices")
    button(first, "Link another device").click()
    second.get_by_label("Link code or recovery phrase").fill(first.locator(".code").inner_text())
    button(second, "Link").click()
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


def test_replay_review_and_a_link_that_can_be_withdrawn(server, phone):
    page = phone(server.url)
    record = case_record("cafe/capicu")
    hand = record["hands"][0]
    store_match(
        page,
        device_head("cap", start=record["start"]),
        ["deal " + "/".join(hand["deal"]), *hand["actions"]],
    )
    visit(page, "history")
    expect(page.get_by_text("· Synced")).to_be_visible()
    rows(page).click()
    button(page, "Make a link").click()
    link = button(page, "Share link").get_attribute("data-arg")
    button(page, re.compile("1. Capicú")).click()
    button(page, "Step on").click()
    expect(page.locator(".line .tile")).to_have_count(1)
    page.get_by_label("Move").fill("24")
    expect(page.locator(".player .tile")).to_have_count(0)
    button(page, "Hands face up").click()
    expect(page.locator(".player .tile")).to_have_count(5)
    button(page, "Play").click()
    expect(page.locator(".sum .total")).to_have_text("Score281251")
    button(page, "See the table").click()
    button(page, "Review").click()
    button(page, "Replay from here").first.click()
    take_turn(page)
    entry, log = stored_log(page)
    assert entry["head"]["practice"]
    assert log[0] == "deal " + "/".join(hand["deal"])

    friend = phone(link)
    expect(friend.get_by_text("Ana & Marva – Winston & Chucho")).to_be_visible()
    button(friend, re.compile("1. Capicú")).click()
    button(friend, "Review").click()
    button(friend, "Winston").click()
    expect(friend.get_by_text("Your side's chance of winning")).to_be_visible()
    visit(page, "match/cap")
    button(page, "Withdraw link").click()
    expect(button(page, "Make a link")).to_be_visible()
    friend.reload()
    expect(friend.get_by_text("no longer shared")).to_be_visible()
    visit(page, "statistics")
    expect(page.get_by_text("Won 1, lost 0")).to_be_visible()
    expect(page.get_by_role("row", name="Capicús")).to_contain_text("1–0")
    expect(page.get_by_text("Pips in a deal")).to_contain_text("30.00")


def import_bytes(page, data):
    file = {"name": "matches.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Import records").set_input_files(file)


def test_export_and_import(server, phone):
    page = phone(server.url + "#/devices")
    head = device_head("names", yard="kept")
    head["players"] = [{"name": name} for name in ("=1+1", 'José "Pepe", Jr', "007", "May 5")]
    records = [random_record(head, 1, hands=2), case_record("six-love/block")]
    import_bytes(page, "\n".join(map(json.dumps, records)).encode())
    expect(page.get_by_text("Imported: 2. Already here: 0.")).to_be_visible()

    exported = json.loads(export(page, "Export records"))
    assert records[0] in exported
    assert sorted(replay(record)["score"] for record in exported) == sorted(
        replay(r)["score"] for r in records
    )
    sheet = export(page, "Export CSV")
    assert sheet.startswith(b"\xef\xbb\xbf")
    assert ["'=1+1", 'José "Pepe", Jr', "'007", "'May 5"] in [
        row[6:10] for row in csv.reader(io.StringIO(sheet.decode()))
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
        (b"hello", "not a file of match records"),
        (b"[" * 9000 + b"]" * 9000, "Match 1"),
    ):
        import_bytes(page, data)
        expect(page.get_by_text(words)).to_be_visible()

    button(page, "Delete all matches").click()
    button(page, "Delete").click()
    expect(page.get_by_text("All matches deleted")).to_be_visible()
    assert json.loads(export(page, "Export records")) == []
    import_bytes(page, json.dumps(exported).encode())
    expect(page.get_by_text("Imported: 2. Already here: 0.")).to_be_visible()


def test_a_synced_log_cannot_be_extended_from_an_older_copy(server, phone):
    page = phone(server.url, pace="relaxed")
    head = device_head("same-length", "six-love")
    log = random_log(head, 1, hands=1)
    open_match(page, head, log)
    body = """
        from client.platform.storage.database import transact
        from client.platform.storage.matches import entry_in
        from client.platform.storage.shelves import put_whole
        async def work(transaction):
            entry = await entry_in(transaction, "same-length")
            put_whole(transaction, entry, given, entry)
        await transact(work, True)
    """
    run_python(page, body, "\n".join(log))
    button(page, "Next hand").click()
    expect(button(page, "Play here")).to_be_visible()
