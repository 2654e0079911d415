"""A live tournament's routes, and its online tables."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from engine.edits.log import Log
from engine.profile.faces import face_from_name
from engine.tournament import teams
from engine.tournament.imports import desk_from_stored
from engine.tournament.ledger import is_over
from engine.tournament.officials import signature
from engine.tournament.replay import event_in
from engine.tournament.standings import places
from server.access.accounts import author_of
from server.codes import device_of
from tests.browser.warm import warm_server
from tests.club_life import ClubCopy
from tests.club_phones import CLUB, ClubPhone, club_of
from tests.desk_phones import DeskPhone
from tests.running import ROOT
from tests.sockets import Client, Device, advance, catch_up, eventually, play_to, query

FIXTURES = ROOT / "tests/fixtures"
NAMES = "Ana Bo Cy Di Ed Flo Gus Hal".split()


@pytest.fixture(scope="module")
def cafe(tmp_path_factory):
    with warm_server(
        tmp_path_factory.mktemp("cafe"), "--pace", 0, "--no-limits", forked=True
    ) as server:
        yield server
        assert "Traceback" not in server.log()


def opened(server, *names, device=None, **settings):
    desk = DeskPhone(server, device=device).begin(*names, fixed_pairs=True, **settings).sync()
    return desk, desk.path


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


@pytest.mark.parametrize(
    "settings, tables",
    [
        ({"system": "knockout"}, [1, 2, 1]),
        ({"system": "round-robin", "playoff": 4}, [2, 2, 2, 2, 2, 2, 1]),
    ],
)
def test_tables_report_and_open_online_in_every_round_of_a_system(cafe, settings, tables):
    desk, path = opened(cafe, *NAMES, "Ivy", "Jo", in_app=True, **settings)
    phone, other = Device(cafe), desk.draw().sync().add_official()
    for count in tables:
        other.pair()  # both officials pair the round, each unaware of the other
        desk.pair().sync()
        assert other.sync().clashes == []
        playing = [m for m in desk.sync().event["rounds"][-1] if len(m["teams"]) == 2]
        assert len({match["online"] for match in playing}) == count
        for match in playing:
            result = {"score": [250, 90], "is_final": True}
            phone.http("PUT", f"{path}/matches/{match['token']}", result)
        desk.sync(), other.sync()
    room = in_the_room(cafe, path)
    assert is_over(room) and places(room) == places(desk.event) == places(other.event)


def test_a_pairing_made_offline_does_not_displace_the_one_being_played(cafe):
    desk, path = opened(cafe, *NAMES)
    offline = desk.draw().add_official()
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


def club_night(server, organiser, **settings):
    club = {"id": CLUB, "name": "Lola's"}
    return opened(server, device=organiser, date="2999-01-01", club=club, **settings)


def member_id(phone):
    return phone.club.roster.phones[phone.author]


def test_only_a_member_signs_in_as_one_and_the_room_sees_no_ids(server):
    lola, ana, bo = club_of(server, "Lola", "Ana", "Bo")
    desk, path = club_night(server, lola, regulars=[{"id": "m9", "name": "Zed"}])
    message = {"name": "Ana", "member": member_id(ana)}
    assert ana.http("POST", path + "/players", message)["error"] == "not_now"
    person = ana.http("POST", path + "/players", {**message, "state": "coming"})["person"]
    stranger, claim = Device(server), {"name": "Bo", "member": member_id(bo), "state": "coming"}
    assert stranger.http("POST", path + "/players", claim)["ok"]
    claim = {"name": "Ana", "person": person, "state": "coming"}
    assert stranger.http("POST", path + "/players", claim)["error"] == "not_now"
    room = in_the_room(server, path)
    assert (room["players"], [each["state"] for each in room["people"]]) == ([], ["coming"] * 2)
    secrets = {member_id(ana), "m9", "Zed", CLUB, desk.desk_id, ana.device}
    assert not secrets & set(json.dumps(room).split('"'))
    assert desk.sync().add("Ana").event["member_ids"] == {"Ana": member_id(ana)}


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
    assert scores(desk.sync().event) == [[250, 0], [9, 250]]


def test_a_deleted_event_is_no_longer_served(cafe):
    desk, path = opened(cafe, "Ana")
    other = desk.add_official()
    desk.forget()
    assert in_the_room(cafe, path)["players"] == ["Ana"]
    other.write({"about/deleted": True}).sync()
    assert desk.http("GET", path)["error"] == "no_such_code"
    other.write({"about/deleted": None}).sync()
    assert in_the_room(cafe, path)["players"] == ["Ana"]
    other.forget()
    assert desk.http("GET", path)["error"] == "no_such_code"


def test_an_unchanged_event_is_not_sent_again(cafe):
    desk, path = opened(cafe, *NAMES)

    def get(**headers):
        return urlopen(Request(f"{cafe.url}api/{path}", headers=headers))

    with get(**{"Accept-Encoding": "gzip"}) as first:
        version, tag = json.loads(gzip.decompress(first.read()))["version"], first.headers["ETag"]
    with pytest.raises(HTTPError, match="304"):
        get(**{"If-None-Match": tag})
    assert set(desk.http("GET", f"{path}?seen={version}")) == {"now", "version"}
    desk.add("Ivy").sync()
    assert "Ivy" in desk.http("GET", f"{path}?seen={version}")["event"]["players"]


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
    for request in desk.http("GET", path + "/seats")["requests"]:
        assert request["replaces"] == (request["name"] == "Ana")
        desk.http("POST", path + "/seats", {**request, "approve": request["name"] == "Di"})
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


def officials(desk):
    return desk.http("GET", desk.path + "/officials")["officials"]


def remove(desk, other):
    [listed] = [each for each in officials(other) if each["is_you"]]
    return desk.http("DELETE", f"{desk.path}/officials/{listed['id']}").get("error")


def is_official(desk):
    return "officials" in desk.http("GET", desk.path + "/officials")


def author(desk):
    return author_of(device_of(desk.device.secret))


def test_officials_are_listed_by_name_and_never_by_device(cafe):
    owner, path = opened(cafe, "Ana")
    guest = owner.add_official()
    guest.write(signature(author(guest), "Gus", 1234)).sync()
    first, second = listed = officials(owner)
    assert (first["role"], first["is_you"], first["may_remove"]) == ("owner", True, False)
    assert second == {
        "id": second["id"],
        "name": "Gus",
        "devices": ["desk"],
        "role": "guest",
        "since": 1234,
        "let_in_by": first["id"],
        "tonight": False,
        "is_you": False,
        "may_remove": True,
    }
    assert author(guest) not in json.dumps(listed)
    assert Device(cafe).http("GET", path + "/officials")["error"] == "not_organiser"


def test_a_removed_official_has_no_way_back_and_the_others_go_on(cafe):
    owner, path = opened(cafe, *NAMES)
    stays, goes = owner.draw().pair().add_official(), owner.add_official()
    friend, table, exported = goes.add_official(), goes.table_path(0), goes.desk_code()
    assert remove(owner, goes) is None

    for gone in (goes, friend):
        assert gone.http("GET", path + "/officials")["error"] == "removed_official"
        assert gone.score(0, 250, 1).exchange()["holds"]["live"] == []
    for key in (goes.key, exported):
        assert goes.http("POST", path + "/desk", {"key": key})["error"] == "old_code"
        assert DeskPhone(cafe, key, goes.desk_id).exchange()["refusal"] == "old_code"
    assert goes.http("PUT", table, {"score": [9, 0]})["error"] == "no_such_code"

    stays.sync().score(1, 250, 2).sync()
    assert scores(owner.sync().event) == [None, [250, 2]]
    assert Device(cafe).http("PUT", stays.table_path(0), {"score": [9, 0]})["ok"]
    assert is_official(stays.add_official(goes.device))
    assert len(officials(owner)) == 3


def test_a_guest_removes_only_those_whom_they_let_in(cafe):
    owner, _ = opened(cafe, "Ana")
    guest, other = owner.add_official(), owner.add_official()
    friend = guest.add_official()
    assert [remove(guest, each) for each in (owner, other, guest)] == ["may_not_remove"] * 3
    club = {"id": "the-guests-own", "name": "x"}
    guest.write({f"removed/{author(each)}": author(guest) for each in (owner, other)})
    guest.write({"about/club": club, **signature(author(owner), "Not the owner", 1)})
    assert [code for _, code in guest.exchange()["refused"]] == ["not_organiser"] * 4
    assert remove(guest, friend) is None
    assert [is_official(each) for each in (owner, guest, other, friend)] == [True] * 3 + [False]


@pytest.mark.parametrize("is_lost", [False, True])
@pytest.mark.slow
def test_a_removal_outlives_a_restore_or_a_lost_database(tmp_path, is_lost):
    with warm_server(tmp_path, forked=True) as server:
        owner, path = opened(server, "Ana")
        guest = owner.add_official()
        query(server, "VACUUM INTO ?", str(tmp_path / "backup"))
        assert remove(owner, guest) is None
        owner.sync()
        server.kill()
        for file in tmp_path.glob("knock.db*"):
            file.unlink()
        if not is_lost:
            shutil.copy(tmp_path / "backup", server.database)
        server.start()
        guest.sync(), owner.sync()
        assert guest.http("GET", path + "/officials")["error"] == "removed_official"
        guest.add("Intruder").exchange()
        assert owner.sync().event["players"] == in_the_room(server, path)["players"] == ["Ana"]


def phones_listed(desk):
    return [person["phone"] for person in desk.sync().event["people"]]


def test_a_desk_knows_a_phone_by_a_tag_of_its_own_that_outlives_a_lost_database(tmp_path):
    with warm_server(tmp_path, forked=True) as server:
        desks = [opened(server, sign_in_open=True)[0] for _ in range(2)]
        ana, path = Device(server), desks[0].path + "/players"
        signed = [ana.http("POST", each.path + "/players", {"name": "Ana"}) for each in desks]
        assert phones_listed(desks[0]) != phones_listed(desks[1])
        assert author_of(device_of(ana.secret)) not in str([each.log.edits() for each in desks])
        server.kill()
        for file in tmp_path.glob("knock.db*"):
            file.unlink()
        server.start()
        desks[0].sync()
        leaving = {"name": "Ana", "state": "left", "person": signed[0]["person"]}
        assert Device(server).http("POST", path, leaving)["error"] == "not_now"
        assert ana.http("POST", path, leaving)["state"] == "left"


def test_a_stored_sign_in_that_names_its_device_is_still_that_phones(cafe):
    desk, path = opened(cafe, "Ana", sign_in_open=True)
    ana, person = Device(cafe), desk.event["people"][0]["id"]
    desk.write({"phone/" + person: device_of(ana.secret)}).sync()
    leaving = {"name": "Ana", "state": "left", "person": person}
    assert ana.http("POST", path + "/players", leaving)["state"] == "left"


def test_the_room_has_the_face_of_a_phones_owner_and_not_of_whoever_borrows_it(cafe):
    (_, path), ana = opened(cafe, sign_in_open=True), ClubPhone(cafe)
    looks = {"face": face_from_name("Somebody"), "flag": "JM"}
    ana.exchange("profile:mine", ClubCopy(ana.author).write({"name": "Ana", **looks}))
    for name in ("ana Pérez", "Bo"):
        ana.http("POST", path + "/players", {"name": name})
    owner, borrower = in_the_room(cafe, path)["people"]
    assert looks.items() <= owner.items() and not {"face", "flag"} & set(borrower)
    assert "person" not in owner


def test_only_a_clubs_organisers_manage_its_night(server):
    lola, ana = club_of(server, "Lola", "Ana")
    desk, _ = club_night(server, lola)
    guest = desk.add_official(ana)
    friend = guest.add_official()
    assert [each["role"] for each in officials(guest)] == ["organiser", "guest", "guest"]
    assert [remove(guest, each) for each in (desk, friend)] == ["may_not_remove"] * 2
    assert guest.write({"about/club": None}).exchange()["refused"][0][1] == "not_organiser"
    own, _ = opened(server, device=ana)
    assert own.write({"about/club": desk.event["club"]}).exchange()["refused"]
    assert remove(desk, friend) is None


def stored_database(folder, number):
    """Puts a fixture's database in a folder, and returns its exported event and that one's desk."""
    fixture = FIXTURES / f"format-{number}"
    with closing(sqlite3.connect(folder / "knock.db")) as db:
        db.executescript((fixture / "database.sql").read_text())
    event = json.loads((fixture / "event.json").read_text())
    return event, event.pop("desk")


def change_database(folder, sql, *params):
    with closing(sqlite3.connect(folder / "knock.db")) as db, db:
        db.execute(sql, params)


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.slow
def test_a_stored_event_opens_whole(tmp_path, number):
    event, stored = stored_database(tmp_path, number)
    with warm_server(tmp_path, "--keep-days", 1e6, forked=True) as server:
        path = "events/" + stored["code"]
        room = in_the_room(server, path)
        assert (room["teams"], scores(room, 0)) == (event["teams"], scores(event, 0))
        printed = f"{path}/matches/{event['rounds'][-1][0]['token']}"
        assert Device(server).http("GET", printed)["table"] == 1
        desk_id = Device(server).http("POST", path + "/desk", {"key": stored["key"]})["id"]
        desk = DeskPhone(server, stored["key"], desk_id).sync().score(0, 250, 7).sync()
        assert (desk.path, scores(in_the_room(server, path))[0]) == (path, [250, 7])


@pytest.mark.slow
def test_an_event_of_format_1_gets_what_its_desk_had_not_read_and_secret_tokens(tmp_path):
    event, stored = stored_database(tmp_path, 1)
    event["rounds"][1][1]["token"] = "imported1"
    sql = "UPDATE events SET event = json_set(event, '$.rounds[1][1].token', 'imported1')"
    change_database(tmp_path, sql)
    unread = [{"id": "s", "name": "Late"}] + [
        {"token": match["token"], "score": [250, table], "is_final": True}
        for table, match in enumerate(event["rounds"][1][:2])
    ]
    for slot, body in enumerate(unread):
        sql = "INSERT INTO event_messages VALUES (?1, ?2, ?1, ?3)"
        change_database(tmp_path, sql, slot, stored["code"], json.dumps(body))
    with warm_server(tmp_path, "--keep-days", 1e6, forked=True) as server:
        path = "events/" + stored["code"]
        assert Device(server).http("GET", path + "/matches/imported1")["error"] == "no_such_code"
        desk = DeskPhone(server, stored["key"])
        desk.log.add(desk_from_stored({**stored, "event": event}, 1)[2])
        after = desk.sync().event
        assert (after["code"], after["players"], desk.clashes) == (stored["code"], ["Late"], [])
        assert scores(after) == [[250, 0], [250, 1], None, None]
        assert desk.http("GET", desk.table_path(1))["score"] == [250, 1]


def test_a_stored_list_keeps_its_order_of_signing_in():
    edits = desk_from_stored({"key": "K", "event": {"teams": [], "players": NAMES}}, 1)[2]
    assert event_in(Log(edits))["players"] == NAMES


def test_a_game_without_partners_gets_no_online_table(cafe):
    event = {"teams": ["A", "B"], "rules": "cut-throat", "rounds": [[{"teams": [0, 1]}]]}
    desk = DeskPhone(cafe).load(event | {"in_app": True}).sync()
    assert "online" not in in_the_room(cafe, desk.path)["rounds"][0][0]


def playing_online(server):
    """A desk, and the four players at its one online table, in the order of their seats."""
    desk, path = opened(server, sign_in_open=True, in_app=True)
    desk.write({"about/game": {"rules": "cafe", "options": {"target": 9999}}}).sync()
    players = [Client(server) for _ in range(4)]
    for player, name in zip(players, NAMES):
        player.http("POST", path + "/players", {"name": name})
    [match] = desk.sync().draw().pair().sync().event["rounds"][0]
    for player in players:
        player.do("join", code=match["online"])
        player.do("sit", name="x")
    return desk, sorted(players, key=lambda each: each.until(lambda s: s["view"])["view"]["seat"])


def set_clock(desk, milliseconds):
    ends = desk.http("GET", desk.path)["now"] + milliseconds
    desk.do(lambda event: event["rounds"][0][0].update(clock=ends)).sync()


def test_the_clock_stops_an_online_table_after_the_hand_and_the_result_comes_back(cafe, rng):
    desk, players = playing_online(cafe)
    set_clock(desk, 60_000)
    assert 40_000 < players[0].until(lambda state: state["clock"])["clock"] <= 60_000
    set_clock(desk, -1)
    players[0].until(lambda state: state["clock"] == 0)
    catch_up(players, players[0])
    # Level sides play on, until a hand leaves one ahead.
    while not players[0].view["turned_up"] or len(set(players[0].view["score"])) == 1:
        assert players[0].state["stopped"] is None
        advance(players, rng)
    players[0].until(lambda state: state["stopped"] == "time")
    assert players[0].ask("ready", **players[0].at())["error"] == "not_now"
    assert scores(desk.sync().event) == [players[0].view["score"]]


def test_a_desk_stops_a_table_that_it_has_decided_but_not_another_events(cafe, rng):
    desk, players = playing_online(cafe)
    table = players[0].state["code"]
    rival = {"teams": ["A & B", "C & D"], "rounds": [[{"teams": [0, 1], "online": table}]]}
    DeskPhone(cafe).load(rival).sync().score(0, 9, 0).sync()
    assert players[0].do("join", code=table)["state"]["stopped"] is None
    desk.score(0, 250, 0).sync()
    players[0].until(lambda state: state["stopped"] == "desk")
    catch_up(players, players[0])
    play_to("between", players, rng)
    assert players[0].ask("ready", **players[0].at())["error"] == "not_now"
    desk.score(0).sync()
    players[0].until(lambda state: state["stopped"] is None)
    players[0].do("ready", **players[0].at())


@pytest.mark.slow
def test_a_stored_tables_open_seats_are_reserved(tmp_path):
    stored_database(tmp_path, 3)
    reservation = {"event": "E", "names": list("ABCD"), "holders": [None, ["d"], None, None]}
    sql = "UPDATE tables SET state = json_set(state, '$.reservation', json(?))"
    change_database(tmp_path, sql, json.dumps(reservation))
    with warm_server(tmp_path, "--keep-days", 1e6, forked=True) as server:
        [(holders,), *_] = query(server, "SELECT json_extract(state, '$.reservation') FROM tables")
    assert json.loads(holders)["holders"] == [[], ["d"], [], []]


def test_a_table_can_take_back_a_final_score(cafe):
    desk, _ = opened(cafe, *NAMES[:4])
    table, pad = desk.draw().pair().sync().table_path(0), Device(cafe)
    pad.http("PUT", table, {"score": [250, 0], "is_final": True})
    assert scores(desk.sync().event) == [[250, 0]]
    pad.http("PUT", table, {"score": [240, 0]})
    assert scores(desk.sync().event) == [None]


def test_a_pad_left_open_on_a_dead_code_locks_nobody_out(server):
    (desk, path), pad = opened(server), Device(server)
    for points in range(230):
        sent = pad.http("PUT", path + "/matches/undone", {"score": [points, 0]})
        assert sent["error"] == "no_such_code"
    assert "event" in pad.http("GET", path)

    errors = [pad.http("GET", f"events/A{number}")["error"] for number in range(230)]
    assert errors[-1] == "too_fast"
    assert desk.http("GET", path + "/seats") == {"requests": []}
