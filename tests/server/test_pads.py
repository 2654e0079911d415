"""An event's tables and their pads: the real server, and phones that run the real sync code."""

import json
import sqlite3
from pathlib import Path

import pytest

from engine.clubs.changes import remove
from engine.edits.edit import fixed_edit
from engine.pad import changes
from engine.pad.from_record import edits_of
from engine.pad.sheet import Sheet
from engine.pad.table_ids import renamed_table_id, successor_token, table_key
from engine.sync.devices import set_sharing
from engine.sync.migrations import migrate_pad
from engine.tournament.rounds import undo_round
from engine.tournament.teams import remove_player, undo_draw
from server.codes import digest
from server.events import live_events
from tests.club_phones import club_of, night_of
from tests.desk_phones import DeskPhone
from tests.sockets import Device
from tests.sync.world import Phone, Server, finish

FORMAT_3 = Path(__file__).parents[1] / "fixtures/format-3/database.sql"


class TablePhone(Phone):
    def http(self, method, path, body=None):
        return self.server.request(self.secret, method, path, body)

    def scan(self, path):
        table = self.http("GET", path)
        self.pad_id = table["pad"]
        self.add("pad:" + self.pad_id, [], table["key"])
        return self.synced()

    def synced(self):
        assert self.sync()
        return self

    @property
    def sheet(self):
        return Sheet(self.pad_id, self.log("pad:" + self.pad_id))

    def change(self, values):
        self.save("pad:" + self.pad_id, values)
        return self

    def hand(self, side, points=0):
        entry = changes.hand(self.sheet.rules, side, [points * (side == n) for n in (0, 1)])
        return self.change(changes.add(self.sheet, self.new_id(), entry))

    def win(self):
        return self.hand(1, 40).hand(0, 260).synced()

    def in_history(self):
        summary = self.synced().entries()[self.pad_id]["summary"]
        return summary["score"], summary["winner"]


@pytest.fixture(scope="module")
def only_server(tmp_path_factory):
    return Server(tmp_path_factory.mktemp("pads"))


@pytest.fixture
def server(only_server):
    only_server.restore()
    return only_server


def night(server, game="cafe"):
    """A desk with one table, and a phone that has scanned it."""
    desk = DeskPhone(server, device=TablePhone(server, "desk"), seed=1).begin(*"ABCD")
    desk.write({"about/game": {"rules": game, "options": {}}}).draw().pair().sync()
    return desk, TablePhone(server, "table").scan(desk.table_path(0))


def match_of(desk):
    return desk.sync().event["rounds"][-1][0]


def test_a_score_and_its_result_reach_the_desk_by_sync_alone(server):
    desk, phone = night(server)
    assert phone.sheet.side_names == phone.http("GET", desk.table_path(0))["teams"]
    assert phone.entries() == {}
    phone.hand(0, 60).synced()
    assert phone.http("GET", desk.path)["event"]["rounds"][0][0]["so_far"] == [60, 0]
    second = TablePhone(server, "second").scan(desk.table_path(0)).hand(0, 200).synced()
    assert match_of(desk)["score"] == phone.synced().sheet.ruling["score"] == [260, 0]

    second.change(changes.take_back_last(second.sheet)).synced()
    assert "score" not in match_of(desk) and not phone.synced().sheet.is_over


def test_a_shared_link_and_an_export_hold_no_token(server):
    desk, phone = night(server)
    phone.win().attempt(set_sharing(phone, phone.pad_id, True))
    shown = phone.http("GET", "shared/" + phone.entries()[phone.pad_id]["links"]["live"][0])
    assert shown["summary"]["score"] == [260, 40]
    assert match_of(desk)["token"] not in json.dumps(shown) + phone.export()


def test_knowing_a_pads_id_is_no_way_to_its_sheet_or_its_desk(server):
    desk, phone = night(server)
    code, stranger = desk.event["code"], TablePhone(server, "stranger")
    guess = successor_token("0" * 16, phone.pad_id)
    assert stranger.http("GET", f"{desk.path}/matches/{guess}")["error"] == "no_such_code"
    stranger.pad_id = phone.pad_id
    stranger.add("pad:" + phone.pad_id, phone.sheet.log.edits(), table_key(code, guess))
    stranger.win()
    assert "score" not in match_of(desk) and not phone.synced().sheet.lines


