"""A pad syncs as its log alone, and History, links, files and migrations all follow from that."""

import json
import sqlite3
from pathlib import Path

import pytest

from engine.edits.edit import fixed_edit
from engine.pad.from_record import edits_of
from engine.pad.my_seat import NO_SEAT, seat_after_naming
from engine.pad.table_ids import renamed_table_id, table_key
from engine.records.progress import begin
from engine.records.record import write_record
from engine.sync import devices, logs
from engine.sync.migrations import migrate_club, migrate_pad
from engine.sync.pads import MY_SEATS
from engine.sync.token_sets import fresh
from tests.playing import device_head
from tests.sync.kinds import Pads
from tests.sync.test_linking import play, settle
from tests.sync.world import Phone, finish

TABLE_PAD = "CDFHJK-0a1b2c3d4e5f"
FIXTURES = Path(__file__).parents[1] / "fixtures"
EVENT = {"event": "CDFHJK/matches/0a1b2c3d4e5f", "table": 3}


def hands(*points):
    return [f"scored out 0 0 0,{each} - -" for each in points]


def pad_head(pad_id="p", **more):
    return device_head(pad_id, venue="pad", viewpoint=None, **more)


def pad_file(actions, pad_id="p", **more):
    return json.dumps([write_record(pad_head(pad_id, **more), actions)])


def summary_of(head, actions):
    progress = begin(head)
    for action in actions:
        progress = progress.advance(action)[0]
    return progress.summary


def scores(phone):
    return {key: entry["summary"]["score"][0] for key, entry in phone.entries().items()}


def shown(server, token):
    return server.request("", "GET", "shared/" + token)


def test_history_follows_a_pads_log_and_the_server_stores_no_match_for_it(server, phones):
    a, b, _ = phones
    b.link_to(a)
    pad_id = Pads().edit(a, 4)[0].removeprefix("pad:")
    assert a.entries()[pad_id]["sync"] == "waiting"
    settle(a, b)
    Pads().edit(b, 2)  # which corrects the first hand
    settle(b, a)
    assert scores(a) == scores(b) == {pad_id: 12}
    assert a.entries()[pad_id]["sync"] == "synced"
    a.delete(pad_id)
    settle(a, b)
    assert a.local_store.entries == b.local_store.entries == {}
    assert server.query("SELECT * FROM history") == []


def test_joining_a_pad_never_overwrites_a_match_with_its_id(phones):
    a = phones[0]
    play(a, "p")
    played = a.line("p")
    a.add("pad:p", edits_of(pad_head(), hands(20)), "a key of twelve")
    a.forget("pad:p")
    settle(a)
    assert a.line("p") == played


def test_a_pads_link_follows_corrections_and_outlives_linking_and_restores(server, phones):
    a, b, _ = phones
    a.import_file(pad_file(hands(30, 30), options={"target": 50}))
    a.attempt(devices.set_sharing(a, "p", True))
    [token] = a.entries()["p"]["links"]["live"]
    server.restore()
    a.link_to(b)
    b.sync()
    assert b.entries()["p"]["links"]["live"] == [token]
    Pads().edit(b, 1)
    b.sync()
    assert shown(server, token)["summary"]["score"] == [30, 11]
    backup = server.backup()
    a.attempt(devices.set_sharing(a, "p", False))
    server.restore(backup)
    settle(a, b)
    assert shown(server, token)["error"] == "not_found"
    assert b.entries()["p"]["links"]["live"] == []


def test_deleting_a_pad_ends_its_link_though_it_is_imported_again(server, phones):
    a, text = phones[0], pad_file(hands(60), options={"target": 50})
    a.import_file(text)
    a.attempt(devices.set_sharing(a, "p", True))
    [token] = a.entries()["p"]["links"]["live"]
    a.delete("p")
    a.import_file(text)
    settle(a)
    assert (scores(a), shown(server, token)["error"]) == ({"p": 60}, "not_found")


def test_an_imported_event_pad_shows_its_tables_token_nowhere(server, phones):
    a, pad_id = phones[0], renamed_table_id(TABLE_PAD)
    text = pad_file(hands(60), TABLE_PAD, options={"target": 50}, **EVENT)
    assert [a.import_file(text), a.import_file(text), a.import_file(a.export())] == [1, 0, 0]
    a.attempt(devices.set_sharing(a, pad_id, True))
    page = shown(server, a.entries()[pad_id]["links"]["live"][0])
    assert page["summary"]["score"] == [60, 0]
    assert "0a1b2c3d4e5f" not in json.dumps(page) + a.export()


def test_a_record_that_differs_from_a_pads_own_lines_becomes_a_second_version(phones):
    a = phones[0]
    pad_id = Pads().edit(a, 4)[0].removeprefix("pad:")
    [record] = json.loads(a.export())
    del record["edits"]
    assert a.import_file(json.dumps([record])) == 0
    assert [a.import_file(pad_file(hands(25), pad_id)) for _ in range(2)] == [1, 0]
    assert sorted(scores(a).values()) == [14, 25]


