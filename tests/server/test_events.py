"""A live tournament's routes, and its online tables."""

import copy
import gzip
import json
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from engine.edits.log import Log
from engine.tournament import teams
from engine.tournament.clashes import earlier_values
from engine.tournament.copies import edits_from_copy
from engine.tournament.files import desk_event
from engine.tournament.replay import Replay
from tests.browser.warm import warm_server
from tests.nights import Official
from tests.running import ROOT
from tests.sockets import Client, Device, advance, catch_up, eventually, play_to, query

FORMAT_1 = ROOT / "tests/fixtures/format-1"
NAMES = "Ana Bo Cy Di Ed Flo Gus Hal".split()


@pytest.fixture(scope="module")
def cafe(tmp_path_factory):
    with warm_server(tmp_path_factory.mktemp("cafe"), "--pace", 0, "--no-limits") as server:
        yield server
        assert "Traceback" not in server.log()


def opened(server, *names, **settings):
    desk = Official(device=Device(server)).begin(*names, fixed_pairs=True, **settings).sync()
    return desk, "events/" + desk.event["code"]


def in_the_room(server, path):
    return Device(server).http("GET", path)["event"]


def scores(event, index=-1):
    return [match.get("score") for match in event["rounds"][index]]


def test_results_and_sign_ins_reach_the_room_while_the_desk_sleeps(cafe):
    desk, path = opened(cafe, *NAMES)
    event = desk.draw().pair().do(lambda e: e.update(sign_in_open=True)).sync().event
    table, phone = f"{path}/matches/{event['rounds'][0][1]['token']}", Device(cafe)
    phone.http("PUT", table, {"score": [40, 0]})
    assert in_the_room(cafe, path)["rounds"][0][1]["so_far"] == [40, 0]
    phone.http("PUT", table, {"score": [250, 90], "is_final": True})
    assert phone.http("POST", path + "/players", {"name": "Late"})["state"] == "here"
    room = in_the_room(cafe, path)
    assert (scores(room), room["players"]) == ([None, [250, 90]], ["Late"])
    assert not {"token", "phone"} & set(json.dumps(room).split('"'))
    assert phone.http("GET", table)["result"] == {"score": [250, 90], "winner": 0, "forfeit": False}

    desk.score(1, 250, 99).sync()
    assert [len(clash["choices"]) for clash in desk.clashes] == [2]
    assert (desk.event["members"], desk.event["players"]) == (event["members"], ["Late"])


def test_a_pairing_made_offline_does_not_displace_the_one_being_played(cafe):
    desk, path = opened(cafe, *NAMES)
    offline = Official(1, Device(cafe), desk.draw().sync().key).sync()
    playing = [match["teams"] for match in desk.pair().sync().event["rounds"][0]]
    offline.add("Late", "Later").pair().finish().sync()
    assert [match["teams"] for match in in_the_room(cafe, path)["rounds"][0]] == playing
    assert [match["teams"] for match in offline.event["rounds"][0]] == playing
    assert len(offline.clashes) == 1


def test_namesakes_are_told_apart_and_a_removed_player_can_come_back(cafe):
    desk, path = opened(cafe, "Ana", sign_in_open=True)
    phone, other = Device(cafe), Device(cafe)
    said = [each.http("POST", path + "/players", {"name": "ana"}) for each in (phone, phone, other)]
    assert [each["name"] for each in said] == ["ana (2)", "ana (2)", "ana (3)"]
    desk.sync().do(lambda e: teams.remove_player(e, "ana (2)", None, desk.below)).sync()
    assert in_the_room(cafe, path)["players"] == ["Ana", "ana (3)"]
    assert phone.http("POST", path + "/players", {"name": "ana"}) == said[0]
    leave = {"name": "x", "person": said[0]["person"], "state": "left"}
    assert other.http("POST", path + "/players", leave)["error"] == "not_now"
    assert desk.sync().event["players"] == ["Ana", "ana (2)", "ana (3)"]


def test_coming_is_not_being_here(cafe):
    club = {"id": "c", "name": "Lola's"}
    desk, path = opened(cafe, date="2999-01-01", club=club, regulars=[{"id": "m9", "name": "Zed"}])
    phone, message = Device(cafe), {"name": "Ana", "member": "m1"}
    assert phone.http("POST", path + "/players", message)["error"] == "not_now"
    phone.http("POST", path + "/players", {**message, "state": "coming"})
    room = in_the_room(cafe, path)
    assert (room["players"], [each["state"] for each in room["people"]]) == ([], ["coming"])
    assert not {"m1", "m9", "Zed"} & set(json.dumps(room).split('"'))
    assert desk.sync().add("Ana").event["member_ids"] == {"Ana": "m1"}