def test_the_desks_correction_reaches_the_history_of_a_closed_pad(server):
    desk, phone = night(server)
    tablet = TablePhone(server, "tablet")
    tablet.link_to(phone)
    tablet.pad_id = phone.pad_id
    assert phone.win().in_history() == ([260, 40], 0)
    desk.sync().score(0, 40, 260).sync()
    assert phone.in_history() == tablet.in_history() == ([40, 260], 1)
    assert "disputed" not in match_of(desk)
    other = TablePhone(server, "other")
    other.import_file(phone.export())
    assert other.entries()[phone.pad_id]["summary"]["score"] == [40, 260]


def test_a_finished_pad_keeps_the_name_of_a_player_whom_a_reserve_replaces(server):
    desk, phone = night(server)
    before = phone.win().sheet
    desk.sync().add("Reserve")
    desk.do(lambda event: remove_player(event, before.players[0], None, desk.below)).sync()
    assert "Reserve" in " ".join(desk.event["teams"])
    after = phone.synced().sheet
    assert (after.players, after.side_names) == (before.players, before.side_names)


def test_a_result_that_the_desk_took_back_waits_until_the_table_sends_it_again(server):
    desk, phone = night(server)
    phone.win()
    desk.sync().score(0).sync()
    TablePhone(server, "second").scan(desk.table_path(0))
    assert phone.synced().sheet.is_received() and phone.sheet.ruling is None
    assert "score" not in match_of(desk)
    phone.change(changes.send_again(phone.sheet)).synced()
    assert match_of(desk)["score"] == phone.sheet.ruling["score"] == [260, 40]


def test_six_love_reports_its_winner_and_the_true_hands(server):
    desk, phone = night(server, "six-love")
    for side in [1] * 5 + [0] + [1] * 5 + [0] * 6:
        phone.hand(side)
    phone.synced()
    match = match_of(desk)
    assert (match["score"], match["winner"]) == ([7, 10], match["teams"][0])
    assert phone.sheet.ruling == {"score": [7, 10], "winner": 0, "forfeit": False}
    assert phone.in_history() == ([6, 0], 0)


def test_a_renewed_token_leads_to_the_same_pad_and_the_old_one_to_nothing(server):
    desk, phone = night(server)
    old_path, old_key = desk.table_path(0), phone.holdings()["pad:" + phone.pad_id]["keys"][0]
    phone.hand(0, 60).synced()
    for name in ("lost", "lost too"):
        lost = TablePhone(server, name)
        lost.link_to(desk.device)
        desk.device.remove(lost)
    assert lost.http("GET", old_path)["error"] == "no_such_code"
    lost.synced().add("pad:" + phone.pad_id, [], old_key)
    assert lost.synced().holdings()["pad:" + phone.pad_id]["refusal"] == "old_code"

    assert TablePhone(server, "late").scan(desk.sync().table_path(0)).sheet.totals() == [60, 0]
    phone.hand(0, 200).synced()
    assert match_of(desk)["score"] == [260, 0]


def test_a_table_hears_that_its_pairing_was_undone(server):
    desk, phone = night(server)
    desk.do(lambda event: undo_round(event, 1)).do(undo_draw).draw().pair().sync()
    assert phone.synced().sheet.news["is_gone"]
    phone.win()
    assert "score" not in match_of(desk)


@pytest.mark.parametrize("is_desk_first", [True, False])
def test_a_lost_database_gets_back_the_result_that_the_table_wrote_meanwhile(server, is_desk_first):
    desk, phone = night(server)
    phone.hand(1, 40).synced()
    server.restore()
    if is_desk_first:
        desk.sync()
    phone.hand(0, 260).synced()
    assert match_of(desk)["score"] == phone.synced().sheet.ruling["score"] == [260, 40]


@pytest.mark.parametrize("is_desk_first", [True, False])
def test_a_lost_database_does_not_undo_a_correction(server, is_desk_first):
    desk, phone = night(server)
    phone.win()
    desk.sync().score(0, 40, 260).sync()
    phone.synced()
    server.restore()
    for each in (desk, phone) if is_desk_first else (phone, desk):
        each.sync()
    assert phone.in_history() == ([40, 260], 1)
    assert "disputed" not in match_of(desk)


PENDING, DECIDED = "12165209e42eda73", "e7ef07748ff97fc6"
"""Tokens in format 3's event. The desk has saved 6-257 for the second."""


