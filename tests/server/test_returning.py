"""A browser that was wiped, or has moved to another address, takes its own place again."""

import json
import sqlite3
from contextlib import closing
from urllib.request import Request, urlopen

import pytest

from engine.edits.log import Log
from tests.club_life import ClubCopy
from tests.club_phones import ClubPhone, club_of, night_of
from tests.server.test_restore import Line, back_up, restore
from tests.sockets import Client, Device
from tests.sync.world import Phone


def set_cookie(phone, cookie="", headers=(), standalone=False):
    """Shows a cookie as the app does at its start, and returns the answer's `Set-Cookie`."""
    sent = {"Authorization": "Bearer " + phone.secret, "Cookie": cookie, **dict(headers)}
    data = json.dumps({"standalone": standalone}).encode()
    return urlopen(Request(phone.server.url + "api/device/cookie", data, sent)).headers[
        "Set-Cookie"
    ]


def show(phone, cookie="", **more):
    return set_cookie(phone, cookie, **more).partition(";")[0]


def devices(phone):
    return phone.http("PUT", "device", {"label": "phone", "stint": 0})["devices"]


def ids(phone):
    return [each["id"] for each in devices(phone)]


def by_cookie(old, new):
    show(new, show(old))


def by_a_move(old, new):
    code = old.http("POST", "link", {"move": True})["code"]
    for _ in range(2):  # the first answer is lost
        assert "devices" in new.http("POST", "claim", {"code": code})


def by_a_move_to_a_longer_history(old, new):
    devices(new)
    held = [{"name": f"puzzles:p{n}", "holds": {"live": ["a"]}} for n in range(40)]
    feed = new.http("POST", "logs", {"stint": 0, "logs": held})["feed"]
    by_a_move(old, new)
    assert "puzzles:p0" not in new.http("POST", "logs", {"stint": 0, "feed": feed})["changed"]


@pytest.mark.parametrize("way", [by_cookie, by_a_move, by_a_move_to_a_longer_history])
def test_the_heir_has_the_name_seat_and_club_and_no_code_changes(relay, way):
    old, member = club_of(relay, "Ana", "Bo")
    night = night_of(old).sync()
    old.sync()
    invitation, phrase = old.club.code, old.http("POST", "recovery")["phrase"]
    old.http("PUT", "devices/" + old.device, {"name": "Ana's phone"})
    table = Client(relay, old.secret).do("create", name="Ana", rules="cafe")["state"]["code"]
    pad = old.exchange("pad:mine", ClubCopy(old.author).write({"scorer": old.author}))
    assert pad["refused"] == []
    cookie, new = show(old), ClubPhone(relay)

    way(old, new)

    assert [(each["id"], each["name"]) for each in devices(new)] == [(new.device, "Ana's phone")]
    assert new.sync() == member.sync() == []
    roster = member.club.roster
    assert roster.footing(roster.phones[new.author]) == "organiser"
    assert old.author not in roster.phones and member.club.code == invitation
    assert "id" in Device(relay).http("POST", night.path + "/desk", {"key": night.key})
    assert [each["code"] for each in new.http("GET", "tables")["tables"]] == [table]
    assert Log(new.exchange("pad:mine", [])["edits"]).value("scorer") == new.author
    assert old.http("POST", "link")["error"] == "moved"
    stranger, spare = ClubPhone(relay), ClubPhone(relay)
    show(stranger, cookie)
    assert ids(stranger) == [stranger.device]

    # The phrase still works, and now ends with the heir.
    assert len(spare.http("POST", "claim", {"code": phrase})["devices"]) == 2
    tablet = Device(relay)
    tablet.http("POST", "claim", {"code": spare.http("POST", "link")["code"]})
    assert tablet.http("DELETE", "devices/" + new.device)["recovery"] is None


def app_of(phone):
    """The app's own sync, with this phone's secret."""
    app = Phone(Line(phone.server), phone.secret)
    app.secret = phone.secret
    assert app.sync()
    return app


