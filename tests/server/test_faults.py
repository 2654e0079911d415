import asyncio
import random
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from tests.bench.soak import soak
from tests.running import Server, knock, redis_server
from tests.sockets import advance, catch_up, play_to, query, seat_players


def refused_then_accepted(server, players, mend):
    mover = next(player for player in players if player.view["legal"])
    position = mover.state["position"]
    assert mover.act(mover.view["legal"][0])["error"] == "storage"
    assert mover.state["position"] == position
    mend()
    assert query(server, "SELECT count(*) FROM actions") == [(position,)]
    advance(players, random.Random(1))
    assert query(server, "SELECT count(*) FROM actions") == [(position + 1,)]


def test_a_locked_database_gives_no_false_ack(server):
    players = seat_players([server] * 4)
    with closing(sqlite3.connect(server.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        refused_then_accepted(server, players, intruder.rollback)
    assert "database is locked" in server.log()


@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process's file size")
def test_a_full_disk_gives_no_false_ack(server):
    players = seat_players([server] * 4)
    process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
    process.rlimit(psutil.RLIMIT_FSIZE, (8192, unlimited))
    refused_then_accepted(
        server, players, lambda: process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    )
    assert "cannot write to the database" in server.log()


@pytest.mark.parametrize("offset", [0, 4096 * 3])
def test_a_corrupt_file_is_named_and_left_alone(server, tmp_path, offset):
    seat_players([server])
    copy = tmp_path / "copy.db"
    assert knock("backup", copy, "--db", server.database)[0] == 0
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT count(*) FROM tables").fetchall() == [(1,)]
    with open(copy, "r+b") as file:
        file.seek(offset)
        file.write(b"rubbish!" * 2048)
    status, _, error = knock("serve", "--port", 0, "--host", "127.0.0.1", "--db", copy)
    assert (status, error.count("\n")) == (1, 1)
    assert f"cannot use the database {copy}" in error
    assert b"rubbish!" * 2048 in copy.read_bytes()


def test_sigterm_drains_cleanly(server):
    players = seat_players([server] * 4)
    advance(players, random.Random(1))
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(20) == 0
    assert "Traceback" not in server.log()
    server.start()
    assert players[0].reconnected().view == players[0].view


def test_a_short_soak(tmp_path):
    report = asyncio.run(soak(tmp_path, actions=1500, kills=3, tables=8, seed=1))
    assert report["acknowledged"] >= 1500
    assert report["kills"] == 3
    assert min(report["cuts"], report["repeats"], report["finished"]) > 0


@pytest.fixture
def redis_url():
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with redis_server() as url:
        yield url


def test_a_table_spans_processes_and_outlives_one(tmp_path, redis_url):
    flags, rng = (
        ("--redis", redis_url, "--pace", 0.02, "--away", 1, "--no-limits"),
        random.Random(1),
    )
    with Server(tmp_path, *flags) as one, Server(tmp_path, *flags) as two:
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