def upgrade(server, token, points, change=lambda db, old_id: None):
    """A phone and a server that stored a table's pad in format 3, and have both been updated."""
    phone, old_id = TablePhone(server, "table"), "XV4RMK-" + token
    name, key = "pad:" + old_id, old_id + "-at-an-event"
    head = {"rules": "cafe", "event": "XV4RMK/matches/" + token, "table": 3}
    edits = edits_of(head, [f"scored out 0 0 0,{points} - -"])
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.executescript(FORMAT_3.read_text())
    db.execute("INSERT INTO accounts (id) VALUES ('old')")
    sql = "INSERT INTO devices (id, account, home, label, added, vouches)"
    db.execute(sql + " VALUES (?, 'old', 'old', '', 0, '[]')", [phone.id])
    db.execute("INSERT INTO logs (number, name, change) VALUES (9, ?, 1)", [name])
    db.execute("INSERT INTO log_keys VALUES (?, 9, 0)", [digest(f"{name} {key}")])
    db.execute("INSERT INTO log_holders VALUES ('old', ?, 9, ?, 1)", [name, json.dumps([key])])
    db.execute("INSERT INTO marks VALUES ('old', ?, 'hold', 0)", [name])
    store_edits(db, 9, edits)
    change(db, old_id)
    server.upgrade(db)
    phone.add(name, edits, key)
    finish(migrate_pad(phone.local_store, old_id))
    phone.pad_id = renamed_table_id(old_id)
    return phone.synced().synced()


def store_edits(db, log, edits):
    rows = [(log, each["id"], each["key"], json.dumps(each)) for each in edits]
    db.executemany("INSERT INTO log_edits (log, id, key, edit) VALUES (?, ?, ?, ?)", rows)


def room_shows(phone, round_number):
    return phone.http("GET", "events/XV4RMK")["event"]["rounds"][round_number - 1][2]


def test_a_stored_pad_loses_the_token_in_its_id_and_goes_on(server):
    phone = upgrade(server, PENDING, 60)
    stored = server.query("SELECT name FROM logs UNION SELECT edit FROM log_edits WHERE log = 9")
    assert PENDING not in str(stored) + str(server.query("SELECT subject FROM marks"))
    second = TablePhone(server, "second").scan("events/XV4RMK/matches/" + PENDING)
    second.hand(0, 200).synced()
    assert room_shows(phone, 2)["score"] == phone.in_history()[0] == [260, 0]


def test_a_stored_pad_hears_the_ruling_that_it_had_missed(server):
    def heard_then_corrected(db, _):
        report = {"token": DECIDED, "score": [260, 0], "is_final": True}
        sql = "INSERT INTO event_messages (event, slot, body) VALUES ('XV4RMK', ?, ?)"
        db.execute(sql, ["table " + DECIDED, json.dumps(report)])

    phone = upgrade(server, DECIDED, 260, heard_then_corrected)
    assert phone.in_history() == ([6, 257], 1)
    assert "disputed" not in room_shows(phone, 1)


def share_by_link(db, old_id):
    db.execute("INSERT INTO marks VALUES ('old', ?, 'sent-to-a-friend', 0)", ["/link/" + old_id])


def make_guessable(db, _):
    sql = "SELECT id, key FROM log_edits WHERE instr(edit, ?)"
    edit_id, key = db.execute(sql, [PENDING]).fetchone()
    store_edits(db, 2, [fixed_edit(key, "imported5", 60, [edit_id])])


@pytest.mark.parametrize("token, change", [(PENDING, share_by_link), ("imported5", make_guessable)])
def test_a_stored_token_that_others_may_know_is_replaced(server, token, change):
    phone, stranger = upgrade(server, token, 60, change), TablePhone(server, "stranger")
    result = {"score": [0, 250], "is_final": True}
    assert stranger.http("PUT", "events/XV4RMK/matches/" + token, result)["error"] == "no_such_code"
    stranger.add("pad:" + phone.pad_id, [], table_key("XV4RMK", token))
    assert stranger.synced().holdings()["pad:" + phone.pad_id]["refusal"] == "old_code"

    [(event,)] = server.query("SELECT event FROM events")
    renewed = json.loads(event)["rounds"][1][2]["token"]
    assert stranger.scan("events/XV4RMK/matches/" + renewed).sheet.totals() == [60, 0]
    phone.hand(0, 200).synced()
    assert room_shows(phone, 2)["score"] == [260, 0]
    if change is share_by_link:
        shown = stranger.http("GET", "shared/sent-to-a-friend")
        assert (shown["id"], shown["summary"]["score"]) == (phone.pad_id, [260, 0])


