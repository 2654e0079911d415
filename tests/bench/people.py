"""What People costs the server after many online matches: python -m tests.bench.people [MATCHES]"""

import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from server.access.public_ids import public_id
from tests.playing import device_head, random_log
from tests.sync.world import Phone, Server

FEW, VISITS = 50, 5


def main(count=20_000):
    with tempfile.TemporaryDirectory() as folder:
        server, rng = Server(Path(folder)), random.Random(1)
        me, *others = phones = [Phone(server, f"Player {n}") for n in range(61)]
        assert all(phone.sync() for phone in phones)
        ids = {phone: public_id(server.store.reader, phone.id) for phone in phones}
        log = random_log(device_head("m"), 1, hands=1)[0] + "\n1 concede"

        def match(number):
            head = device_head(f"{rng.getrandbits(128):032x}", started=f"2026-01-01T{number:09}Z")
            four = [
                {"name": each.name, "person": ids[each]} for each in [me, *rng.sample(others, 3)]
            ]
            head |= {"venue": "online", "players": four}
            return {"head": head, "log": log, "holds": {"live": [me.new_id()], "ended": []}}

        def upload(first, end):
            body = {"stint": 0, "matches": [match(number) for number in range(first, end)]}
            reply = server.request(me.secret, "POST", "matches", body)
            assert {result["status"] for result in reply["results"]} == {"stored"}

        def visit(played):
            began = time.process_time()
            people = server.request(me.secret, "GET", "people")["people"]
            assert sum(sum(each["together"]) for each in people) == played
            return 1000 * (time.process_time() - began)

        played = 0
        for size in (FEW, count):
            for first in range(played, size, 50):
                upload(first, min(first + 50, size))
            played, after_a_match = size, []
            for _ in range(VISITS):
                upload(played, played := played + 1)
                after_a_match.append(visit(played))
            again = median(visit(played) for _ in range(VISITS))
            print(f"{size} matches: {median(after_a_match):.0f} ms of CPU after one more, ", end="")
            print(f"and {again:.0f} ms with none")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
