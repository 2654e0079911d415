"""Silent connections are closed, and nobody may have more than their share."""

import signal
import socket
import sqlite3
import time
from contextlib import closing
from unittest.mock import Mock
from urllib.request import urlopen

import gevent
import gevent.socket
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from wsproto import ConnectionType, WSConnection
from wsproto.events import Request

from server.limits import Limits
from server.relay.admission import MOST_TABLES
from server.relay.relay import MOST_SOCKETS
from server.relay.watchdog import WATCHDOG
from server.relay.websocket import WebSocket
from tests.sockets import Client, eventually, relay_server, seat_players, socket_url


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    with relay_server(folder, "--no-limits", guise="impatient", forked=True) as server:
        yield server
        assert "Traceback" not in server.log()


def is_held_open(server, port):
    held = psutil.Process(server.process.pid).net_connections()
    return any(each.raddr and each.raddr.port == port for each in held)


@pytest.mark.slow
def test_a_socket_that_goes_silent_freezes_no_table(impatient):
    """The tables are kept busy, so that it is a frame for the silent one that finds it dead."""
    ana, silent_player = seat_players([impatient] * 2, start=False)
    silent_spectator, silent_stranger, bo = [Client(impatient) for _ in range(3)]
    silent_spectator.do("join", code=ana.state["code"])
    for stranger in (silent_stranger, bo):
        stranger.do("quick", name="X", rules="cafe")
    silent = [each.socket for each in (silent_player, silent_spectator, silent_stranger)]
    ports = [each.local_address[1] for each in silent]
    for each in silent:
        each.protocol_mutex.acquire()  # its library reads no more, and answers nothing

    def are_all_cut():
        for _ in range(10):
            ana.do("react", reaction="hello")
            bo.do("react", reaction="hello")
        return not any(is_held_open(impatient, port) for port in ports)

    eventually(are_all_cut)
    for each in silent:
        each.protocol_mutex.release()
    ana.do("start")
    assert ana.state["players"][1]["away"]
    assert (
        Client(impatient).do("quick", name="Y", rules="cafe")["state"]["code"] == bo.state["code"]
    )


@pytest.mark.slow
def test_connections_that_never_get_to_the_point_are_closed(impatient):
    beginnings = [
        b"",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n",
        b"PUT /api/push HTTP/1.1\r\nContent-Length: 9\r\nAuthorization: "
        + b"a" * 32
        + b"\r\n\r\n{",
    ]
    plain = [socket.create_connection(("127.0.0.1", impatient.port), 40) for _ in beginnings]
    for connection, beginning in zip(plain, beginnings):
        connection.sendall(beginning)
    never_greets = connect(socket_url(impatient.url), proxy=None, legacy=True)
    never_joins, [at_a_table] = Client(impatient), seat_players([impatient], start=False)
    answering, give_up = [never_greets, never_joins.socket], time.monotonic() + 60
    while answering:
        assert time.monotonic() < give_up
        at_a_table.do("check", version=0)
        for each in list(answering):
            try:
                each.send("3")
                each.recv(0.1)
            except TimeoutError:
                pass
            except ConnectionClosed:
                answering.remove(each)
    for connection in plain:
        with connection:
            while connection.recv(4096):
                pass


def test_a_device_has_only_so_many_sockets_and_tables(relay):
    first = Client(relay)
    others = [Client(relay, first.secret) for _ in range(MOST_SOCKETS["device"])]
    assert ["too_fast" in each.greeting for each in others[-2:]] == [False, True]
    code = first.do("create", name="Ana", rules="cafe")["state"]["code"]
    with closing(sqlite3.connect(relay.database)) as db, db:
        [(device,)] = db.execute("SELECT device FROM seats").fetchall()
        rows = [(str(number), device) for number in range(MOST_TABLES - 1)]
        db.executemany("INSERT INTO seats VALUES (?, ?, 0, 1)", rows)
    assert first.ask("create", name="Ana", rules="cafe")["error"] == "too_many_tables"
    first.http("DELETE", f"tables/{code}")
    first.do("create", name="Ana", rules="cafe")


def test_closed_sockets_leave_nothing_for_the_cycle_collector(tmp_path):
    with relay_server(tmp_path, guise="untidy", forked=True) as server:
        for player in seat_players([server] * 4):
            assert not player.act("0 pass")["ok"]
            player.socket.close()
        eventually(lambda: b"\nknock_tables 0" in urlopen(server.url + "metrics").read())
        server.process.send_signal(signal.SIGUSR1)
        assert eventually(lambda: server.log().endswith("\n") and server.log()) == "in cycles: []\n"


@pytest.mark.slow
def test_a_socket_that_waits_for_a_slow_server_is_not_closed_as_silent(impatient):
    ana, bo = seat_players([impatient] * 2, start=False)
    with closing(sqlite3.connect(impatient.database, timeout=10)) as db:
        db.execute("BEGIN IMMEDIATE")
        for number, player in enumerate((ana, bo)):  # each waits 3 s, and Bo behind Ana
            player.socket.send(f'4290{number}["chat",{{"text":"hi"}}]')
        for player in (ana, bo):
            player.do("follow", topics=[])
    assert bo.do("chat", text="still here")


def test_a_check_does_not_wait_for_the_disk(impatient):
    ana, bo, *_ = seat_players([impatient] * 4)
    with closing(sqlite3.connect(impatient.database, timeout=10)) as db:
        db.execute("BEGIN IMMEDIATE")
        ana.socket.send('42900["react",{"reaction":"wow"}]')
        for _ in range(3):
            bo.do("check", version=bo.state["version"])
    assert bo.until(lambda state: any(each["code"] == "reaction" for each in state["events"]))


def test_a_slow_reader_gets_every_frame_in_order_and_holds_up_nobody():
    ours, theirs = gevent.socket.socketpair()
    texts = [f"{number} " * 1000 for number in range(300)]
    client = WSConnection(ConnectionType.CLIENT)
    _, *headers = client.send(Request("a", "/")).decode().strip().split("\r\n")
    environ = {WATCHDOG: Mock(connection=ours)}
    for name, value in (header.split(": ") for header in headers):
        environ["HTTP_" + name.upper().replace("-", "_")] = value

    def flood(websocket):
        for text in texts:
            websocket.send(text)
        sent.append(True)
        websocket.wait()

    sent, heard = [], ""
    serving = gevent.spawn(WebSocket(Limits(False), flood, None), environ, None)
    gevent.sleep(0.01)
    assert sent
    with ours, theirs, gevent.Timeout(30):
        while len(heard) < sum(map(len, texts)):
            client.receive_data(theirs.recv(50_000))
            heard += "".join(getattr(event, "data", "") for event in client.events())
        theirs.shutdown(socket.SHUT_WR)
        serving.get()
    assert heard == "".join(texts)