def club_night(server):
    """A club's organiser, a member's phone, and a night of two teams in its only round."""
    (ana,), phone = club_of(server, "Ana"), TablePhone(server, "Bo").synced()
    phone.http("POST", "clubs/invite/" + ana.club.code, {"name": "Bo"})
    ana.sync()
    return ana, phone, night_of(ana, rounds_planned=1).add(*"PQRS").draw().pair().sync()


@pytest.mark.parametrize(
    "is_final, minutes, stands",
    [(True, 4, False), (True, 6, True), (False, 6, False), (False, 999, True)],
)
def test_a_table_mends_its_result_only_promptly(server, monkeypatch, is_final, minutes, stands):
    desk = DeskPhone(server, device=TablePhone(server, "desk"))
    desk.begin(*"ABCD", rounds_planned=1).draw().pair()
    (desk.finish().pair() if is_final else desk).sync()
    phone = TablePhone(server, "table").scan(desk.table_path(0)).win()
    later = live_events.event_time() + minutes * 60_000
    monkeypatch.setattr(live_events, "event_time", lambda: later)
    phone.change(changes.take_back_last(phone.sheet)).synced()
    expected = ([260, 40], True) if stands else (None, None)
    assert (match_of(desk).get("score"), match_of(desk).get("disputed")) == expected


@pytest.mark.parametrize("removed_from", ["desk", "club"])
def test_whoever_is_removed_changes_no_result_through_a_table(server, monkeypatch, removed_from):
    monkeypatch.setattr(Device, "http", TablePhone.http)
    ana, phone, desk = club_night(server)
    desk.add_official(phone)
    phone.scan(desk.table_path(0)).win()
    if removed_from == "club":
        ana.send(remove(ana.roster, ana.id_of("Bo")))
    else:
        guest = desk.http("GET", desk.path + "/officials")["officials"][1]
        assert guest["name"] == "Bo"
        desk.http("DELETE", f"{desk.path}/officials/{guest['id']}")
    phone.synced().change(changes.take_back_last(phone.sheet)).synced()
    sent = phone.http("PUT", desk.sync().table_path(0), {"score": [0, 1], "shared": True})
    assert sent["error"] == "not_now"
    assert (match_of(desk)["score"], match_of(desk).get("disputed")) == ([260, 40], None)


def test_the_desks_correction_outlives_its_round(server):
    desk, phone = night(server)
    phone.win()
    desk.sync().score(0, 40, 260).sync().do(lambda event: undo_round(event, 1)).sync()
    assert phone.in_history() == ([40, 260], 1)


def test_a_pad_carries_on_when_its_round_is_undone_and_paired_alike(server):
    desk = DeskPhone(server, device=TablePhone(server, "desk")).begin(*"ABCD", system="knockout")
    phone = TablePhone(server, "table").scan(desk.draw().pair().sync().table_path(0))
    phone.hand(1, 40).synced()
    desk.do(lambda event: undo_round(event, 1)).sync()
    assert phone.synced().sheet.news["is_gone"]
    assert TablePhone(server, "late").scan(desk.pair().sync().table_path(0)).pad_id == phone.pad_id
    assert "is_gone" not in phone.synced().sheet.news
    phone.hand(0, 260).synced()
    assert match_of(desk)["score"] == [260, 40]


def test_a_place_is_an_accounts_and_a_removed_phone_loses_it(server):
    desk = DeskPhone(server, device=TablePhone(server, "desk")).begin(date="2999-01-01").sync()
    own, lost, path = TablePhone(server, "own"), TablePhone(server, "lost"), desk.path + "/players"
    lost.link_to(own)
    coming = {"name": "Bo", "state": "coming"}
    leaving = {**coming, "state": "left", "person": lost.http("POST", path, coming)["person"]}
    assert own.http("POST", path, leaving)["state"] == "left"
    assert own.http("POST", path, coming)["name"] == "Bo"
    own.remove(lost)
    assert lost.http("POST", path, leaving)["error"] == "not_now"
    assert own.http("POST", path, leaving)["state"] == "left"
