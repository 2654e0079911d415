"""What the server refuses to serve, and what it refuses to start on."""

import json
import sqlite3
import stat
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from engine.online.versions import PROTOCOL, RELEASE
from tests.running import knock
from tests.sockets import Client, Device, query, relay_server

FIRST_GAMES = ["six-love", "cafe", "cut-throat", "dominican", "venezuelan"]


def status(server, method, path, body=None, **headers):
    headers["Authorization"] = "Bearer " + "ab" * 16
    data = body and json.dumps(body).encode()
    try:
        return urlopen(Request(server.url + path, data, headers, method=method)).status
    except HTTPError as refused:
        assert json.load(refused)["error"] == "update_needed"
        return refused.status


@pytest.mark.parametrize(
    "method, path, body",
    [
        ("PUT", "device", {"label": "phone"}),
        ("POST", "matches", {"seen": "", "matches": [{"id": "a", "deleted": True}]}),
        ("POST", "matches", {"seen": "", "matches": [{}] * 51}),
        ("GET", "matches?cursor=&seen=", None),
        ("POST", "logs", {"logs": []}),
        ("PUT", "events", {"code": None, "key": "K", "event": {}, "now": 0}),
        ("GET", "events/ABCDEF/desk", None),
        ("POST", "events/ABCDEF/tables", {"names": list("abcd")}),
        ("GET", "matches/a/copies", None),
    ],
)
def test_what_only_an_old_app_asks_is_answered_426(shared, method, path, body):
    assert status(shared, method, "api/" + path, body) == 426


def test_another_protocol_gets_the_apps_files_and_the_site_and_nothing_else(server):
    other = {"Knock-Protocol": str(PROTOCOL + 1)}
    assert status(server, "GET", "api/tables", **other) == 426
    assert status(server, "GET", "api/tables", **{"Knock-Protocol": str(PROTOCOL)}) == 200
    for path in ("", "sw.js", "manifest.json", "api/site"):
        assert status(server, "GET", path, **other) == 200
    assert json.load(urlopen(server.url + "api/site"))["protocol"] == PROTOCOL


def test_a_socket_of_another_protocol_is_refused(shared):
    greeting = Client(shared, protocol=999).greeting
    assert greeting.startswith("44") and json.loads(greeting[2:])["message"] == "update_needed"


@pytest.mark.parametrize("auth", [{"games": FIRST_GAMES}, {"release": RELEASE - 1}])
def test_an_old_socket_connects_and_is_told_to_update_at_any_table(shared, auth):
    code = Client(shared).do("create", name="Ana", rules="cafe")["state"]["code"]
    old = Client(shared, **auth)
    assert old.greeting.startswith("40")
    assert old.ask("join", code=code)["error"] == "update_needed"
    for message in ("create", "quick"):
        assert old.ask(message, name="Bo", rules="cafe")["error"] == "update_needed"


def test_a_program_is_kept_from_only_the_games_that_it_does_not_name(shared):
    code = Client(shared).do("create", name="Ana", rules="french")["state"]["code"]
    program = Client(shared, games=["six-love", "cafe"], release=RELEASE)
    assert program.ask("join", code=code)["error"] == "update_needed"
    assert program.ask("create", name="Bo", rules="cafe")["ok"]


@pytest.mark.slow
def test_a_database_from_a_later_release_is_refused_and_left_alone(tmp_path):
    with relay_server(tmp_path, forked=True) as server:
        pass
    with closing(sqlite3.connect(server.database)) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('later', 'more')")
    before = query(server, "SELECT * FROM _sqlite_migrations")
    code, _, errors = knock("serve", "--host", "127.0.0.1", "--port", 0, "--db", server.database)
    assert code == 1 and "a newer version of Knock" in errors and "Traceback" not in errors
    assert query(server, "SELECT * FROM _sqlite_migrations") == before


@pytest.mark.skipif(sys.platform == "win32", reason="it has no file modes")
@pytest.mark.parametrize("was_readable", [False, True])
@pytest.mark.slow
def test_only_its_owner_can_read_the_database_or_a_backup(tmp_path, was_readable):
    database, copy = tmp_path / "knock.db", tmp_path / "copy.db"
    if was_readable:
        database.touch(0o644)
    with relay_server(tmp_path, forked=True) as server:
        Device(server).http("POST", "link")
        assert knock("backup", copy, "--db", database)[0] == 0
        files = [copy, *tmp_path.glob("knock.db*")]
        assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 5
