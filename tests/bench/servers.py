"""`knock serve` in other guises: python -m tests.bench.servers GUISE serve ...

None of them builds the app's pages, which is most of a server's start.
"""

from gevent import monkey

monkey.patch_all()

import gc  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
import signal  # noqa: E402
import sys  # noqa: E402
import time  # noqa: E402

import gevent  # noqa: E402
from flask import Flask, request  # noqa: E402

from engine.games import rules_for  # noqa: E402
from engine.play.view import legal_actions  # noqa: E402
from server import app, http_server  # noqa: E402
from server.cli import main  # noqa: E402
from server.limits import Limits  # noqa: E402
from server.relay import keeper, sockets, websocket  # noqa: E402
from server.relay.frames import Framer  # noqa: E402
from server.relay.table import Table  # noqa: E402
from server.relay.terms import Terms  # noqa: E402
from server.store.database import Store  # noqa: E402


def typical_frames():
    """The four frames of the middle of a real hand, for each seat whose turn it might be."""
    table = Table("ABCDEF", rules_for("six-love"), Terms())
    members = [table.sit([device], "Guest", {}, None, 0) for device in "abcd"]
    table.start_match(0)
    turns = {}
    for move in range(15):
        table.announcements = []
        table.act(legal_actions(table.match.state, table.match.awaited()[0])[0], 0)
        if not table.is_in_hand:
            return typical_frames()
        if move >= 11:
            framer = Framer(table, 0, table.announcements)
            frames = [
                json.loads(framer.text(member, {"seat": member.seat, "shared": True}))
                for member in members
            ]
            turns[table.match.awaited()[0]] = frames
    return turns


def bare():
    """A Flask-SocketIO handler that acks and makes four emits, and does nothing else."""
    site = Flask(__name__)
    relay = sockets.socket_server(site, Limits(False))
    frames, tables, seats = typical_frames(), {}, {}
    websocket.SECONDS_TO_GREET = None

    @relay.on("create")
    @relay.on("join")
    def join(message):
        code = message.get("code", request.sid)
        seats[request.sid] = tables.setdefault(code, {"sids": [], "version": 0})
        seats[request.sid]["sids"].append(request.sid)
        return {"ok": True, "state": {"code": code, "version": 0, "view": None}}

    @relay.on("sit")
    def sit_down(_):
        return {"ok": True}

    @relay.on("start")
    @relay.on("act")
    def act(_):
        table = seats[request.sid]
        table["version"] += 1
        for sid, frame in zip(table["sids"], frames[table["version"] % 4]):
            relay.emit("state", {**frame, "version": table["version"]}, to=sid)
        return {"ok": True}

    server = http_server.start_server(http_server.listen("127.0.0.1", 0), site)
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()


def plain():
    """Its clock is ahead by $AHEAD seconds, so that a test can skip days."""
    if ahead := float(os.environ.get("AHEAD", 0)):
        true_time = time.time
        time.time = lambda: true_time() + ahead
    app.build_site = lambda relay: {}
    main()


def settable():
    """SIGUSR1 sets its clock back an hour, and SIGUSR2 is an hour's sleep."""
    true_time, steps = time.time, []
    time.time = lambda: true_time() + sum(steps)
    signal.signal(signal.SIGUSR1, lambda *_: steps.append(-3600))
    signal.signal(signal.SIGUSR2, lambda *_: steps.append(3600))
    plain()


def untidy():
    """It collects cycles only on SIGUSR1, and then logs the classes of what was in them."""

    def collect(*_):
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        classes = {type(each) for each in gc.garbage if type(each).__module__ != "builtins"}
        print("in cycles:", sorted(each.__name__ for each in classes), file=sys.stderr)

    gc.disable()
    signal.signal(signal.SIGUSR1, collect)
    plain()


def botless():
    """Its bots never move, and it soon says so."""
    keeper.Keeper._play_bot = lambda self, thought: gevent.sleep(1)
    keeper._STUCK_SECONDS = 0.5
    plain()


def impatient():
    """Its time-outs are a few seconds."""
    websocket.PING_INTERVAL, websocket.PING_TIMEOUT = 1, 3
    websocket.SECONDS_TO_GREET = http_server.SECONDS_FOR_HEADERS = 4
    sockets.SECONDS_TO_JOIN = http_server.SECONDS_FOR_EXCHANGE = 6
    plain()


def slow_disk():
    attempt, sleep = Store._attempt, monkey.get_original("time", "sleep")

    def slowly(self, statement):
        if statement == "COMMIT":
            sleep(0.005)
        return attempt(self, statement)

    Store._attempt = slowly
    plain()


def timed():
    """Each ack says how much CPU the server has used, and the event loop's longest recent turn."""
    send, blocked = websocket.WebSocket.send, [0.0]

    def watch_the_loop():
        while True:
            before = time.thread_time()
            gevent.sleep(0.01)
            blocked[0] = max(blocked[0], time.thread_time() - before)

    def stamped(self, text):
        if text.startswith("43"):
            text = f'{text[:-2]},"cpu":{time.process_time()},"blocked":{blocked[0]}}}]'
            if '"position"' in text[:40]:  # the ack of a move
                blocked[0] = 0.0
        return send(self, text)

    websocket.WebSocket.send = stamped
    start_server = http_server.start_server
    http_server.start_server = lambda *given: (start_server(*given), gevent.spawn(watch_the_loop))[
        0
    ]
    plain()


if __name__ == "__main__":
    guises = (bare, plain, settable, untidy, botless, impatient, slow_disk, timed)
    {guise.__name__: guise for guise in guises}[sys.argv.pop(1)]()
