"""The relay under load: python -m tests.bench.load [tables|saturated|shared|slow_disk|ageing]

$TABLES is how many `tables` and `slow_disk` play, and $RUNS how often the next two are repeated.
"""

import asyncio
import gc
import os
import resource
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from statistics import median

import psutil

from tests.bench.crowd import Crowd
from tests.sockets import Redis, relay_server

RUNS = int(os.environ.get("RUNS", 5))
TABLES = int(os.environ.get("TABLES", 1600))
_SETTLING_SECONDS, _MEASURED_SECONDS = 5, 15
GUISES = {"relay": "plain", "bare": "bare", "slow disk": "slow_disk"}


@contextmanager
def running(kind):
    with tempfile.TemporaryDirectory() as folder:
        with relay_server(folder, "--no-limits", guise=GUISES[kind]) as server:
            yield server, psutil.Process(server.process.pid)


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def cpu_per_action(crowd, processes, actions):
    first, began = len(crowd.acknowledged), cpu_seconds(processes)
    while len(crowd.acknowledged) < first + actions:
        await asyncio.sleep(0.01)
    return (cpu_seconds(processes) - began) / (len(crowd.acknowledged) - first)


async def saturate(crowd, processes):
    """Actions per CPU second, with the `share` and `ready` that go with each hand."""
    await crowd.add_tables(60)
    crowd.play()
    await cpu_per_action(crowd, processes, 300)
    cost = await cpu_per_action(crowd, processes, 3000)
    assert not crowd.errors, crowd.errors[:10]
    await crowd.leave()
    return 1 / cost


async def rate_when_saturated(kind):
    with running(kind) as (server, process):
        return await saturate(Crowd(server.url, shares=True), [process])


def saturated():
    rates = [
        [asyncio.run(rate_when_saturated(kind)) for kind in ("relay", "bare")] for _ in range(RUNS)
    ]
    relay, bare = map(median, zip(*rates))
    print(
        f"actions per CPU second: {relay:.0f} / {bare:.0f} = "
        f"{relay / bare:.2f} (target 0.5 or more)"
    )


async def rate_when_shared():
    """The worst case: each move comes to the other process from the one before it."""
    with tempfile.TemporaryDirectory() as folder, Redis(folder) as redis:
        flags = ("--no-limits", "--redis", redis.url)
        with relay_server(folder, *flags) as one, relay_server(folder, *flags) as two:
            return await saturate(Crowd(one.url, two.url, shares=True), psutil.Process().children())


def shared():
    rates = [
        [asyncio.run(rate_when_shared()), asyncio.run(rate_when_saturated("relay"))]
        for _ in range(RUNS)
    ]
    several, one = map(median, zip(*rates))
    print(
        "actions per CPU second, two processes and Redis against one process: "
        f"{several:.0f} / {one:.0f} = {several / one:.2f}"
    )


async def play_many_tables(kind):
    """Tables that each act every three seconds, with four phones that share and check."""
    with running(kind) as (server, process):
        empty = process.memory_info().rss
        crowd = Crowd(server.url, think=3, shares=True, checks=True)
        gc.disable()  # the clients' own pauses are not the server's
        await crowd.add_tables(TABLES)
        await crowd.spread_out()
        crowd.play()
        await asyncio.sleep(_SETTLING_SECONDS)
        first, began = len(crowd.ack_times), cpu_seconds([process])
        crowds_own = time.process_time()
        await asyncio.sleep(_MEASURED_SECONDS)
        crowds_own = time.process_time() - crowds_own
        times, cpu = sorted(crowd.ack_times[first:]), cpu_seconds([process]) - began
        print(
            f"{kind}, {TABLES} tables: p99 {times[len(times) * 99 // 100] * 1000:.0f} ms "
            f"(target 250 at 1,600), median {median(times) * 1000:.0f} ms, "
            f"{len(times) / _MEASURED_SECONDS:.0f} actions a second at "
            f"{cpu / len(times) * 1000:.2f} ms of CPU each, "
            f"{cpu / _MEASURED_SECONDS:.0%} of a core "
            f"(the clients took {crowds_own / _MEASURED_SECONDS:.0%}), "
            f"{(process.memory_info().rss - empty) / TABLES / 1024:.0f} KB a table, "
            f"{len(crowd.errors)} errors"
        )
        await crowd.leave()
        gc.enable()


def tables():
    asyncio.run(play_many_tables("relay"))


def slow_disk():
    asyncio.run(play_many_tables("slow disk"))


def store_many_matches(server):
    count = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
    with closing(sqlite3.connect(server.database)) as db:
        db.executescript(
            f"""{count.format(99_999)} INSERT INTO matches SELECT hex(randomblob(16)), i,
                '{{}}', 0 FROM n;
            {count.format(29)} INSERT INTO actions SELECT lower(id), i, '0 6-5 L', 'id',
                NULL FROM matches, n WHERE head = '{{}}' ORDER BY 1, 2;
            INSERT INTO tables (code, version, changed, state)
                SELECT table_code, 1, 9e9, hex(randomblob(500))
                FROM matches WHERE head = '{{}}';
            INSERT INTO history (account, id, change, record) SELECT table_code, id, rowid,
                hex(randomblob(1000)) FROM matches WHERE head = '{{}}';
            PRAGMA wal_checkpoint(TRUNCATE);"""
        )


async def age():
    with running("relay") as (server, process):

        async def costs(*hands):
            crowd, found = Crowd(server.url), []
            await crowd.add_tables(10)
            crowd.play()
            for hand in hands:
                await cpu_per_action(
                    crowd, [process], max(1, 270 * (hand - 1) - len(crowd.acknowledged))
                )
                found.append(await cpu_per_action(crowd, [process], 1350))
            await crowd.leave()
            return found

        first, hundredth = await costs(1, 100)
        store_many_matches(server)
        [crowded] = await costs(1)
        print(
            f"cost of an action: hand 100 {hundredth / first:.2f}x, 100,000 matches "
            f"{crowded / first:.2f}x (target 1.5)"
        )
        sizes = []
        for _ in range(5):
            crowd = Crowd(server.url)
            await crowd.add_tables(200)
            for host, *_ in crowd.tables:
                await host.ask(
                    "act", match=host.state["match"], position=1, id="x", action="0 concede"
                )
            await crowd.leave()
            await asyncio.sleep(16)  # Engine.IO keeps a closed socket until its next ping is due
            sizes.append(process.memory_info().rss >> 20)
        print(f"memory after each wave of 200 finished tables: {sizes} MB")


def ageing():
    asyncio.run(age())


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    parts = {part.__name__: part for part in (tables, saturated, shared, slow_disk, ageing)}
    for name in sys.argv[1:] or parts:
        parts[name]()