def test_an_organiser_who_moved_since_the_backup_is_known_after_a_restore(relay):
    first, member = club_of(relay, "Ana", "Bo")
    back_up(relay)
    second, last, stranger = (ClubPhone(relay) for _ in range(3))
    by_a_move(first, second)
    by_cookie(second, last)
    app = app_of(last)
    restore(relay)

    claims = {"label": "phone", "stint": 0, "replaced": app.account().get("replaced", [])}
    assert len(stranger.http("PUT", "device", claims)["devices"]) == 1
    assert stranger.sync() == "not_member"
    show(last)
    assert app.sync() and last.sync() == [] and last.send({"club/name": "Ours"}) == []
    assert ids(last) == [last.device] and first.http("POST", "link")["error"] == "moved"
    assert member.sync() == [] and last.club.code == member.club.code


@pytest.mark.parametrize("is_lost", [False, True])
def test_after_a_restore_a_replaced_device_counts_as_removed_only_if_its_heir_was(relay, is_lost):
    [laptop], old, heir = club_of(relay, "Ana"), ClubPhone(relay), ClubPhone(relay)
    old.http("POST", "claim", {"code": laptop.http("POST", "link")["code"]})
    old.http("POST", "recovery")
    back_up(relay)
    by_a_move(old, heir)
    moved = app_of(heir)
    if is_lost:
        laptop.http("DELETE", "devices/" + heir.device)
    app = app_of(laptop)
    restore(relay)
    assert app.sync() and moved.sync()
    assert {*ids(laptop)} == ({laptop.device} if is_lost else {laptop.device, heir.device})
    assert bool(app.account()["recovery"]) != is_lost


def test_a_removal_since_the_backup_is_not_undone_by_a_move(relay):
    [ana], lost, heir = club_of(relay, "Ana"), ClubPhone(relay), ClubPhone(relay)
    lost.http("POST", "claim", {"code": ana.http("POST", "link")["code"]})
    back_up(relay)
    ana.http("DELETE", "devices/" + lost.device)
    by_a_move(lost, heir)
    app = app_of(heir)
    restore(relay)
    assert app.sync() and ids(heir) == [heir.device]


def test_a_cookie_is_out_of_reach_of_scripts_and_keeps_to_its_scheme(shared):
    plain, secure = ClubPhone(shared), ClubPhone(shared)
    header = set_cookie(plain)
    assert all(part in header for part in ("HttpOnly", "SameSite=Lax", "Max-Age=34560000"))
    assert "Secure" not in header and plain.secret not in header
    cookie = header.partition(";")[0]
    assert show(plain, cookie) == cookie
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
    assert "; Secure" in set_cookie(secure, cookie, proxied)
    assert ids(secure) == [secure.device] and ids(plain) == [plain.device]


def test_an_installed_app_is_linked_to_safari_and_a_removal_ends_the_cookies_it_knew(shared):
    safari, app = ClubPhone(shared), ClubPhone(shared)
    copied, code = show(safari), safari.http("POST", "link")["code"]
    own = show(app, copied, standalone=True)
    assert ids(app) == [safari.device, app.device]
    assert "devices" in app.http("POST", "claim", {"code": code})

    safari.http("DELETE", "devices/" + app.device)
    for cookie in (copied, own):
        thief = ClubPhone(shared)
        show(thief, cookie)
        assert ids(thief) == [thief.device]
    renewed, wiped = show(safari, copied), ClubPhone(shared)
    show(wiped, renewed)
    assert safari.http("POST", "link")["error"] == "moved"


def test_only_its_own_account_names_a_device_and_each_request_counts_as_seen(shared):
    phone, other = ClubPhone(shared), Device(shared)
    [before] = devices(phone)
    assert other.http("PUT", "devices/" + phone.device, {"name": "x"})["error"] == "not_found"
    assert phone.http("PUT", "devices/" + phone.device, {"name": " "})["error"] == "bad_field"
    with closing(sqlite3.connect(shared.database, isolation_level=None)) as db:
        db.execute("UPDATE devices SET last_seen = 1 WHERE id = ?", [phone.device])
    phone.http("GET", "tables")
    with closing(sqlite3.connect(shared.database, isolation_level=None)) as db:
        sql = "SELECT last_seen FROM devices WHERE id = ?"
        assert db.execute(sql, [phone.device]).fetchone()[0] > before["last_seen"] > 1
