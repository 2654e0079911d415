"""My people, blocks and standing tables, through linking, removal, takeovers and restores."""

import json
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine.clubs import changes as club_changes
from engine.clubs.roster import Roster
from engine.people.links import address_in, code_in_link, code_in_text, link_in
from server.access.accounts import known_account
from server.access.public_ids import public_id
from server.limits import Limits
from server.people.rights import may_invite
from server.people.schedule import checked_standing
from server.store.migrations.people import ids_of_known_devices, sittings_of_earlier_matches
from server.takeover import new_takeover_code
from tests.playing import case_record
from tests.sync.kinds import chance_of
from tests.sync.world import Phone

DEAL = "deal " + "/".join(case_record("cafe/capicu")["hands"][0]["deal"])
WEEK, TABLE = 7 * 86_400, "0123456789abcdef"


@pytest.fixture
def four(server):
    phones = [Phone(server, name) for name in ("Ana", "Bo", "Cy", "Di")]
    sync(*phones)
    play(phones, loser=1)
    return phones


@pytest.fixture
def notices(server, monkeypatch):
    """What would be pushed, as the devices, the kind and the wording."""
    sent = []
    monkeypatch.setattr(
        server._wsgi.extensions["pusher"],
        "send",
        lambda devices, kind, words, **_: devices and sent.append((set(devices), kind, words)),
    )
    return sent


def sync(*phones):
    assert all([phone.sync() for phone in phones])


def ask(phone, method, path, body=None):
    return phone.server.request(phone.secret, method, path, body)


def guest(phone):
    return {"person": public_id(phone.server.store.reader, phone.id), "name": phone.name}


def play(phones, loser, day=1, holders=None):
    """A match as the relay writes it, which its players' phones bring back to the server."""
    head = {"id": phones[0].new_id(), "rules": "cafe", "venue": "online", "format": 1}
    head |= {"players": [guest(each) for each in phones], "started": f"2026-01-{day:02}T12:00:00Z"}
    for seat, phone in holders or enumerate(phones):
        phone.play({**head, "viewpoint": seat}, [DEAL, f"{loser} concede"])
        sync(phone)
    return head["id"]


def records(phone):
    people = ask(phone, "GET", "people")["people"]
    assert len({each["name"] for each in people}) == len(people)
    return {each["name"]: each["together"] + each["against"] for each in people}


def reaches(sender, other):
    db = sender.server.store.reader
    return may_invite(db, known_account(db, sender.id), known_account(db, other.id))


def shun(phone, how, other):
    assert "people" in ask(phone, "PUT", f"people/{how}/{guest(other)['person']}", guest(other))
    sync(phone)


def weekly(*guests, **more):
    seats = [None, *map(guest, guests), None, None][:4]
    when = {"weekday": 6, "time": "16:00", "zone": "Europe/London"}
    return {"name": "Ana", "rules": "cafe", "seat": 0, "seats": seats, **when, **more}


def standing(phone):
    return ask(phone, "GET", "people")["standing"]


def invitations(phone):
    return ask(phone, "GET", "tables").get("invitations", [])


def at(monkeypatch, server, moment):
    monkeypatch.setattr(time, "time", lambda: moment)
    server._wsgi.extensions["people"].open_standing_tables()


def test_records_add_up_over_linked_devices_and_follow_a_rename_and_a_deletion(server, four):
    ana, bo, cy, di = four
    tablet = Phone(server, "Bo's tablet")
    sync(tablet)
    known_as = guest(bo)["person"]
    second = play([ana, cy, tablet, di], loser=0, day=2)
    assert records(ana)["Bo"] == [0, 0, 1, 0]
    bo.link_to(tablet)
    tablet.save("profile:mine", {"name": "Boris", "face": "3606000", "flag": "<b>"})
    sync(tablet, bo)
    assert records(ana) == {"Boris": [0, 1, 1, 0], "Cy": [1, 0, 0, 1], "Di": [0, 0, 1, 1]}
    assert records(bo) == records(tablet) and records(bo)["Ana"] == [0, 1, 0, 1]
    circle = ask(ana, "GET", "people")
    boris = {"person": known_as, "name": "Boris", "face": "3606000"}
    assert circle["again"]["seats"] == [None, guest(cy), boris, guest(di)]
    assert not any(phone.author[:8] in json.dumps(circle) for phone in (*four, tablet))

    ana.delete(second)
    sync(ana)
    assert records(ana)["Boris"] == [0, 0, 1, 0]
    assert ask(ana, "GET", "people")["again"]["seats"][1] == boris


