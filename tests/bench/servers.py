"""Other servers for the load benchmark: python -m tests.bench.servers bare|slow-disk serve ..."""

from gevent import monkey

monkey.patch_all()

import sys  # noqa: E402

from flask import Flask, request  # noqa: E402
from server.cli.main import main  # noqa: E402

from engine.games import rules_for  # noqa: E402
from engine.play.view import awaited, legal_actions  # noqa: E402
from server.relay.commands import sit  # noqa: E402
from server.relay.frames import framer  # noqa: E402
from server.relay.presence import arrive  # noqa: E402
from server.relay.sockets import frame_text, socket_server  # noqa: E402
from server.relay.table import new_table  # noqa: E402
from server.serving import listen, start_server  # noqa: E402
from server.store.database import Store  # noqa: E402


def typical_frames():
    """The four frames of the middle of a real hand, for each seat whose turn it might be."""
    table = new_table("ABCDEF", rules_for("six-love"))
    members = table.state["members"]
    for device in "abcd":
        sit(table, members[arrive(table, device, [], device, "", 0)], {"name": "Guest"}, 0)
    table.start_match(0)
    turns = {}
    for move in range(15):
        match = table.progress.match
        table.events = []
        table.apply(legal_actions(match, awaited(match)[0])[0], 0)
        if not table.is_in_hand:
            return typical_frames()
        if move >= 11:
            turns[awaited(table.progress.match)[0]] = list(map(framer(table, 0), members.values()))
    return turns


def bare():
    """A Flask-SocketIO handler that acks and makes four emits, and does nothing else."""
    app = Flask(__name__)
    sockets, frames, tables, seats = socket_server(app), typical_frames(), {}, {}

    @sockets.on("create")
    @sockets.on("join")
    def join(message):
        code = message.get("code", request.sid)
        seats[request.sid] = tables.setdefault(code, {"sids": [], "version": 0})
        seats[request.sid]["sids"].append(request.sid)
        return {"ok": True, "state": {"code": code, "version": 0, "view": None}}

    @sockets.on("sit")
    def sit_down(_):
        return {"ok": True}

    @sockets.on("start")
    @sockets.on("act")
    def act(_):
        table = seats[request.sid]
        table["version"] += 1
        for sid, frame in zip(table["sids"], frames[table["version"] % 4]):
            sockets.emit("state", frame_text({**frame, "version": table["version"]}), to=sid)
        return {"ok": True}

    server = start_server(listen("127.0.0.1", 0), app)
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()


def slow_disk():
    attempt, sleep = Store._attempt, monkey.get_original("time", "sleep")

    def slowly(self, statement):
        if statement == "COMMIT":
            sleep(0.005)
        return attempt(self, statement)

    Store._attempt = slowly
    main()


if __name__ == "__main__":
    {"bare": bare, "slow-disk": slow_disk}[sys.argv.pop(1)]()
