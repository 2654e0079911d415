"""What a tournament night costs the server: `python -m tests.bench.events`.

Each figure is the server's CPU time for one request, also as a multiple of a bare request in the
same run. "Held" is the most CPU time that went by while another request waited for its answer.
"""

import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

from engine.tournament.imports import MOST_DESK_EDITS
from engine.tournament.ledger import Ledger
from tests.desk_phones import DeskPhone
from tests.nights import finish, night, pair
from tests.running import Server
from tests.sockets import Device


def cpu(server):
    """In milliseconds. The first figure of a thread's schedstat is its time on a core."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def cost(server, request, times=1):
    before = cpu(server)
    for _ in range(times):
        request()
    return (cpu(server) - before) / times


def held(server, request):
    with ThreadPoolExecutor(1) as pool:
        running, waits = pool.submit(request), []
        while not running.done():
            waits.append(cost(server, lambda: Device(server).http("GET", "events/NONE")))
        running.result()
    return max(waits)


def played_out(teams, rounds):
    event, rng = night(2 * teams, rounds, sign_in_open=False), random.Random(1)
    for _ in range(rounds - 1):
        finish(pair(event), rng)
    pair(event)
    return json.loads(json.dumps(event | {"sign_in_open": True, "players": []}))


def measure(server, teams, rounds, is_full):
    event = played_out(teams - 1, rounds)
    desk, phone = DeskPhone(server).load(event), Device(server)
    found = {"a desk's first sync, held": held(server, desk.sync)}
    path, tables = desk.path, iter(desk.event["rounds"][-1])
    while is_full and len(desk.log) < MOST_DESK_EDITS - 100:
        desk.write({f"prize/{n}": f"{len(desk.log)}" for n in range(50)})
    desk.sync()
    version = phone.http("GET", path)["version"]
    whole = Request(f"{server.url}api/{path}", headers={"Accept-Encoding": "gzip"})

    def table_result():
        said = {"score": [250, 2], "is_final": True}
        assert phone.http("PUT", f"{path}/matches/{next(tables)['token']}", said)["ok"]

    found |= {
        "the room, unchanged": cost(
            server, lambda: phone.http("GET", f"{path}?seen={version}"), 200
        ),
        "the room, whole": cost(server, lambda: urlopen(whole).read(), 200),
        "a table's result": cost(server, table_result, 2),
        "the same, held": held(server, table_result),
        "a desk's edit": cost(
            server, lambda: desk.write({"about/note": f"{time.time()}"}).sync(), 3
        ),
    }
    if not is_full:
        desk.write({"about/in_app": True})
        found["opening its online tables"] = cost(server, desk.sync)
        found["a sign-in"] = cost(
            server, lambda: phone.http("POST", path + "/players", {"name": "Z"})
        )
    bare = cost(server, lambda: phone.http("GET", "events/NONE"), 200)
    print(
        f"{teams} teams, round {rounds}, {len(desk.log)} edits: {len(urlopen(whole).read())} bytes"
    )
    for name, milliseconds in found.items():
        print(f"  {name:28}{milliseconds:8.1f} ms {milliseconds / bare:7.1f}x")


def nights_with_a_rematch(teams, rounds, nights=200):
    count = 0
    for seed in range(nights):
        event, rng = night(2 * teams, rounds, seed), random.Random(seed)
        while Ledger(event).next_phase() != "final":
            finish(pair(event, seed), rng)
        count += any("rematch" in match for matches in event["rounds"] for match in matches)
    print(f"{teams} teams, {rounds} rounds: {count} of {nights} nights have a rematch")


if __name__ == "__main__":
    nights_with_a_rematch(7, 5)
    nights_with_a_rematch(9, 7)
    with Server(tempfile.mkdtemp(), "--no-limits") as running:
        for size in ((14, 3, False), (128, 12, False), (128, 12, True)):
            measure(running, *size)