def test_only_the_guests_own_word_lets_anyone_invite_them(server, four):
    ana, bo, cy, di = four
    stranger = Phone(server, "Eve")
    sync(stranger)
    stranger.import_file(bo.export())
    sync(stranger)
    assert records(stranger) == {}
    assert ask(stranger, "PUT", "standing/" + TABLE, weekly(ana))["error"] == "not_met"
    play([stranger, ana, cy, di], loser=0, holders=[(0, stranger)])
    assert reaches(bo, ana) and not reaches(stranger, ana) and "Eve" not in records(ana)


def test_those_who_played_under_an_earlier_release_have_met(server, four):
    ana, bo, _, _ = four
    stranger = Phone(server, "Eve")
    stranger.import_file(bo.export())
    sync(stranger)
    before = ask(ana, "GET", "people")

    def upgrade(db):
        db.execute("DELETE FROM sittings")
        db.execute("DELETE FROM public_ids")
        db.execute("UPDATE history SET record = replace(record, 'person', 'other')")
        ids_of_known_devices(db)
        sittings_of_earlier_matches(db)

    server.store.write(upgrade)
    assert ask(ana, "GET", "people") == before and len(before["people"]) == 3
    assert reaches(bo, ana) and not reaches(stranger, ana)


def test_a_removal_lasts_until_the_next_match_and_a_block_until_it_is_undone(four):
    ana, bo, cy, di = four
    shun(ana, "removed", bo)
    shun(ana, "blocked", cy)
    assert list(records(ana)) == ["Di"] and ask(ana, "GET", "people")["again"] is None
    assert [reaches(each, ana) for each in (bo, cy, di)] == [False, False, True]
    assert "Ana" in records(cy) and not reaches(ana, cy)
    play(four, loser=0, day=2)
    assert [reaches(each, ana) for each in (bo, cy)] == [True, False]
    assert ask(ana, "GET", "people")["blocked"] == [guest(cy)]
    ask(ana, "DELETE", "people/blocked/" + guest(cy)["person"])
    assert records(ana)["Cy"] == [1, 1, 0, 0] and reaches(cy, ana)


@pytest.mark.parametrize("loss", ["none", "restored", "lost"])
@pytest.mark.parametrize("order", [1, -1])
def test_everything_stays_with_the_account_when_its_first_device_is_removed(
    server, four, loss, order
):
    ana, bo, cy, di = four
    backup = server.backup()
    shun(ana, "blocked", cy)
    shun(di, "blocked", ana)
    ask(ana, "PUT", "standing/" + TABLE, weekly(bo))
    new, cys_new = Phone(server, "Ana's new"), Phone(server, "Cy's new")
    for phone, old in ((new, ana), (cys_new, cy)):
        sync(phone, old)
        phone.link_to(old)
        sync(phone, old, phone)
    new.remove(ana)
    everyone = [new, ana, bo, cy, cys_new, di][::order]
    sync(*everyone)
    if loss != "none":
        server.restore(backup if loss == "restored" else None)
        sync(*everyone, *everyone)

    assert records(new) == {"Bo": [0, 0, 1, 0], "Di": [0, 0, 1, 0]}
    assert reaches(new, bo) and reaches(bo, new)
    assert not reaches(cys_new, new) and not reaches(new, di)
    assert [each["is_mine"] for each in standing(new) + standing(bo)] == [True, False]
    assert records(ana) == {} and standing(ana) == [] and not reaches(ana, bo)


