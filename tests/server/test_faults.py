import asyncio
import json
import random
import signal
import sqlite3
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from tests.bench.soak import soak
from tests.running import knock
from tests.sockets import (
    Redis,
    advance,
    catch_up,
    eventually,
    play_to,
    query,
    relay_server,
    seat_players,
)

pytestmark = pytest.mark.slow


def failing(relay):
    try:
        return urlopen(relay.url + "healthz") and []
    except HTTPError as refused:
        assert refused.status == 503
        return json.load(refused)["failing"]


def refused_then_accepted(relay, players, mend):
    mover = next(player for player in players if player.view["legal"])
    position = mover.state["position"]
    assert mover.act(mover.view["legal"][0])["error"] == "storage"
    assert mover.state["position"] == position
    assert failing(relay) == ["writes"]
    mend()
    assert failing(relay) == []
    assert query(relay, "SELECT count(*) FROM actions") == [(position,)]
    advance(players, random.Random(1))
    assert query(relay, "SELECT count(*) FROM actions") == [(position + 1,)]


def test_a_locked_database_gives_no_false_ack(relay):
    players = seat_players([relay] * 4)
    with closing(sqlite3.connect(relay.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        refused_then_accepted(relay, players, intruder.rollback)
    assert "database is locked" in relay.log()


@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process's file size")
def test_a_full_disk_gives_no_false_ack(relay):
    players = seat_players([relay] * 4)
    process, unlimited = psutil.Process(relay.process.pid), psutil.RLIM_INFINITY
    process.rlimit(psutil.RLIMIT_FSIZE, (8192, unlimited))
    refused_then_accepted(
        relay, players, lambda: process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    )
    assert "cannot write to the database" in relay.log()


@pytest.mark.parametrize("offset", [0, 4096 * 3])
def test_a_corrupt_file_is_named_and_left_alone(relay, tmp_path, offset):
    seat_players([relay])
    copy = tmp_path / "copy.db"
    assert knock("backup", copy, "--db", relay.database)[0] == 0
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT count(*) FROM tables").fetchall() == [(1,)]
    with open(copy, "r+b") as file:
        file.seek(offset)
        file.write(b"rubbish!" * 2048)
    status, _, error = knock("serve", "--port", 0, "--host", "127.0.0.1", "--db", copy)
    assert (status, error.count("\n")) == (1, 1)
    assert f"cannot use the database {copy}" in error
    assert b"rubbish!" * 2048 in copy.read_bytes()


def test_sigterm_drains_cleanly(tmp_path):
    with relay_server(tmp_path, "--pace", 0.05) as relay:
        players = seat_players([relay] * 4)
        advance(players, random.Random(1))
        relay.process.send_signal(signal.SIGTERM)
        assert relay.process.wait(20) == 0
        assert "Traceback" not in relay.log()
        relay.start()
        assert players[0].reconnected().view == players[0].view


@pytest.fixture
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


def test_a_short_soak(tmp_path):
    report = asyncio.run(soak(tmp_path, actions=900, kills=2, outages=2, tables=6, seed=1))
    assert report["acknowledged"] >= 900
    assert (report["kills"], report["outages"]) == (2, 2)
    assert min(report[each] for each in ("cuts", "repeats", "silences", "finished")) > 0


@pytest.mark.parametrize("outage", ["stall", "kill"])
def test_tables_play_on_while_redis_is_out(tmp_path, redis, outage, rng):
    flags = ("--redis", redis.url, "--no-limits")
    one, two = [relay_server(tmp_path, *flags, forked=True) for _ in range(2)]
    with one, two:
        players = seat_players([one, two, one, two])
        getattr(redis, outage)()
        for _ in range(4):
            advance(players, rng)
        for player in players:
            assert (
                sum(
                    frame.count('"code":"passed"') + frame.count('"code":"played"')
                    for frame in player.frames
                )
                == 4
            )
        eventually(lambda: failing(one) == ["redis"])
        redis.recover()
        eventually(lambda: failing(one) == failing(two) == [])
        advance(players, rng)
        assert "Traceback" not in one.log()


def test_a_table_spans_processes_and_outlives_one(tmp_path, redis):
    flags, rng = (
        ("--redis", redis.url, "--pace", 0.02, "--away", 1, "--no-limits"),
        random.Random(1),
    )
    one, two = [relay_server(tmp_path, *flags, forked=True) for _ in range(2)]
    with one, two:
        players = seat_players([one, two, one], options={"target": 100})
        play_to("between", players, rng)
        advance(players, rng)
        # Nobody tells the other process of a player who leaves, or of the kill: it must notice.
        lonely = seat_players([two, one])
        lonely[1].socket.close()
        lonely[0].until(lambda state: state["players"][1].get("covered"))
        one.kill()
        players[1].until(lambda state: state["players"][2].get("covered"))
        players = [player.reconnected(two) for player in players]
        catch_up(players, players[-1])
        play_to("between", players, rng)
        assert players[0].act("0 concede")["ok"]
        sql = "SELECT position FROM actions WHERE match_id = ?"
        positions = [position for (position,) in query(two, sql, players[0].state["match"])]
        assert positions == list(range(players[0].state["position"]))
        [(record,)] = query(two, "SELECT record FROM history WHERE seat = 0 AND winner = 1")
        assert knock("replay", "-", stdin=record.encode())[0] == 0
        assert "Traceback" not in two.log()
