"""Many real WebSocket clients that play legal matches, and come back when they are cut off."""

import asyncio
import json
import random
import secrets
import time

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.sockets import socket_url

LOST = (OSError, WebSocketException, TimeoutError, EOFError)
CHECK_EVERY = 8
_MOVES_A_HAND = 28


class Crowd:
    def __init__(self, *urls, seed=0, think=0.0, shares=False, checks=False):
        """Each table's players are spread over the `urls`. With `shares` they help to shuffle, and
        with `checks` each sends `check` every 8 seconds, which is as often as a phone ever does.
        """
        self.shares, self.checks = shares, checks
        self.urls, self.rng, self.think = urls, random.Random(seed), think
        self.acknowledged, self.ack_times, self.errors = [], [], []
        self.tables, self.spectators, self.tasks = [], [], []

    async def add_tables(self, count, rules="six-love", target=100):
        gate = asyncio.Semaphore(20)

        async def add():
            async with gate:
                players = [Player(self, self.urls[seat % len(self.urls)]) for seat in range(4)]
                for player in players:
                    await player.connect()
                host, *guests = players
                created = await host.ask(
                    "create", name="Ana", rules=rules, options={"target": target}
                )
                for guest in guests:
                    await guest.ask("join", code=created["state"]["code"])
                    await guest.ask("sit", name="Guest")
                await host.ask("start")
                self.tables.append(players)

        await asyncio.gather(*(add() for _ in range(count)))

    async def add_spectators(self):
        for host, *_ in self.tables:
            spectator = Player(self, self.urls[0])
            await spectator.connect()
            await spectator.ask("join", code=host.state["code"])
            self.spectators.append(spectator)

    def play(self):
        self.tasks += [asyncio.create_task(spectator.play(0)) for spectator in self.spectators]
        for players in self.tables:
            delay = self.rng.random() * self.think
            self.tasks += [asyncio.create_task(player.play(delay)) for player in players]
            if self.checks:
                self.tasks += [asyncio.create_task(player.keep_checking()) for player in players]

    async def spread_out(self):
        """Plays each table to a random point of its hand, so that hands end at an even rate.

        Its phones have by then sent their shares, which they would otherwise all send at once.
        """
        gate = asyncio.Semaphore(40)

        async def hurry(players):
            async with gate:
                for each in players if self.shares else ():
                    await each.ask("share", **each.any_share())
                for _ in range(self.rng.randrange(_MOVES_A_HAND)):
                    while len({each.state["version"] for each in players}) > 1:
                        await asyncio.sleep(0.002)
                    if not (movers := [each for each in players if each.state["view"]["legal"]]):
                        return
                    await movers[0].ask("act", **movers[0].any_move())

        await asyncio.gather(*map(hurry, self.tables))

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    async def leave(self):
        await self.stop()
        for players in (*self.tables, self.spectators):
            for player in players:
                player.socket.transport.abort()
        self.tables, self.spectators, self.tasks = [], [], []


class Player:
    def __init__(self, crowd, url):
        self.crowd, self.url = crowd, url
        self.secret, self.state = secrets.token_hex(16), {"version": -1}
        self._news, self._answers, self._asked = asyncio.Event(), {}, 0

    async def connect(self):
        self.socket = await connect(
            socket_url(self.url), proxy=None, ping_interval=None, open_timeout=30, compression=None
        )
        await self.socket.recv()
        await self.socket.send("40" + json.dumps({"secret": self.secret, "protocol": 1}))
        await self.socket.recv()
        self._reader = asyncio.create_task(self._read(self.socket))

    async def _read(self, socket):
        try:
            async for frame in socket:
                if frame == "2":
                    await socket.send("3")
                elif frame.startswith("42"):
                    self._adopt(json.loads(frame[2:])[1])
                elif frame.startswith("43"):
                    number, _, rest = frame[2:].partition("[")
                    if (answer := self._answers.pop(int(number), None)) and not answer.done():
                        answer.set_result(json.loads("[" + rest)[0])
        except LOST:
            pass
        for answer in self._answers.values():
            if not answer.done():
                answer.set_exception(EOFError())
        self._news.set()

    def _adopt(self, state):
        if state["version"] > self.state["version"]:
            self.state = state
            if self._is_wanted():
                self._news.set()

    def _is_wanted(self):
        view, you = self.state["view"], self.state.get("you")
        if not view or view["seat"] is None:
            return False
        must_share = self.crowd.shares and not you["shared"]
        return view["legal"] or must_share or view["phase"] in ("between", "over")

    async def ask(self, event, /, **message):
        number = self._asked = self._asked + 1
        await self.socket.send(f"42{number}" + json.dumps([event, message]))
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        async with asyncio.timeout(30):
            reply = await answer
        if "state" in reply:
            self._adopt(reply["state"])
        return reply

    async def play(self, delay):
        await asyncio.sleep(delay)
        unanswered = None
        while True:
            try:
                if self._reader.done():
                    await self.connect()
                    await self.ask("join", code=self.state["code"])
                self._news.clear()
                unanswered = unanswered or await self._decide()
                if unanswered:
                    await self._send(*unanswered)
                    unanswered = None
                elif not self._reader.done():
                    await self._news.wait()
            except LOST as error:
                self.crowd.errors.append(type(error).__name__)
                self.socket.transport.abort()
                await asyncio.sleep(0.3)

    async def keep_checking(self):
        await asyncio.sleep(self.crowd.rng.random() * CHECK_EVERY)
        while True:
            try:
                await self._send("check", {"version": self.state["version"]})
            except LOST as error:
                self.crowd.errors.append(type(error).__name__)
            await asyncio.sleep(CHECK_EVERY)

    def any_share(self):
        return {"commitment": self.state["commitment"], "share": secrets.token_hex(16)}

    def any_move(self):
        state = self.state
        action = self.crowd.rng.choice(state["view"]["legal"])
        at = {"match": state["match"], "position": state["position"]}
        return {**at, "id": secrets.token_hex(6), "action": action}

    async def _decide(self):
        state = self.state
        view, at = state["view"], {"match": state["match"], "position": state["position"]}
        if not self._is_wanted():
            return None
        if self.crowd.shares and not state["you"]["shared"]:
            return "share", self.any_share()
        if view["legal"]:
            move = self.any_move()
            await asyncio.sleep(self.crowd.think)
            return "act", move
        return None if state["players"][view["seat"]].get("ready") else ("ready", at)

    async def _send(self, event, message):
        began = time.perf_counter()
        reply = await self.ask(event, **message)
        if not reply["ok"] and reply["error"] != "stale":
            self.crowd.errors.append(reply["error"])
        elif reply["ok"] and event == "act":
            self.crowd.ack_times.append(time.perf_counter() - began)
            self.crowd.acknowledged.append(message)