def test_club_mates_may_invite_until_removed_and_a_block_outlasts_a_takeover(server, phones):
    ana, bo, laptop = phones
    name = "club:c" + "1" * 23
    ana.save(name, club_changes.found("Yard", "Ana", ana.author, chance_of(ana)))
    sync(ana, bo, laptop)
    code = ana.log(name).value("club/code")
    assert not reaches(ana, bo)
    assert ask(bo, "GET", f"codes/{code.lower()}") == {"kinds": ["club"]}
    ask(bo, "POST", "clubs/invite/" + code, {"name": "Bo"})
    route, member = "people/club/" + name[5:], ana.log(name).value("phone/" + ana.author)
    assert reaches(ana, bo) and ask(bo, "GET", route)["members"][member] == {
        **guest(ana),
        "name": "Ana",
    }
    assert ask(laptop, "GET", route)["error"] == "not_member"

    shun(bo, "blocked", ana)
    [(log,)] = server.query("SELECT number FROM logs WHERE name = ?", name)
    code = server.store.write(lambda db: new_takeover_code(db, log))
    assert "go" in ask(laptop, "POST", "takeover/" + code, {"member": member})
    assert ask(bo, "GET", route)["members"][member]["person"] == guest(laptop)["person"]
    assert not reaches(laptop, bo)
    ask(bo, "DELETE", "people/blocked/" + guest(ana)["person"])
    assert reaches(laptop, bo)

    sync(laptop)
    club = laptop.log(name)
    laptop.save(name, club_changes.remove(Roster(club), club.value("phone/" + bo.author)))
    sync(laptop)
    assert not reaches(laptop, bo) and not reaches(bo, laptop)
    assert ask(bo, "GET", route)["error"] == "removed_from_club"


def test_club_mates_are_my_people_for_as_long_as_they_are_in_the_club(server, phones):
    ana, bo, _ = phones
    name = "club:c" + "1" * 23
    ana.save(name, club_changes.found("Yard", "Ana", ana.author, chance_of(ana)))
    sync(ana, bo)
    ask(bo, "POST", "clubs/invite/" + ana.log(name).value("club/code"), {"name": "Bo"})
    sync(bo, ana)
    member = ana.log(name).value("phone/" + bo.author)
    [mate] = ask(ana, "GET", "people")["people"]
    assert (mate["name"], mate["last"]) == ("Bo", "")
    assert mate["club"] == {"id": name[5:], "name": "Yard", "member": member}
    table = {"name": "Ana", "rules": "cafe", "seat": 0, "seats": [None, None, mate, None]}
    table |= {"weekday": 6, "time": "16:00", "zone": "America/Jamaica"}
    assert ask(ana, "PUT", "standing/" + TABLE, table)["standing"][0]["seats"][2]["name"] == "Bo"
    assert len(ask(bo, "GET", "people")["standing"]) == 1

    shun(bo, "removed", ana)
    assert records(bo) == {} and records(ana) == {"Bo": [0, 0, 0, 0]}
    ana.save(name, club_changes.remove(Roster(ana.log(name)), member))
    sync(ana)
    assert records(ana) == {}


def test_a_standing_table_opens_once_a_week_for_those_who_still_come(
    server, four, notices, monkeypatch
):
    ana, bo, cy, di = four
    table = weekly(bo, cy, di, call="https://meet.example/abc?x=1")
    start = ask(ana, "PUT", "standing/" + TABLE, table)["standing"][0]["next"] / 1000 + WEEK
    at(monkeypatch, server, start - 3 * 86_400)  # the server was off for the first week
    at(monkeypatch, server, start - 16 * 60)
    assert [each[:2] for each in notices] == [({bo.id, cy.id, di.id}, "standing_table")]
    assert invitations(bo) == []

    ask(di, "DELETE", "standing/" + TABLE)
    at(monkeypatch, server, start - 15 * 60)
    ask(ana, "PUT", "standing/" + TABLE, {**table, "call": "https://meet.example/new"})
    at(monkeypatch, server, start - 14 * 60)
    [(devices, _, words)] = notices[1:]
    assert devices == {ana.id, bo.id, cy.id} and invitations(di) == standing(di) == []
    assert words("")["en"] == ("Dominoes at 4:00 pm", "Your weekly table is open: Ana, Bo and Cy.")
    [card] = invitations(bo)
    assert invitations(ana) == [card] and card["call"] == "https://meet.example/new"
    assert standing(cy)[0]["table"] == card["code"]

    shun(bo, "blocked", ana)
    assert invitations(bo) == standing(bo) == []
    assert standing(ana)[0]["seats"] == [None, None, guest(cy), None]
    [(state,)] = server.query("SELECT state FROM tables")
    assert [each[1] for each in json.loads(state)["roster"]["guests"]] == ["Ana", "Cy"]
    at(monkeypatch, server, start + 7 * 3600)
    assert invitations(cy) == []
    at(monkeypatch, server, start + WEEK + 3600)
    assert notices[2][0] == {ana.id, cy.id}
    ask(ana, "DELETE", "standing/" + TABLE)
    at(monkeypatch, server, start + 2 * WEEK + 3600)
    assert len(notices) == 3 and standing(cy) == []


