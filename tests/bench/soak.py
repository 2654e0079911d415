"""Tries to make the relay lose a move: python -m tests.bench.soak"""

import asyncio
import json
import random
import tempfile
import time
from collections import Counter

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from engine.api import replay
from engine.play.actions import is_talk
from engine.records.record import write_record
from tests.bench.crowd import LOST, Crowd
from tests.running import Server
from tests.sockets import query, socket_url


class BadNetwork:
    """A proxy that delays, cuts and repeats messages."""

    def __init__(self, server, rng):
        self.server, self.rng, self.done, self.is_calm = server, rng, Counter(), True

    async def carry(self, phone):
        try:
            async with connect(
                socket_url(self.server.url), proxy=None, ping_interval=None
            ) as relay:
                pumps = [
                    asyncio.create_task(self._pump(*ends))
                    for ends in ((phone, relay), (relay, phone))
                ]
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
                relay.transport.abort()
        except LOST:
            pass
        phone.transport.abort()

    async def _pump(self, source, target):
        try:
            async for frame in source:
                luck = 1 if self.is_calm else self.rng.random()
                if luck < 0.002:
                    self.done["cuts"] += 1
                    return
                if luck < 0.03:
                    await asyncio.sleep(self.rng.random() * 0.1)
                await target.send(frame)
                if 0.03 < luck < 0.06 and frame.startswith(("42", "43")):
                    self.done["repeats"] += 1
                    await target.send(frame)
        except LOST:
            pass


async def until(check, complaint):
    deadline = time.monotonic() + 120
    while not check():
        assert time.monotonic() < deadline, complaint
        await asyncio.sleep(0.02)


async def soak(folder, actions, kills, tables, seed):
    rng = random.Random(seed)
    with Server(folder, "--no-limits", "--away", 3600) as server:
        network = BadNetwork(server, rng)
        async with serve(
            network.carry, "127.0.0.1", 0, ping_interval=None, compression=None, backlog=1024
        ) as proxy:
            crowd = Crowd(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/", seed=seed)
            await crowd.add_tables(tables // 2, "cafe", 100)
            await crowd.add_tables(tables // 2, "six-love", 2)
            network.is_calm = False
            crowd.play()
            for moment in [*sorted(rng.sample(range(actions), kills)), actions]:
                await until(lambda n=moment: len(crowd.acknowledged) >= n, "play has stopped")
                if moment < actions:
                    server.kill()
                    network.done["kills"] += 1
                    await asyncio.to_thread(server.start)

            def places():
                return [
                    (table[0].state["match"], table[0].state["position"]) for table in crowd.tables
                ]

            for _ in range(3):
                before = places()
                await until(
                    lambda old=before: all(a != b for a, b in zip(old, places())),
                    "a table is stuck",
                )
            await crowd.leave()
        assert "Traceback" not in server.log()
        return {**network.done, **audit(server, crowd.acknowledged)}


def audit(server, acknowledged):
    rows = query(server, "SELECT match_id, position, action, action_id FROM actions ORDER BY 1, 2")
    stored = Counter(row[3] for row in rows if row[3])
    assert max(stored.values()) == 1, "an action was doubled"
    by_id = {row[3]: row[:3] for row in rows}
    for sent in acknowledged:
        if not is_talk(sent["action"]):  # talk that came second is acknowledged and dropped
            match_id, position, action = by_id[sent["id"]]
            assert (match_id, action) == (sent["match"], sent["action"])
            assert position == sent["position"] or action.endswith("redeal")
    logs = {}
    for match_id, position, action, _ in rows:
        assert position == len(logs.setdefault(match_id, []))
        logs[match_id].append(action)
    results = [
        replay(write_record(json.loads(head), logs[match_id]))
        for match_id, head in query(server, "SELECT id, head FROM matches")
    ]
    finished = sum(result["winner"] is not None for result in results)
    return {"acknowledged": len(acknowledged), "matches": len(results), "finished": finished}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(asyncio.run(soak(scratch, actions=101_000, kills=51, tables=30, seed=1)))