def test_a_program_can_upload_extend_and_delete_a_pads_record(server, phones):
    a = phones[0]
    a.sync()

    def upload(match):
        reply = server.request(a.secret, "POST", "matches", {"stint": 0, "matches": [match]})
        a.sync()
        return reply.get("error") or reply["results"][0]["status"], scores(a)

    for actions, total in ((hands(20), 20), (hands(20, 15), 35), (hands(20), 35)):
        assert upload({"head": pad_head(), "log": "\n".join(actions)}) == ("stored", {"p": total})
    assert upload({"id": "p", "is_mirror": True}) == ("update_needed", {"p": 35})
    assert upload({"head": pad_head(edits=[5]), "log": ""}) == ("refused", {"p": 35})
    assert upload({"id": "p", "deleted": True}) == ("stored", {})
    assert upload({"head": pad_head(), "log": hands(20)[0]}) == ("refused", {})


@pytest.mark.parametrize("name, key", [("pad:" + TABLE_PAD, "a"), ("club:c", "pad/" + TABLE_PAD)])
def test_a_log_that_names_a_pad_by_its_token_is_gated(server, phones, name, key):
    phones[0].sync()
    offer = {"name": name, "holds": fresh("h"), "edits": [fixed_edit(key, 1, 1)]}
    reply = server.request(phones[0].secret, "POST", "logs", {"stint": 0, "logs": [offer]})
    assert reply["error"] == "update_needed"


def store_as_a_match(phone, head, actions, sync="synced", **more):
    """As formats 1 to 3 stored a pad."""
    entry = {"id": head["id"], "head": head, "summary": summary_of(head, actions)}
    phone.local_store.put_entry({**entry, "position": len(actions), "sync": sync, **more})
    phone.local_store.put_actions_text(head["id"], "\n".join(actions))


def migrate_twice(phone, pad_id):
    for each in (pad_id, pad_id, renamed_table_id(pad_id)):
        finish(migrate_pad(phone.local_store, each))


def database_of(number):
    old = sqlite3.connect(":memory:", isolation_level=None)
    old.executescript((FIXTURES / f"format-{number}/database.sql").read_text("utf-8"))
    return old


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_new_device_gets_every_match_and_pad_of_a_migrated_database(server, phones, number):
    a, old = phones[0], database_of(number)
    [account] = old.execute("SELECT account FROM history WHERE record LIKE '%\"pad\"%'").fetchone()
    rows = old.execute(
        "SELECT id, summary FROM history WHERE NOT deleted AND account = ?", [account]
    )
    before = {renamed_table_id(key): json.loads(summary)["score"] for key, summary in rows}
    server.upgrade(old)
    sql = "INSERT INTO devices (id, account, home, label, added, vouches)"
    server.store.write(
        lambda db: db.execute(sql + " VALUES (?, ?2, ?2, '', 0, '[]')", [a.id, account])
    )
    a.sync()
    assert {key: entry["summary"]["score"] for key, entry in a.entries().items()} == before
    assert any(entry.get("is_mirror") for entry in a.entries().values())
    assert not server.query("SELECT id FROM history WHERE record ->> 'venue' = 'pad'")


@pytest.fixture
def old_server(server):
    """Makes the server's database from format 3's, after `change` has added to that."""

    def start(change):
        old = database_of(3)
        old.execute("INSERT INTO accounts (id) VALUES ('old')")
        for phone in (Phone(server, "A"), Phone(server, "B")):
            sql = "INSERT INTO devices (id, account, home, label, added, vouches)"
            old.execute(sql + " VALUES (?, 'old', 'old', '', 0, '[]')", [phone.id])
        change(old)
        server.upgrade(old)

    return start


def add_row(db, head, actions):
    summary, record = summary_of(head, actions), write_record(head, actions)
    db.execute(
        """INSERT INTO history (account, id, change, deleted, winner, position, summary, record)
        VALUES ('old', ?, 1, 0, ?, ?, ?, ?)""",
        [head["id"], summary["winner"], len(actions), json.dumps(summary), json.dumps(record)],
    )
    db.execute("INSERT INTO marks VALUES ('old', ?, 'old', 0)", [head["id"]])


def test_a_pad_migrated_on_the_server_and_on_a_device_is_one_pad(server, phones, old_server):
    a, b, _ = phones
    head = pad_head(options={"target": 50}, revision=2)

    def change(db):
        add_row(db, head, hands(20, 15))
        db.execute("INSERT INTO marks VALUES ('old', '/link/p', 'sent-to-a-friend', 0)")

    old_server(change)
    assert shown(server, "sent-to-a-friend")["summary"]["score"] == [35, 0]
    store_as_a_match(a, {**head, "revision": 3}, hands(20, 15, 30), "waiting")
    migrate_twice(a, "p")
    assert scores(a) == {"p": 65}
    settle(a, b)
    assert scores(a) == scores(b) == {"p": 65}
    assert len(b.log("pad:p")) == len(edits_of(head, hands(20, 15, 30)))
    assert b.entries()["p"]["links"]["live"] == ["sent-to-a-friend"]
    assert server.query('SELECT id FROM history WHERE record LIKE \'%"venue": "pad"%\'') == []