def test_one_table_cannot_crowd_out_another(cafe):
    desk, path = opened(cafe, *NAMES)
    noisy, quiet = [
        f"{path}/matches/{m['token']}" for m in desk.draw().pair().sync().event["rounds"][0]
    ]
    replies = [
        Device(cafe).http("PUT", noisy, {"score": [250, n], "is_final": True}) for n in range(30)
    ]
    assert (replies[0], replies[-1]["error"]) == ({"ok": True}, "too_large")
    assert Device(cafe).http("PUT", quiet, {"score": [9, 250], "is_final": True}) == {"ok": True}
    assert len(desk.device.http("GET", path + "/desk")["reports"]) == 2
    assert scores(desk.sync().event) == [[250, 0], [9, 250]]


def test_a_second_phones_own_sheet_resets_nothing_but_a_shared_one_retracts(cafe):
    desk, path = opened(cafe, *NAMES[:4])
    table = f"{path}/matches/{desk.draw().pair().sync().event['rounds'][0][0]['token']}"
    Device(cafe).http("PUT", table, {"score": [90, 10], "is_final": True, "conceded": 0})
    Device(cafe).http("PUT", table, {"score": [0, 0]})
    assert Device(cafe).http("GET", table)["result"]["winner"] == 1
    Device(cafe).http("PUT", table, {"score": [0, 0], "shared": True})
    assert Device(cafe).http("GET", table)["result"] is None


def test_a_deleted_event_is_no_longer_served(cafe):
    desk, path = opened(cafe, "Ana")
    other = Official(1, Device(cafe), desk.key).sync()
    desk.forget()
    assert in_the_room(cafe, path)["players"] == ["Ana"]
    other.write({"about/deleted": True}).sync()
    assert desk.device.http("GET", path)["error"] == "no_such_code"
    other.write({"about/deleted": None}).sync()
    assert in_the_room(cafe, path)["players"] == ["Ana"]
    other.forget()
    assert desk.device.http("GET", path)["error"] == "no_such_code"


def test_an_unchanged_event_is_not_sent_again(cafe):
    desk, path = opened(cafe, *NAMES)

    def get(**headers):
        return urlopen(Request(f"{cafe.url}api/{path}", headers=headers))

    with get(**{"Accept-Encoding": "gzip"}) as first:
        version, tag = json.loads(gzip.decompress(first.read()))["version"], first.headers["ETag"]
    with pytest.raises(HTTPError, match="304"):
        get(**{"If-None-Match": tag})
    assert set(desk.device.http("GET", f"{path}?seen={version}")) == {"now", "version"}
    desk.add("Ivy").sync()
    assert "Ivy" in desk.device.http("GET", f"{path}?seen={version}")["event"]["players"]


