"""What the heaviest requests cost a playing table: python -m tests.bench.relay_stall [PART...]

The measure is the server's CPU time from the sending of a move to the sending of its ack, so it
holds on a busy machine. It needs Linux, where one process can read another's CPU clock.
"""

import asyncio
import multiprocessing
import random
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from types import SimpleNamespace
from urllib.request import urlopen

from websockets.exceptions import ConnectionClosed

from engine.tournament.about import MOST_TEAMS
from server.relay.admission import MOST_TABLES
from tests.bench.crowd import Crowd, Player
from tests.club_life import pad_result
from tests.club_phones import CLUB, club_of
from tests.desk_phones import DeskPhone
from tests.playing import device_head, random_log
from tests.sockets import Client, Device, link, relay_server, seat_players

TARGET_MS = 150
IDLE = "between these"


def match_upload(match_id, log, **more):
    return {"head": device_head(match_id, options={"target": 10_000}, **more), "log": log}


def upload(device, *matches):
    device.http("PUT", "device", {"stint": 0, "label": "x"})
    reply = device.http("POST", "matches", {"stint": 0, "seen": "", "matches": matches})
    assert "results" in reply, reply
    return reply["results"]


def bodies(server):
    device = Device(server)
    upload(device)  # a device that the server knows
    for name, body in {
        "8 MB of empty lists": b'{"stint":0,"matches":[' + b"[]," * 2_700_000 + b"[]]}",
        "the most values that are parsed": b'{"x":['
        + b"1.5," * 99_000
        + b'0],"stint":0,"matches":[]}',
        "8 MB of escapes": b'{"x":"' + b"\\u00e9" * 1_390_000 + b'","stint":0,"matches":[]}',
        "8 MB of long numbers": b'{"x":['
        + (b"9" * 4000 + b",") * 2000
        + b'0],"stint":0,"matches":[]}',
    }.items():
        yield f"a body: {name}"
        device.http("POST", "matches", body)
    yield "the largest QR code, 20 at once"
    with ThreadPoolExecutor(20) as pool:
        list(
            pool.map(
                lambda _: urlopen(server.url + "api/qr?text=" + "%F0%9F%98%80" * 300), range(20)
            )
        )


def long_match(server):
    options = {"target": 100, "bruk": "restart"}
    head = device_head("long", "six-love", options=options)
    log, device = random_log(head, 1, 5000), Device(server)
    yield "uploading a match of 5,000 hands"
    assert upload(device, {"head": head, "log": "\n".join(log)})[0]["status"] == "stored"
    yield "naming that match 50 times"
    upload(device, *[{"head": head, "log": log[0]}] * 50)
    yield "downloading it"
    assert device.http("GET", "matches?stint=0")["matches"]
    padded = match_upload("padded", "", unknown="x" * 1_900_000)
    yield "a match with a 2 MB unknown key, then named 50 times"
    upload(device, padded)
    upload(device, *[match_upload("padded", "")] * 50)


def multiply(server, match_id, numbers):
    """Copies a stored match under other ids, much faster than they could be uploaded."""
    steps = (
        "INSERT INTO changes (account, token) SELECT account, ?1 FROM history WHERE id = ?2",
        """INSERT INTO history SELECT account, ?1, last_insert_rowid(), deleted, rules, started,
        seat, winner, share, position, summary, replace(record, ?2, ?1), entered
        FROM history WHERE id = ?2""",
        "INSERT INTO marks SELECT account, ?1, account, 0 FROM history WHERE id = ?2",
    )
    with closing(sqlite3.connect(server.database)) as db:
        for number in numbers:
            for sql in steps:
                db.execute(sql, [f"m{number}", match_id])
            if number % 500 == 499:  # the playing table must get its turn to write
                db.commit()
                time.sleep(0.2)


def linking(server):
    yield "(filling two histories from outside)"
    devices, log = [Device(server), Device(server)], random_log(device_head("m"), 1, 1)
    for side, device in enumerate(devices):
        upload(device, match_upload(f"first{side}", "\n".join(log)))
        multiply(server, f"first{side}", range(19_000 * side, 19_000 * side + 20_000))
    yield "linking two histories of 20,000"
    other = link(*devices)
    yield "removing a device from them"
    assert "devices" in devices[0].http("DELETE", f"devices/{other}")


def logs(server):
    device, holds = Device(server), {"live": ["a1"], "ended": []}
    device.http("PUT", "device", {"stint": 0, "label": "x"})
    offer = {"name": "pad:big", "keys": ["k" * 20], "holds": holds, "cursor": ""}
    yield "filling a pad's log with 20,000 edits"
    for first in range(0, 20_000, 200):
        edits = [
            {
                "id": f"e{n}",
                "clock": n,
                "by": "",
                "key": f"x/{n}",
                "value": [0] * 50,
                "replaces": [],
            }
            for n in range(first, first + 200)
        ]
        assert "logs" in device.http(
            "POST", "logs", {"stint": 0, "logs": [{**offer, "edits": edits}]}
        )
    yield "asking for it 50 times"
    assert "logs" in device.http(
        "POST", "logs", {"stint": 0, "logs": [{**offer, "edits": []}] * 50}
    )