@pytest.mark.parametrize("sync, left", [("synced", {}), ("waiting", {"p": 20})])
def test_a_pad_deleted_before_the_migration_stays_deleted(phones, old_server, sync, left):
    def change(db):
        db.execute("INSERT INTO history (account, id, change, deleted) VALUES ('old', 'p', 1, 1)")
        db.execute("INSERT INTO marks VALUES ('old', 'p', 'old', 1)")

    old_server(change)
    store_as_a_match(phones[0], pad_head(), hands(20), sync)
    migrate_twice(phones[0], "p")
    settle(*phones)
    assert scores(phones[0]) == scores(phones[1]) == left


def test_other_copies_become_matches(server, phones, old_server):
    def change(db):
        add_row(db, pad_head(revision=2), hands(30))
        for head in (pad_head(revision=1), device_head("m")):
            record = json.dumps(write_record(head, hands(20)))
            sql = "INSERT INTO copies (account, match_id, digest, record) VALUES ('old', ?, '', ?)"
            db.execute(sql, [head["id"], record])

    old_server(change)
    phones[0].sync()
    found = [
        (entry["head"].get("forked_from", ""), entry["summary"]["score"][0])
        for entry in phones[0].entries().values()
    ]
    assert sorted(found) == [("", 30), ("m", 20), ("p", 20)]


def test_a_device_renames_an_events_pad_wherever_it_stored_it(phones):
    a, head = phones[0], pad_head(TABLE_PAD, **EVENT)
    new_id, key = renamed_table_id(TABLE_PAD), table_key(*TABLE_PAD.split("-"))
    a.add("pad:" + TABLE_PAD, edits_of(head, hands(20)), key)
    store_as_a_match(a, {**head, "is_mirror": True}, hands(20), is_mirror=True, links=fresh("l"))
    a.add("club:c", [fixed_edit("struck/pad/" + TABLE_PAD, True, 1)])
    migrate_twice(a, TABLE_PAD)
    finish(migrate_club(a.local_store, "club:c"))
    assert (scores(a), a.entries()[new_id]["links"]) == ({new_id: 20}, fresh("l"))
    assert a.holdings("pad")["pad:" + new_id]["keys"] == [key]
    assert a.log("club:c").keys() == ["struck/pad/" + new_id]
    assert "0a1b2c3d4e5f" not in a.export() + str([*a.local_store.entries, *a.holdings()])
    finish(logs.let_go(a.local_store, "club:c"))
    assert a.sync()


def test_a_pads_entry_stays_in_history_until_its_log_arrives(phones):
    a, b, _ = phones
    b.link_to(a)
    pad_id = Pads().edit(a, 4)[0].removeprefix("pad:")
    copy = a.line(pad_id)
    store_as_a_match(b, {**copy["head"], "is_mirror": True}, copy["log"])
    migrate_twice(b, pad_id)
    assert scores(b) == {pad_id: 14}
    Pads().edit(a, 6)
    settle(a, b)
    assert scores(b) == {pad_id: 30}


@pytest.mark.parametrize("is_seat_first", [True, False])
def test_my_seat_at_a_pad_reaches_my_devices_and_no_follower(phones, is_seat_first):
    def seats():
        return [phone.entries()["p"]["head"].get("viewpoint") for phone in phones]

    a, b, follower = phones
    b.link_to(a)
    if is_seat_first:
        b.save(MY_SEATS, {"p": 1})
        settle(b, a)
    a.add("pad:p", edits_of(pad_head(), hands(20)), "a key of twelve")
    follower.add("pad:p", [], "a key of twelve")
    settle(a, b, follower)
    if not is_seat_first:
        b.save(MY_SEATS, {"p": 1})
    follower.save("pad:p", {"side/0": "Yard"})
    settle(follower, b, a)
    assert seats() == [1, 1, None]
    for seat in (NO_SEAT, 4, "1"):
        a.save(MY_SEATS, {"p": seat})
        follower.save(MY_SEATS, {"p": 2})
        settle(a, b, follower)
        assert seats() == [None, None, 2]


@pytest.mark.parametrize(
    "before, after, seat, then",
    [
        (",,,", "Bo,ANA,Cy,Di", 0, 1),
        (",,,", "Bo,,,", 0, 2),
        (",,,", "Bo,Cy,Di,Ed", 0, NO_SEAT),
        ("Nan,,,", "Nan,Cy,Di,Ed", 0, 0),
        ("Ana,,,", "Ana,Cy,,", NO_SEAT, NO_SEAT),
        (",,,", "Ana,Ana,,", 0, 0),
    ],
)
def test_my_seat_follows_the_names_on_a_pad(before, after, seat, then):
    assert seat_after_naming(Pads.rules, before.split(","), after.split(","), seat, "Ana") == then