def test_a_seat_is_for_the_phone_that_signed_in_or_one_that_the_desk_lets_in(cafe):
    desk, path = opened(cafe, sign_in_open=True, in_app=True, odd_one_waits=True)
    phones = {name: Client(cafe) for name in [*NAMES[:4], "Reserve", "stranger"]}
    for name in NAMES[:3]:
        phones[name].http("POST", path + "/players", {"name": name})
    desk.sync().add("Di").sync()
    phones["Reserve"].http("POST", path + "/players", {"name": "Reserve"})
    [match] = desk.sync().draw().pair().sync().event["rounds"][0]
    names = [desk.event["members"][match["teams"][seat % 2]][seat // 2] for seat in range(4)]
    for phone in phones.values():
        phone.do("join", code=match["online"])
    for name in ("stranger", "Di"):
        wanted = names.index("Ana" if name == "stranger" else name)
        assert phones[name].ask("sit", name="x", seat=wanted)["error"] == "ask_the_desk"
    assert phones["Ana"].http("GET", path + "/seats")["error"] == "not_organiser"
    for request in desk.device.http("GET", path + "/seats")["requests"]:
        assert request["replaces"] == (request["name"] == "Ana")
        desk.device.http("POST", path + "/seats", {**request, "approve": request["name"] == "Di"})
    for name in NAMES[:3]:
        phones[name].do("sit", name="x")
    assert phones["Di"].until(lambda state: state["view"])["view"]["seat"] == names.index("Di")
    assert len([person for person in desk.sync().event["people"] if "phone" in person]) == 5

    desk.do(lambda event: teams.remove_player(event, "Bo", None, desk.below)).sync()
    reserve = phones["Reserve"]
    eventually(lambda: "Reserve" in reserve.do("join", code=match["online"])["state"]["reserved"])
    reserve.do("sit", name="x", seat=names.index("Bo"))
    assert reserve.view["seat"] == names.index("Bo")
    reserve.do("act", action=f"{names.index('Bo')} concede", id="c", **reserve.at())
    [played] = in_the_room(cafe, path)["rounds"][0]
    assert (played["forfeit"], played["conceded"]) == (0, True)


class OlderDesk(Device):
    """It sends the whole event after each change, as the first release does."""

    def __init__(self, server, key, event, code=None):
        super().__init__(server)
        self.key, self.event, self.code = key, copy.deepcopy(event), code

    def publish(self):
        self.event["revision"] = self.event.get("revision", 0) + 1
        message = {"code": self.code, "key": self.key, "now": 10**6, "event": self.event}
        reply = self.http("PUT", "events", message)
        self.code = reply.get("code", self.code)
        return reply

    def score(self, table, *score):
        self.event["rounds"][-1][table]["score"] = list(score)
        return self.publish()

    def take(self):
        return self.http("POST", f"events/{self.code}/desk", {"key": self.key})["event"]


def stored_event():
    event = json.loads((FORMAT_1 / "event.json").read_text())
    return event, event.pop("desk")


def test_an_older_app_moves_its_desk_and_a_stale_copy_wipes_nothing(cafe):
    first = OlderDesk(cafe, Official().key, stored_event()[0])
    path = "events/" + first.publish()["code"]
    second = OlderDesk(cafe, first.key, {}, first.code)
    second.event = second.take()
    second.score(0, 250, 1), second.score(1, 250, 2)
    assert first.publish()["error"] == "not_organiser"
    assert scores(first.take()) == [[250, 1], [250, 2], None, None]
    first.score(2, 250, 3)  # in the copy that it had before the move
    assert scores(in_the_room(cafe, path)) == [[250, 1], [250, 2], [250, 3], None]


def test_an_older_and_a_newer_app_share_a_desk_and_nothing_is_lost_for_good(cafe):
    older = OlderDesk(cafe, Official().key, stored_event()[0] | {"sign_in_open": True})
    path = "events/" + older.publish()["code"]
    Device(cafe).http("POST", path + "/players", {"name": "Late"})
    older.event["players"] = [
        each["name"] for each in older.http("GET", path + "/desk")["sign_ins"]
    ]
    newer = Official(1, Device(cafe), older.key).sync().score(0, 250, 1).score(1, 250, 2).sync()
    older.score(1, 250, 22), older.score(2, 250, 3), older.score(2, 250, 33)
    event = newer.sync().event
    assert (scores(event)[::2], event["players"]) == ([[250, 1], [250, 33]], ["Late"])
    assert [len(clash["choices"]) for clash in newer.clashes] == [2]
    [overwritten] = earlier_values(Replay(newer.log), 9)
    assert scores(newer.write(overwritten["changes"]).event)[2] == [250, 3]


def test_an_event_that_the_first_release_stored_goes_on_with_its_inbox(tmp_path):
    event, desk = stored_event()
    token = event["rounds"][1][0]["token"]
    unread = [{"id": "s", "name": "Late"}, {"token": token, "score": [250, 7], "is_final": True}]
    with closing(sqlite3.connect(tmp_path / "knock.db")) as db, db:
        db.executescript((FORMAT_1 / "database.sql").read_text())
        for slot, body in enumerate(unread):
            row = [slot, desk["code"], str(slot), json.dumps(body)]
            db.execute("INSERT INTO event_messages VALUES (?, ?, ?, ?)", row)
    with warm_server(tmp_path, "--keep-days", 1e6) as server:
        room = in_the_room(server, "events/" + desk["code"])
        assert (room["teams"], scores(room, 0)) == (event["teams"], scores(event, 0))
        upgraded = Official(1, Device(server), desk["key"])
        upgraded.log.add(edits_from_copy(Log(), desk_event(event)))
        after = upgraded.sync().event
        assert (after["code"], after["players"]) == (desk["code"], ["Late"])
        assert (scores(after)[0], upgraded.clashes) == ([250, 7], [])


def test_a_game_without_partners_gets_no_online_table(cafe):
    event = {"teams": ["A", "B"], "rules": "cut-throat", "rounds": [[{"teams": [0, 1]}]]}
    desk = OlderDesk(cafe, "k", event | {"in_app": True})
    path = "events/" + desk.publish()["code"]
    assert "online" not in in_the_room(cafe, path)["rounds"][0][0]
    assert (
        desk.http("POST", path + "/tables", {"names": list("ABCD")})["error"] == "not_for_partners"
    )
    assert desk.http("GET", path + "/matches/imported0")["error"] == "no_such_code"


def published(desk, code=None, **match):
    event = {"teams": ["A & B", "C & D"], "rounds": [[{"teams": [0, 1], **match}]]}
    event["options"] = {"target": 9999}
    return desk.http("PUT", "events", {"code": code, "key": "k", "now": 10**6, "event": event})[
        "code"
    ]


def seated_for(desk, code):
    table = desk.http("POST", f"events/{code}/tables", {"names": list("ACBD")})["code"]
    players = [Client(desk.server) for _ in range(4)]
    for player in players:
        player.do("join", code=table)
        player.do("sit", name="x")
    for player in players:
        player.until(lambda state: state["view"])
    return table, players


def test_the_clock_stops_an_online_table_after_the_hand_and_the_result_comes_back(cafe, rng):
    desk = Device(cafe)
    code = published(desk)
    table, players = seated_for(desk, code)
    published(desk, code, online=table, clock=10**6 + 60_000)
    assert 50_000 < players[0].until(lambda state: state["clock"])["clock"] <= 60_000
    published(desk, code, online=table, clock=10**6 - 1)
    players[0].until(lambda state: state["clock"] == 0)
    catch_up(players, players[0])
    while not players[0].view["turned_up"]:
        assert players[0].state["stopped"] is None
        advance(players, rng)
    ours, theirs = players[0].view["score"]
    if ours != theirs:  # level sides, once in thousands of deals, would play on
        players[0].until(lambda state: state["stopped"] == "time")
        assert players[0].ask("ready", **players[0].at())["error"] == "not_now"
        [report] = desk.http("GET", f"events/{code}/desk")["reports"]
        assert (report["score"], report["is_final"]) == ([ours, theirs], True)


def test_a_desk_stops_a_table_that_it_has_decided_but_not_another_events(cafe, rng):
    desk, rival = Device(cafe), Device(cafe)
    code = published(desk)
    table, players = seated_for(desk, code)
    published(desk, code, online=table)
    published(rival, published(rival, online=table), score=[9, 0])
    assert players[0].do("join", code=table)["state"]["stopped"] is None
    published(desk, code, online=table, score=[250, 0])
    players[0].until(lambda state: state["stopped"] == "desk")
    catch_up(players, players[0])
    play_to("between", players, rng)
    assert players[0].ask("ready", **players[0].at())["error"] == "not_now"
    published(desk, code, online=table)
    players[0].do("ready", **players[0].at())


def test_a_table_can_take_back_a_final_score(cafe):
    desk, pad = Device(cafe), Device(cafe)
    code = published(desk, token="t")
    for score, is_final in (([40, 0], True), ([40, 0], False), ([50, 0], False)):
        pad.http("PUT", f"events/{code}/matches/t", {"score": score, "is_final": is_final})
    assert desk.http("GET", f"events/{code}/desk")["reports"] == [
        {"token": "t", "score": [50, 0], "is_final": False, "retracts": [40, 0]}
    ]


def test_a_pad_left_open_on_a_dead_code_locks_nobody_out(server):
    desk, pad = Device(server), Device(server)
    code = desk.http("PUT", "events", {"key": "k", "now": 0, "event": {"teams": []}})["code"]
    for points in range(230):
        sent = pad.http("PUT", f"events/{code}/matches/undone", {"score": [points, 0]})
        assert sent["error"] == "no_such_code"
    assert "event" in pad.http("GET", f"events/{code}")

    errors = [pad.http("GET", f"events/A{number}")["error"] for number in range(230)]
    assert errors[-1] == "too_fast"
    assert desk.http("GET", f"events/{code}/desk") == {"sign_ins": [], "reports": []}


def test_a_guessable_token_works_only_where_an_older_desk_shows_it(cafe):
    event = stored_event()[0]
    for number, match in enumerate(event["rounds"][-1]):
        match["token"] = f"imported{number}"
    older, phone = OlderDesk(cafe, Official().key, event), Device(cafe)
    path = f"events/{older.publish()['code']}/matches/imported"

    def takes(table):
        return phone.http("PUT", path + table, {"score": [9, 0]})["ok"]

    assert takes("0")
    older.score(0, 250, 1), older.score(1, 250, 2)
    assert [takes(table) for table in "012"] == [True, False, True]
    older.event["in_app"] = True
    older.publish()
    assert not takes("3")


def test_an_older_desks_open_seats_need_approval_once_a_newer_desk_joins(cafe):
    older = OlderDesk(cafe, Official().key, stored_event()[0] | {"in_app": True})
    table = in_the_room(cafe, "events/" + older.publish()["code"])["rounds"][-1][0]["online"]
    early, stranger = Client(cafe), Client(cafe)
    early.do("join", code=table)
    early.do("sit", name="x", seat=0)
    Official(1, Device(cafe), older.key).sync()
    holders = "SELECT json_extract(state, '$.reservation.holders[1]') FROM tables WHERE code = ?"
    eventually(lambda: query(cafe, holders, table) == [("[]",)])
    stranger.do("join", code=table)
    assert stranger.ask("sit", name="x", seat=1)["error"] == "ask_the_desk"
    assert early.do("join", code=table)["state"]["you"]["seat"] == 0
