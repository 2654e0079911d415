"""`knock serve --open`: the host's page."""

import io
import re
import sqlite3
from contextlib import closing
from secrets import token_hex
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from engine.edits.log import Log
from engine.squads.roles import founding, roles_of
from tests.club_phones import CLUB, ClubPhone, club_of, desks_held, night_of
from tests.desk_phones import DeskPhone
from tests.hosting import hosting
from tests.running import knock
from tests.sockets import Client, Device, eventually, query
from tests.squads import league_changes, match_changes

pytestmark = pytest.mark.slow


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    with hosting(tmp_path) as (server, opened):
        monkeypatch.setenv("BROWSER", server.env["BROWSER"])
        yield server, opened


def test_the_host_sees_the_room_code_takes_a_backup_and_stops(hosted, tmp_path):
    server, opened = hosted
    [page] = opened()
    shown = urlopen(page).read().decode()
    assert "<svg" in shown and server.url in shown and str(server.database) in shown
    spanish = Request(page, headers={"Accept-Language": "es-PR,es;q=0.9"})
    assert "Guardar una copia" in urlopen(spanish).read().decode()

    code = Client(server).do("create", name="Ana", rules="cafe")["state"]["code"]
    (tmp_path / "copy.db").write_bytes(urlopen(page + "backup", b"").read())
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT code FROM tables").fetchall() == [(code,)]

    again = ["--host", "127.0.0.1", "--port", server.port, "--db", server.database]
    assert knock("serve", "--open", *again)[0] == 0
    assert opened() == [page, page]

    with pytest.raises(HTTPError):
        urlopen(server.url + "host/" + "0" * 32 + "/backup", b"")
    for path, body in (("", None), ("backup", b"")):  # the room can read a projector's address bar
        with pytest.raises(HTTPError, match="404"):
            urlopen(Request(page + path, body, {"X-Forwarded-For": "127.0.0.1"}))
    assert "has stopped" in urlopen(page + "stop", b"").read().decode()
    assert server.process.wait(30) == 0


def upload(page, data):
    """Sends a file as the page's form does, and returns the page that answers."""
    boundary, body = encode_multipart({"backup": FileStorage(io.BytesIO(data), "copy.db")})
    kind = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    try:
        return urlopen(Request(page + "restore", body, kind)).read().decode()
    except HTTPError as refused:
        return refused.read().decode()


def changed(backup, path, sql):
    path.write_bytes(backup)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(sql)
    return path.read_bytes()


def has_restored(page):
    try:
        return urlopen(page + "restored").status == 204
    except OSError:
        return False


def takeover_route(page, title):
    listed = urlopen(page).read().decode()
    log = re.search(rf'<b>{title}</b>.*?name="log" value="(\d+)"', listed, re.DOTALL)[1]
    answer = urlopen(page + "take-over", b"log=" + log.encode()).read().decode()
    return "takeover/" + re.search(r"#/take-over/(\w+)", answer)[1]


def test_a_bad_backup_changes_nothing_and_a_good_one_can_be_taken_over(hosted, tmp_path):
    server, opened = hosted
    [page] = opened()
    ana, bo = club_of(server, "Ana", "Bo")
    night = night_of(ana, title="Friday").sync()
    alone = DeskPhone(server).begin("Cy", "Di").write({"about/title": "Cup"}).sync()
    for name, registers in (("league:l", league_changes()), ("squads:m", match_changes())):
        begun = founding(bo.author, "Bo", name[-1].upper() * 6) | registers
        bo.exchange(name, Log().write(begun, bo.author, lambda: token_hex(8)))
    backup, scratch = urlopen(page + "backup", b"").read(), tmp_path / "scratch"
    seated = Client(server)
    later = seated.do("create", name="Ed", rules="cafe")["state"]["code"]
    seated.do("start")

    newer = "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('later', 'step')"
    for bad, cause in [
        (b"", "not a backup"),
        (b"Ana,Bo\n" * 999, "not a backup"),
        (changed(b"", scratch, "CREATE TABLE devices (x)"), "not a backup"),
        (backup[: len(backup) // 2], "damaged"),
        (changed(backup, scratch, "DROP TABLE clubs"), "damaged"),
        (changed(backup, scratch, newer), "newer version"),
    ]:
        assert cause in upload(page, bad)
    assert query(server, "SELECT code FROM tables") == [(later,)]

    name = query(server, "SELECT name, root FROM lan")
    assert "Restoring" in upload(page, changed(backup, scratch, "DELETE FROM lan"))
    eventually(lambda: has_restored(page))
    assert query(server, "SELECT name, root FROM lan") == name, "installed apps need their address"
    assert query(server, "SELECT code FROM tables") == [] and opened() == [page]
    [kept] = tmp_path.glob("knock-until-*.db")
    assert str(kept) in urlopen(page).read().decode() and not [*tmp_path.glob("*.partial*")]
    with closing(sqlite3.connect(kept)) as db:
        assert db.execute("SELECT code FROM tables").fetchall() == [(later,)]

    heir, route = ClubPhone(server), takeover_route(page, "Friday")
    [first, _] = heir.http("GET", route)["members"]
    assert first["name"] == "Ana" and heir.http("POST", route, {})["error"] == "bad_field"
    for _ in range(2):
        assert heir.http("POST", route, {"member": first["id"]}) == {"go": "clubs/" + CLUB}
    assert Device(server).http("POST", route, {"name": "Flo"})["error"] == "no_such_code"
    assert heir.sync() == [] and heir.send({"club/name": "Ours"}) == []
    assert heir.club.roster.phones[heir.author] == first["id"]
    assert bo.http("POST", takeover_route(page, "Ours"), {})["go"] and bo.sync() == []
    assert bo.send({"club/name": "Bo's"}) == []

    assert heir.http("POST", takeover_route(page, "Cup"), {}) == {"go": "desk/" + alone.desk_id}
    assert desks_held(heir) == {night.desk_id, alone.desk_id}
    officials = heir.http("GET", alone.path + "/officials")["officials"]
    assert {each["devices"][0]: each["role"] for each in officials} == {
        "phone": "owner",
        "desk": "guest",
    }
    for title, name, address in [
        ("Parish League", "league:l", "league/l"),
        ("Eradication – Waterhouse", "squads:m", "club-match/m"),
    ]:
        route = takeover_route(page, title)
        assert heir.http("GET", route)["title"] == title
        assert heir.http("POST", route, {}) == {"go": address}
        log = Log(heir.exchange(name, [])["edits"])
        assert [roles_of(log, each.author) for each in (heir, bo)] == [["desk", "owner"], ["desk"]]
    assert "Traceback" not in server.log()
