"""A socket client and an HTTP client, written from docs/reference/protocol.md."""

import json
import secrets
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from run import SAFE_SQLITE
from server.store.sharing import can_share
from tests.running import Server, needs


def relay_server(folder, *flags, guise="plain", **details):
    """The real server without the app's pages. The guises are in tests/bench/servers.py."""
    command = [sys.executable, "-m", "tests.bench.servers", guise]
    if "--redis" in flags and not can_share(sqlite3.sqlite_version_info):
        needs("SQLite 3.51.3", SAFE_SQLITE.exists())
        details.update(env={**details.get("env", {}), "LD_PRELOAD": str(SAFE_SQLITE)})
    return Server(folder, *flags, command=command, **details)


class Redis:
    """A Redis of our own, on a Unix socket, that can fail in two ways."""

    def __init__(self, folder):
        needs("redis-server", shutil.which("redis-server"))
        self._path = f"{folder}/redis.sock"
        self.url = f"unix://{self._path}"

    def __enter__(self):
        flags = ["--port", "0", "--unixsocket", self._path, "--save", ""]
        self.process = subprocess.Popen(["redis-server", *flags], stdout=subprocess.PIPE)
        next(line for line in self.process.stdout if b"ready to accept" in line.lower())
        return self

    def __exit__(self, *_):
        self.kill()

    def stall(self):
        self.process.send_signal(signal.SIGSTOP)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def recover(self):
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGCONT)
        else:
            self.__enter__()


def socket_url(url):
    return url.replace("http", "ws", 1) + "socket.io/?EIO=4&transport=websocket"


def query(server, sql, *params):
    with closing(sqlite3.connect(server.database, timeout=10)) as db:
        return db.execute(sql, params).fetchall()


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Device:
    headers = {}

    def __init__(self, server, secret=None):
        self.server, self.secret = server, secret or secrets.token_hex(16)

    def http(self, method, path, body=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        headers = {**self.headers, "Authorization": f"Bearer {self.secret}"}
        try:
            return json.load(
                urlopen(Request(f"{self.server.url}api/{path}", data, headers, method=method))
            )
        except HTTPError as refused:
            return json.load(refused)


class _Answering(ClientConnection):
    """Answers pings as they come, so that the socket outlasts a test that is busy elsewhere."""

    def process_event(self, event):
        super().process_event(event)
        if getattr(event, "data", None) == b"2":
            with suppress(ConnectionClosed):
                self.send("3")


class Client(Device):
    def __init__(self, server, secret=None, origin=None, headers=None, **auth):
        super().__init__(server, secret)
        self.frames, self.state, self._asked, self._read = [], {}, 0, 0
        self.socket = connect(
            socket_url(server.url),
            origin=origin,
            additional_headers=headers,
            proxy=None,
            max_queue=None,
            legacy=True,
            create_connection=_Answering,
        )
        self.socket.recv(10)
        self.socket.send("40" + json.dumps({"secret": self.secret, "protocol": 1, **auth}))
        self.greeting = self.socket.recv(10)

    def _receive(self, seconds=40):
        frame = self.socket.recv(seconds)
        self.frames.append(frame)
        if frame.startswith('42["state"'):
            self._adopt(json.loads(frame[2:])[1])
        return frame

    def _adopt(self, state):
        if state["code"] != self.state.get("code") or state["version"] >= self.state["version"]:
            self.state = {**self.state, **state}

    def ask(self, event, /, *arguments, **message):
        self._asked += 1
        self.socket.send(f"42{self._asked}" + json.dumps([event, *(arguments or [message])]))
        while not (frame := self._receive()).startswith(f"43{self._asked}["):
            pass
        reply = json.loads(frame[frame.index("[") :])[0]
        if "state" in reply:
            self._adopt(reply["state"])
        return reply

    def do(self, event, /, **message):
        reply = self.ask(event, **message)
        assert reply["ok"], reply
        return reply

    def until(self, check):
        deadline = time.monotonic() + 60
        while not check(self.state):
            assert time.monotonic() < deadline, "it never happened"
            self._receive()
        return self.state

    def news(self, until):
        """Every subject that it has been told of since last asked, once `until` is among them."""
        told = set()
        while until not in told:
            if self._read == len(self.frames):
                self._receive(10)
            frame, self._read = self.frames[self._read], self._read + 1
            if frame.startswith('42["changed"'):
                told.update(json.loads(frame[2:])[1])
        return told

    @property
    def view(self):
        return self.state["view"]

    def at(self):
        return {"match": self.state["match"], "position": self.state["position"]}

    def act(self, action, **more):
        return self.ask(
            "act", **{**self.at(), "id": secrets.token_hex(4), "action": action, **more}
        )

    def reconnected(self, server=None):
        self.socket.close()
        again = Client(server or self.server, self.secret)
        again.do("join", code=self.state["code"])
        return again


def link(device, other):
    """Answers with the id of `other`, which is now linked to `device`."""
    devices = other.http("POST", "claim", {"code": device.http("POST", "link")["code"]})["devices"]
    return next(each["id"] for each in devices if each["this"])


def seat_players(servers, rules="six-love", start=True, **settings):
    """One player on each of the servers, in seat order."""
    players = [Client(server) for server in servers]
    code = players[0].do("create", name="Ana", rules=rules, **settings)["state"]["code"]
    for player, name in zip(players[1:], ("Bo", "Cy", "Di")):
        player.do("join", code=code)
        player.do("sit", name=name)
    if start:
        players[0].do("start")
        catch_up(players, players[0])
    return players


def catch_up(clients, leader):
    for client in clients:
        client.until(lambda state: state["version"] >= leader.state["version"])


def advance(players, rng):
    """One person's action, or everyone asking for the next hand, or a wait for a bot."""
    first = players[0]
    movers = [player for player in players if player.view["legal"]]
    if movers:
        first = rng.choice(movers)
        position = first.state["position"]
        reply = first.act(rng.choice(first.view["legal"]))
        assert reply["ok"], reply
    else:
        position, match = first.state["position"], first.state["match"]
        if first.view["phase"] in ("between", "over"):
            for player in players:
                player.do("ready", match=match, position=position)
    first.until(lambda state: state["position"] != position)
    catch_up(players, first)


def play_to(phase, players, rng):
    while players[0].view["phase"] != phase:
        advance(players, rng)
