"""A table on the relay, as a source for the table screen."""

from __future__ import annotations

from client.online.connection import Connection
from client.online.fairness import new_share, note_accepted
from client.platform.chance import random_id
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.net.timekeeping import time_left
from client.platform.page import now, spawn, toast
from client.table.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.types import Json

_CLOCK_SHOWS = 5 * 60_000


class RemoteTable(Source):
    def __init__(self, secret: str, entry: tuple[str, Json], changed: Callable[[], None]) -> None:
        """`entry` is the message that gets us in. `changed` is called before each frame."""
        Source.__init__(self)
        self.state: Json = {}
        self.chat: list[Json] = []
        self.is_connected = False
        self.refusal: Json | None = None
        self.deadline: int | None = None
        self.promised: dict[str, str] = {}
        self.connection = Connection(secret, self._heard)
        self._entry, self._changed = entry, changed
        self._is_acting = False
        self._clock: int | None = None
        self._told: str | None = None
        self._sharing = ""
        self._early: Json = {}

    async def connect(self) -> None:
        try:
            await self.connection.open()
        except Problem as problem:
            self.refusal = problem.reply
            self._changed()

    def start(self) -> None:
        self._publish([])

    def act(self, action: str) -> None:
        if not self._is_acting:
            spawn(self._act(action))

    def next_hand(self) -> None:
        spawn(self.send("ready", self._position()))

    def play_again(self) -> None:
        self.next_hand()

    def _position(self) -> Json:
        return {"match": self.state["match"], "position": self.state["position"]}

    async def _act(self, action: str) -> None:
        self._is_acting = True
        await self.send("act", {**self._position(), "id": random_id()[:12], "action": action})
        self._is_acting = False

    async def send(self, name: str, message: Json) -> bool:
        try:
            await self.connection.ask(name, message)
        except Problem as problem:
            if "state" in problem.reply:
                self._adopt(problem.reply["state"])
            toast(explain(problem.reply))
            return False
        return True

    async def regroup(self) -> None:
        """If there is an older lobby for this game, the next states will come from there."""
        try:
            await self.connection.ask("regroup", {})
        except Problem:  # it is asked again soon
            pass

    def _heard(self, what: str, state: Json) -> None:
        if what == "connect":
            spawn(self.enter())
        elif what == "disconnect":
            self.is_connected = False
            self._changed()
            self._publish([])
        elif self.is_connected:
            self._adopt(state)
        else:
            self._early = state

    async def enter(self) -> None:
        """Also how a phone that was asleep finds out whether its socket is still alive."""
        self._early = {}
        try:
            state = (await self.connection.ask(*self._entry))["state"]
        except Problem as problem:
            if problem.code in ("storage", "closing"):
                self.connection.restart()
            elif problem.code != "offline":
                self.refusal = problem.reply
                self._changed()
            return
        if not self.is_connected:
            self.state = {**self.state, "version": -1}
        self.is_connected, self.refusal, self.chat = True, None, state["chat"]
        self._adopt(state)
        if self._early:  # it overtook the answer
            self._adopt(self._early)

    def _adopt(self, state: Json) -> None:
        before = self.state if self.state.get("code") == state["code"] else {}
        self._entry = ("join", {"code": state["code"]})
        if state["version"] <= before.get("version", -1):
            return
        if any([event["code"] == "dealt" for event in state["events"]]) and (
            state["version"] == before.get("version", -2) + 1
        ):
            self.promised = {state["shuffle"]["commitment"]: before.get("commitment", "")}
        self.state = {**before, **state}
        self.deadline, self._clock = [
            None if state.get(key) is None else now() + state[key] for key in ("deadline", "clock")
        ]
        self.chat += [event for event in state["events"] if event["code"] == "chat"]
        self._is_acting = self._is_acting and state["position"] == before.get("position")
        if state["you"]["seat"] is not None and not state["you"]["shared"]:
            spawn(self._add_share(state["commitment"]))
        self._changed()
        self._publish(state["events"])

    async def _add_share(self, commitment: str) -> None:
        if self._sharing != commitment:
            self._sharing = commitment
            message = {"commitment": commitment, "share": new_share(commitment)}
            try:
                if (await self.connection.ask("share", message))["share"] == message["share"]:
                    note_accepted(commitment)
            except Problem:  # the next state asks again
                pass
            self._sharing = ""

    def me(self) -> Json:
        seat = self.state["you"]["seat"]
        return {} if seat is None else self.state["players"][seat]

    def _notice(self) -> str | None:
        state = self.state
        if not self.is_connected:
            return t("Not connected. Trying again…")
        if state.get("stopped") and state["view"]["winner"] is None:
            is_time = state["stopped"] == "time"
            return t("Time is up") if is_time else t("The desk has ended this match.")
        if state["paused"]:
            return t("Paused until a player returns")
        if (
            self._clock is None
            or self._clock > now() + _CLOCK_SHOWS
            or not state["view"]["awaited"]
        ):
            return None
        return time_left(self._clock)

    def refresh_notice(self) -> None:
        if self.state.get("view") and self._notice() != self._told:
            self._publish([])

    def _publish(self, events: list[Json]) -> None:
        state = self.state
        if not state.get("view"):
            return
        self._told = self._notice()
        unready = [
            seat
            for seat, player in enumerate(state["players"])
            if "id" in player and not (player.get("ready") or player.get("covered"))
        ]
        has_ended = state["view"]["winner"] is not None or state.get("stopped")
        self.listener(
            {
                "view": state["view"],
                "events": events,
                "players": state["players"],
                "tally": state["tally"],
                "notice": self._told,
                "frozen": not self.is_connected,
                "waiting": self.me().get("ready") and unready,
                "is_last": bool(state.get("event") and has_ended),
            }
        )