@pytest.mark.parametrize(
    ("zone", "clock", "starts"),
    [
        ("Europe/London", "16:00", ["03-22 16:00", "03-29 15:00", "04-05 15:00"]),
        ("America/Jamaica", "23:30", ["03-23 04:30", "03-30 04:30", "04-06 04:30"]),
        ("Europe/London", "01:30", ["03-22 01:30", "03-29 01:30", "04-05 00:30"]),  # skipped
        ("America/New_York", "01:30", ["10-25 05:30", "11-01 05:30", "11-08 06:30"]),  # repeated
    ],
)
def test_a_standing_table_keeps_its_hour_when_the_clocks_change(zone, clock, starts):
    seats = [{"person": TABLE}, None, None, None]
    table = checked_standing(weekly(zone=zone, time=clock, seats=seats))
    utc = ZoneInfo("UTC")
    moment = datetime.fromisoformat("2026-" + starts[0]).replace(tzinfo=utc).timestamp() - 1
    for expected in starts:
        moment = table.start_after(moment)
        assert f"{datetime.fromtimestamp(moment, utc):%m-%d %H:%M}" == expected


def test_bad_standing_tables_are_refused_and_invitations_are_limited(server, four, monkeypatch):
    ana, bo, cy, _ = four
    links = ["http://a.example", "javascript:alert(1)", "https://a.example@b.example", "https://"]
    for link in [*links, "https://a.example/ b", "https://а.example", "https://a.example/\u202e"]:
        assert (
            ask(ana, "PUT", "standing/" + TABLE, weekly(bo, call=link))["error"] == "bad_call_link"
        )
    for field, value in [("zone", "Mars/Olympus"), ("zone", "../etc"), ("time", "24:00")]:
        refusal = ask(ana, "PUT", "standing/" + TABLE, weekly(bo, **{field: value}))
        assert refusal["params"]["field"] == field
    ana.save("people:mine", {"standing/" + TABLE: [1], "blocked/x": 7, "removed/y": {}})
    sync(ana)
    assert standing(ana) == standing(bo) == [] and len(records(ana)) == 3

    monkeypatch.setattr(server._wsgi.extensions["people"], "_limits", Limits(True))
    answers = [ask(ana, "PUT", f"standing/{n:08}", weekly(bo)).get("error") for n in range(11)]
    assert answers == [None] * 10 + ["too_many_invitations"]
    assert ask(ana, "PUT", "standing/" + TABLE, weekly(cy))["error"] == "too_many_standing"


@pytest.mark.parametrize(
    ("pasted", "address", "code"),
    [
        ("cdf - hjk", "", ""),
        ("https://k.example/t/cdfhjk?utm_source=chat", "t/cdfhjk", "CDFHJK"),
        ("Come and/or watch!\n(https://k.example/knock/e/CDFHJK/).", "e/CDFHJK", "CDFHJK"),
        ("https://meet.example/x then k.local:8000/t/CDFHJK", "t/CDFHJK", "CDFHJK"),
        (
            "Join:https://k.example/?fbclid=1#/clubs/join/CDFHJKLM?x",
            "clubs/join/CDFHJKLM",
            "CDFHJKLM",
        ),
        ("https://k.example/#/t/CDFHJK/tv", "t/CDFHJK/tv", ""),
        ("https://k.example/#/pad/p1/follow/aB9", "pad/p1/follow/aB9", ""),
        ("https://elsewhere.example/watch/CDFHJK", "", ""),
    ],
)
def test_join_finds_the_link_in_whatever_is_pasted(pasted, address, code):
    link = link_in(pasted)
    assert (address_in(link), code_in_link(link)) == (address, code)


def test_join_finds_a_bare_code_in_a_message():
    for typed in ("cdf hjk", "¡Ven, abuela! El código es CDF-HJK.", "Table code\nCDFHJK\nat 4"):
        assert code_in_text(typed) == "CDFHJK"
    assert code_in_text("Ven, el código es CDF HJK y son las 4") == "CDFHJK"
    assert code_in_text("CDFHJK LMN PQR") == "CDFHJKLMNPQR"
