"""Tries to make the relay lose a move or freeze a table: python -m tests.bench.soak [ACTIONS]"""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from engine.api import replay
from engine.play.actions import is_talk
from engine.records.record import write_record
from tests.bench.crowd import LOST, Crowd
from tests.sockets import Redis, query, relay_server, socket_url


class BadNetwork:
    """A proxy that delays, cuts and repeats messages, and lets sockets go silent unclosed."""

    def __init__(self, servers, rng):
        self.servers, self.rng, self.done, self.is_calm = servers, rng, Counter(), True
        self._silent = set()

    async def carry(self, phone):
        try:
            url = socket_url(self.rng.choice(self.servers).url)
            relay = await connect(url, proxy=None, ping_interval=None, max_queue=None)
        except LOST:
            phone.transport.abort()
            return
        pumps = [
            asyncio.create_task(self._pump(*ends)) for ends in ((phone, relay), (relay, phone))
        ]
        [ended, *_], _ = await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for pump in pumps:
            pump.cancel()
        phone.transport.abort()
        if ended.result() == "silences":  # the phone comes back, but the relay is told nothing
            self._silent.add(relay)
        else:
            relay.transport.abort()

    async def _pump(self, source, target):
        try:
            async for frame in source:
                luck = 1 if self.is_calm else self.rng.random()
                if luck < 0.003:
                    fate = "cuts" if luck < 0.0015 else "silences"
                    self.done[fate] += 1
                    return fate
                if luck < 0.03:
                    await asyncio.sleep(self.rng.random() * 0.1)
                await target.send(frame)
                if 0.03 < luck < 0.06 and frame.startswith(("42", "43")):
                    self.done["repeats"] += 1
                    await target.send(frame)
        except LOST:
            pass
        return None

    def still_silent(self):
        self._silent = {relay for relay in self._silent if relay.close_code is None}
        return len(self._silent)


async def until(check, complaint):
    deadline = time.monotonic() + 120
    while not check():
        assert time.monotonic() < deadline, complaint
        await asyncio.sleep(0.02)


async def every_table_moves(crowd):
    """And every spectator sees it."""
    clients = [table[0] for table in crowd.tables] + crowd.spectators

    def places():
        return [(client.state["match"], client.state["position"]) for client in clients]

    before = places()
    await until(lambda: all(a != b for a, b in zip(before, places())), "a table is stuck")


async def disturb(kind, servers, redis, crowd, rng):
    if kind == "kills":
        server = rng.choice(servers)
        server.kill()
        await asyncio.to_thread(server.start)
    else:
        rng.choice([redis.stall, redis.kill])()
        await every_table_moves(crowd)
        await asyncio.to_thread(redis.recover)


async def soak(folder, actions, kills, outages, tables, seed):
    """Two processes share the tables, and notice a silent socket within seconds."""
    rng = random.Random(seed)
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(stack.enter_context(tempfile.TemporaryDirectory())))
        flags = ("--no-limits", "--away", 3600, "--redis", redis.url)
        servers = [
            stack.enter_context(relay_server(folder, *flags, guise="impatient", forked=True))
            for _ in range(2)
        ]
        network = BadNetwork(servers, rng)
        async with serve(
            network.carry, "127.0.0.1", 0, ping_interval=None, compression=None, backlog=1024
        ) as proxy:
            crowd = Crowd(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/", seed=seed)
            await crowd.add_tables(tables // 2, "cafe", 100)
            await crowd.add_tables(tables // 2, "six-love", 2)
            await crowd.add_spectators()
            network.is_calm = False
            crowd.play()
            troubles = rng.sample(["kills"] * kills + ["outages"] * outages, kills + outages)
            for moment, kind in zip(sorted(rng.sample(range(actions), len(troubles))), troubles):
                await until(lambda n=moment: len(crowd.acknowledged) >= n, "play has stopped")
                await disturb(kind, servers, redis, crowd, rng)
                network.done[kind] += 1
                await every_table_moves(crowd)
            await until(lambda: len(crowd.acknowledged) >= actions, "play has stopped")
            network.is_calm = True
            await until(lambda: not network.still_silent(), "a silent socket was never closed")
            await every_table_moves(crowd)
            await crowd.leave()
        assert "Traceback" not in servers[0].log(), servers[0].log()
        return {**network.done, **audit(servers[0], crowd.acknowledged)}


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
    ACTIONS = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as scratch:
        print(asyncio.run(soak(scratch, actions=ACTIONS, kills=50, outages=20, tables=30, seed=1)))
