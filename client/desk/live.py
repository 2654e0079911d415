"""The desk's line to the server. The desk is the authority; the server only passes things on."""

from __future__ import annotations

from client.platform.chance import below
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import now, pause, toast
from engine.errors import RuleError
from engine.tournament.desk import find_match, hear_result, hear_retraction
from engine.tournament.event import is_pending
from engine.tournament.teams import sign_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from engine.types import Json


class Live:
    def __init__(self, current: Callable[[], Json], change: Callable[..., Awaitable[None]]) -> None:
        self._current, self._change = current, change
        self._published = 0
        self._is_busy = False
        self.state = "offline"
        self.scores: dict[str, list[int]] = {}

    def is_up_to_date(self) -> bool:
        return self.state == "live" and self._published == self._current()["edits"]

    async def exchange(self) -> None:
        if self._is_busy or self.state == "moved":
            return
        self._is_busy = True
        try:
            await self._publish()
            await self._open_tables()
            await self._collect()
            await self._publish()
            self.state = "live"
        except Problem as problem:
            self.state = "moved" if problem.code == "not_organiser" else "offline"
            self._published = 0
        finally:
            self._is_busy = False

    async def flush(self) -> None:
        """For a desk that has been closed, so that the room still sees its last change."""
        while self._is_busy:
            await pause(100)
        if self.state != "live":
            return
        self._is_busy = True
        try:
            await self._publish()
        except Problem:  # it goes up when the desk is next opened
            self.state = "offline"
        finally:
            self._is_busy = False

    async def _publish(self) -> None:
        desk = self._current()
        if desk.get("is_imported"):
            await self._take_desk(desk)
            desk = self._current()
        if desk["edits"] != self._published:
            message = {
                "code": desk["code"],
                "key": desk["key"],
                "event": desk["event"],
                "now": now(),
            }
            reply = await call("PUT", "events", message)
            self._published = desk["edits"]
            if not desk["code"]:
                await self._change(lambda stored: stored.update({"code": reply["code"]}))

    async def _take_desk(self, desk: Json) -> None:
        """An old export must not roll the night back, so the copy with more changes is kept."""
        try:
            reply = await call("POST", f"events/{desk['code']}/desk", {"key": desk["key"]})
        except Problem as problem:
            if problem.code != "no_such_code":
                raise
            reply = {"event": desk["event"]}
        is_behind = reply["event"].get("revision", 0) > desk["event"].get("revision", 0)
        await self._change(
            lambda stored: stored.update({"is_imported": False, **(reply if is_behind else {})})
        )
        if is_behind:
            toast(t("The server had a newer copy of this event, so the desk uses that."))

    async def _open_tables(self) -> None:
        desk = self._current()
        event = desk["event"]
        for match in event["rounds"][-1] if event.get("in_app") and event["rounds"] else ():
            if is_pending(match) and "online" not in match:
                names = [
                    (event["members"][match["teams"][seat % 2]] * 2)[seat // 2] for seat in range(4)
                ]
                reply = await call("POST", f"events/{desk['code']}/tables", {"names": names})

                def note(
                    stored: Json, token: str = match["token"], code: str = reply["code"]
                ) -> None:
                    (find_match(stored["event"], token) or {})["online"] = code

                await self._change(note)

    async def _collect(self) -> None:
        desk = self._current()
        inbox = await call("GET", f"events/{desk['code']}/desk")
        self.scores = {report["token"]: report["score"] for report in inbox["reports"]}
        heard = {m.get("token"): m.get("heard", []) for r in desk["event"]["rounds"] for m in r}
        arrivals = [each for each in inbox["sign_ins"] if each["id"] not in desk["event"]["signed"]]
        reports = [report for report in inbox["reports"] if report["token"] in heard]
        finals = [(report["token"], report["score"]) for report in reports if report["is_final"]]
        results = [
            (token, score)
            for token, score in finals
            if score not in heard[token] and score[0] != score[1]
        ]
        retractions = [
            (token, score)
            for token, score in [(report["token"], report.get("retracts")) for report in reports]
            if score in heard[token] and (token, score) not in finals
        ]

        def take_in(stored: Json) -> None:
            event = stored["event"]
            for arrival in [each for each in arrivals if each["id"] not in event["signed"]]:
                event["signed"].append(arrival["id"])
                try:
                    sign_in(event, arrival["name"], below)
                except RuleError:  # the event is full
                    pass
            for token, score in retractions:
                hear_retraction(event, find_match(event, token) or {}, score)
            for token, score in results:
                match = find_match(event, token)
                if match is not None:
                    hear_result(match, score)

        if arrivals or results or retractions:
            await self._change(take_in)
