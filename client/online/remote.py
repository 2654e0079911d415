"""A table on the relay, as a source for the table screen."""

from __future__ import annotations

from client.online.fairness import new_share, note_accepted
from client.online.join_request import quick_request, return_request
from client.online.pace import cover_in_words
from client.platform.chance import random_id
from client.platform.language import t
from client.platform.net.connection import Connection
from client.platform.net.event_clock import time_left
from client.platform.net.problems import Problem, explain
from client.platform.page import announce, now, spawn, toast
from client.table.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from client.online.join_request import JoinRequest
    from engine.online.types import ChatLine, Sitter, State, TableEvent
    from engine.play.types import View
    from engine.types import Json

_CLOCK_SHOWS = 5 * 60_000
_RECONNECTS_WITHIN = 3000


def my_player(state: State) -> Sitter | None:
    seat = state["you"]["seat"]
    return None if seat is None else state["players"][seat]


class RemoteTable(Source):
    """Joins a table by sending `request`, and calls `changed` before each frame."""

    def __init__(self, secret: str, request: JoinRequest, changed: Callable[[], None]) -> None:
        Source.__init__(self)
        self.state: State | None = None
        self.chat: list[ChatLine] = []
        self.is_connected = False
        self.refusal: Json | None = None
        self.deadline: int | None = None
        self.promised: dict[str, str] = {}
        self.missed_hand: View | None = None
        self.connection = Connection(secret, self, "state", _RECONNECTS_WITHIN)
        self._request, self._changed = request, changed
        self._version = -1
        self._is_acting = False
        self.clock: int | None = None
        self._told: str | None = None
        self._sharing = ""
        self._early: State | None = None

    def start(self) -> None:
        self._publish([])

    def act(self, action: str) -> None:
        self._act({"action": action})

    def slam(self, action: str) -> None:
        self._act({"action": action, "slam": True})

    def next_hand(self) -> None:
        if self.missed_hand is None:
            spawn(self.send("ready", self._position()))
        else:
            self.missed_hand = None
            spawn(self._ask_quietly("seen", {}))
            self._publish([])

    def play_again(self) -> None:
        self.next_hand()

    def _position(self) -> dict[str, object]:
        assert self.state
        return {"match": self.state["match"], "position": self.state["position"]}

    def _act(self, message: dict[str, object]) -> None:
        async def carry_out() -> None:
            await self.send("act", {**self._position(), "id": random_id()[:12], **message})
            self._is_acting = False

        if not self._is_acting:
            self._is_acting = True
            spawn(carry_out())

    async def send(self, name: str, message: Mapping[str, object]) -> Json | None:
        """Sends a message. Returns its answer, or None once the player has been told why not."""
        try:
            return await self.connection.ask(name, message)
        except Problem as problem:
            if "state" in problem.reply:
                self._adopt(problem.reply["state"])
            toast(explain(problem.reply))
            return None

    async def _ask_quietly(self, name: str, message: Mapping[str, object]) -> Json | None:
        """Sends a message that will be sent again soon, so a failure goes unsaid."""
        try:
            return await self.connection.ask(name, message)
        except Problem:
            return None

    async def regroup(self) -> None:
        """Moves to an older lobby for this game, if there is one."""
        await self._ask_quietly("regroup", {})

    async def check(self) -> None:
        """Finds out whether a state has been missed, or the socket has died unnoticed."""
        if not self.is_connected:
            return
        try:
            reply = await self.connection.ask("check", {"version": self._version})
        except Problem as problem:
            if problem.code == "not_joined":
                await self._enter()
            return
        if "state" in reply:
            self._adopt(reply["state"])

    def look_again(self) -> None:
        """Tries a missing table again: a sync may have given it back to a restored server."""
        if self.refusal and self.refusal["error"] == "no_such_table":
            spawn(self._enter())

    def rest(self) -> None:
        """Closes the socket, since the relay sends notices only to those who are away."""
        self.connection.close()
        self.disconnected()

    def connected(self) -> None:
        if self.state:  # the server may have been restored, and need this phone's copy
            announce("played")
        spawn(self._enter())

    def disconnected(self) -> None:
        self.is_connected = False
        self._changed()
        self._publish([])

    def turned_away(self, problem: Problem) -> None:
        self.refusal = problem.reply
        self._changed()

    def heard(self, state: State) -> None:
        if self.is_connected:
            self._adopt(state)
        else:
            self._early = state

    async def _enter(self) -> None:
        self._early, before = None, self.state
        try:
            state: State = (await self.connection.ask(*self._request))["state"]
        except Problem as problem:
            if problem.code in ("storage", "closing"):
                self.connection.restart()
            elif problem.code != "offline":
                self.turned_away(problem)
            return
        self.is_connected, self.refusal, self._version = True, None, -1
        self._adopt(state)
        if self._early:  # it overtook the answer
            self._adopt(self._early)
        is_unseated = my_player(state) is None and not self._request[1]["watch"]
        if is_unseated and state["quick"] and state["view"] is None:
            # A quick lobby gives up the seat of a socket that closes.
            showed_name = bool(before and before["you"].get("shows_name"))
            await self._ask_quietly(*quick_request(state["rules"], showed_name))
            await self.check()

    def _adopt(self, state: State) -> None:
        before = self.state if self.state and self.state["code"] == state["code"] else None
        if before and state["version"] <= self._version:
            return
        self._request = return_request(state["code"], self._request[1].get("watch", False))
        if before:
            self._carry_over(before, state)
        self.state, self._version = state, state["version"]
        self.deadline, self.clock = _moment(state["deadline"]), _moment(state.get("clock"))
        heard = [event for event in state["events"] if event["code"] == "chat"]
        self.chat = state.get("chat", self.chat + heard)
        self.missed_hand = state.get("last_hand", self.missed_hand)
        if state["you"]["seat"] is not None and not state["you"]["shared"]:
            spawn(self._add_share(state["commitment"]))
        self._changed()
        self._publish(state["events"])

    def _carry_over(self, before: State, state: State) -> None:
        is_next = state["version"] == self._version + 1
        if is_next and state["shuffle"] and "dealt" in [each["code"] for each in state["events"]]:
            self.promised = {state["shuffle"]["commitment"]: before["commitment"]}
        if "rules" not in state:  # these are left out during a hand
            state["rules"], state["options"] = before["rules"], before["options"]
            state["bots"], state["quick"] = before["bots"], before["quick"]
            state["reserved"] = before["reserved"]
        if "asked" in before["you"] and "asked" not in state["you"] and not my_player(state):
            toast(t("The desk has not given you that seat."))
        if state["cover"] != before["cover"] and state["view"]:
            toast(cover_in_words(state))
        if state.get("slow") and state["position"] != before["position"]:
            announce("played")  # to fetch this move's receipt before the app is closed
        self._is_acting = self._is_acting and state["position"] == before["position"]

    async def _add_share(self, commitment: str) -> None:
        if self._sharing != commitment:
            self._sharing, share = commitment, new_share(commitment)
            reply = await self._ask_quietly("share", {"commitment": commitment, "share": share})
            if reply and reply["share"] == share:
                note_accepted(commitment)
            self._sharing = ""

    def _notice(self, state: State, view: View) -> str | None:
        if not self.is_connected:
            return t("Not connected. Trying again…")
        if state.get("stopped") and view["winner"] is None:
            is_time = state["stopped"] == "time"
            return t("Time is up") if is_time else t("The desk has ended this match.")
        if state["paused"]:
            return t("Paused until a player returns")
        if state["you"].get("ran_out") and view["phase"] == "play":
            return t("Your time ran out, so a bot played for you.")
        if self.clock is None or self.clock > now() + _CLOCK_SHOWS or not view["awaited"]:
            return None
        return time_left(self.clock)

    def refresh_notice(self) -> None:
        state = self.state
        if state and state["view"] and self._notice(state, state["view"]) != self._told:
            self._publish([])

    def _publish(self, events: list[TableEvent]) -> None:
        state = self.state
        if not state or not state["view"]:
            return
        view, me = state["view"], my_player(state)
        players = [player for player in state["players"] if player]
        if state.get("slow"):  # where being away is the usual thing
            players = [{**player, "away": bool(player.get("gone"))} for player in players]
        self._told = self._notice(state, view)
        if self.missed_hand is not None:
            self.listener({"view": self.missed_hand, "events": [], "players": players})
            return
        has_ended = view["winner"] is not None or bool(state.get("stopped"))
        self.listener(
            {
                "view": view,
                "events": [event for event in events if "from" not in event],
                "players": players,
                "tally": state["tally"],
                "notice": self._told,
                "frozen": not self.is_connected,
                "waiting": unready_seats(state) if me and me.get("ready") else None,
                "is_last": "event" in state and has_ended,
                "talk_id": state["match"] or "",
                "conceded_by": state.get("conceded_by"),
                "match_id": state["match"] if me and view["winner"] is not None else None,
            }
        )


def unready_seats(state: State) -> list[int]:
    return [
        seat
        for seat, player in enumerate(state["players"])
        if player and "id" in player and not (player.get("ready") or player.get("covered"))
    ]


def _moment(milliseconds_left: int | None) -> int | None:
    return None if milliseconds_left is None else now() + milliseconds_left