def events(server):
    desk = DeskPhone(server, seed=1).begin(*[f"P{n}" for n in range(2 * MOST_TEAMS)]).draw()
    for _ in range(3):
        desk.pair().finish()
    yield "syncing the desk of a night of 128 teams"
    desk.sync()
    yield "reading that night"
    assert "event" in Device(server).http("GET", desk.path)


def clubs(server):
    rng, names = random.Random(1), [f"P{n}" for n in range(199)]
    [ana] = club_of(server, "Ana", regulars=names)
    results = {}
    for number in range(10_000):
        four = [name.lower() for name in rng.sample(names, 4)]
        results[f"pad/{number}"] = pad_result([four[:2], four[2:]], by=ana.me)
    ana.write({**results, "club/public": True})
    yield "syncing a club of 200 with 10,000 results"
    assert ana.sync() == []
    yield "its ratings and its public page"
    assert ana.http("GET", f"clubs/{CLUB}/ratings")["ratings"]
    assert "error" not in ana.http("GET", f"clubs/{CLUB}/public")


def tables(server):
    ana = Client(server)
    yield "opening 500 tables"
    for _ in range(MOST_TABLES):
        ana.do("create", name="Ana", rules="cafe", timer=86_400, bots="easy")
    yield "listing them"
    assert len(ana.http("GET", "tables")["tables"]) == MOST_TABLES
    other = Device(server)
    link(ana, other)
    yield "removing the device that sits at them"
    [own] = [
        each["id"]
        for each in ana.http("GET", "matches?stint=0")["account"]["devices"]
        if each["this"]
    ]
    assert "devices" in other.http("DELETE", f"devices/{own}")
    yield "a hand against three masters, watched by 100"
    [bo] = seat_players([server], "cafe", bots="master")
    watchers = [Client(server) for _ in range(100)]
    for watcher in watchers:
        watcher.do("join", code=bo.state["code"])
    while bo.until(lambda s: s["view"]["legal"] or s["view"]["result"])["view"]["legal"]:
        bo.act(bo.view["legal"][0])
    yield "a socket that sends 50,000 frames without pause"
    flood = Client(server)
    with suppress(ConnectionClosed):
        flood.socket.socket.sendall(b"\x81\x81\x00\x00\x00\x003" * 50_000)
        flood.ask("dance")


PARTS = {part.__name__: part for part in (bodies, long_match, linking, logs, events, clubs, tables)}


def make_requests(url, database, names, labels):
    for name in names:
        labels.send(IDLE)
        for label in PARTS[name](SimpleNamespace(url=url, database=database)):
            time.sleep(0.3)  # for the acks that the last request held up
            labels.send(label)
            time.sleep(0.1)
        time.sleep(0.3)
    labels.send(IDLE)
    labels.send(None)


async def measure(server, names):
    clock = (~server.process.pid << 3) | 2  # Linux's id for the CPU clock of another process
    acks, blocks, label = defaultdict(float), defaultdict(float), IDLE
    ask = Player.ask

    async def timed(player, event, /, **message):
        began, during = time.clock_gettime(clock), label
        reply = await ask(player, event, **message)
        acks[during] = max(acks[during], reply["cpu"] - began)
        blocks[during] = max(blocks[during], reply["blocked"])
        return reply

    crowd = Crowd(server.url, think=0.05)
    await crowd.add_tables(2)
    Player.ask = timed
    crowd.play()
    labels, sender = multiprocessing.Pipe(False)
    requests = multiprocessing.get_context("spawn").Process(
        target=make_requests, args=(server.url, server.database, names, sender)
    )
    requests.start()
    sender.close()
    print("  ack  loop  (the longest of each, in ms of server CPU)")
    while label is not None:
        done, label = label, await asyncio.to_thread(labels.recv)
        if done != IDLE or label is None:
            print(f"{acks[done] * 1000:5.0f} {blocks[done] * 1000:5.0f}  {done}", flush=True)
    await crowd.leave()
    assert not crowd.errors, crowd.errors
    return max(*acks.values(), *blocks.values()) * 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with relay_server(folder, "--no-limits", "--pace", 0, guise="timed") as running:
            worst = asyncio.run(measure(running, sys.argv[1:] or list(PARTS)))
            assert "Traceback" not in running.log(), running.log()
    print(f"worst: {worst:.0f} ms (target {TARGET_MS})")
    sys.exit(worst > TARGET_MS)
