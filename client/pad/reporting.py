"""A tournament table's line to the desk: its score goes up, and its clock comes down."""

from __future__ import annotations

from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.net.timekeeping import time_left
from client.platform.page import now
from client.ui.markup import h
from engine.tournament.event import event_score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.pad.tally import Tally
    from engine.types import Json


def _report_of(tally: Tally) -> Json:
    score = event_score(tally.rules.id, {**tally.progress.summary, "score": tally.score})
    return {"score": score, "is_final": tally.winner is not None or bool(tally.head.get("called"))}


class Reporter:
    def __init__(self, path: str) -> None:
        """`path` is the table's, under `events/`."""
        self._path = path
        self._sent: Json | None = None
        self._ends: int | None = None
        self._at_the_desk: list[int] | None = None
        self._is_gone = self._is_busy = False

    async def exchange(self, tally: Tally) -> None:
        """One at a time, so that an older score cannot overtake a newer. Call it often."""
        if self._is_busy:
            return
        self._is_busy, report = True, _report_of(tally)
        try:
            if report != self._sent:
                await call("PUT", "events/" + self._path, report)
                self._sent = report
            table = await call("GET", "events/" + self._path)
        except Problem as problem:
            if problem.code == "no_such_code":
                self._is_gone, self._sent = True, None
        else:
            self._is_gone, self._at_the_desk = False, table["score"]
            self._ends = None if table["clock"] is None else now() + table["clock"]
        self._is_busy = False

    def headline(self, tally: Tally) -> Any:
        """What the table must not miss."""
        if self._is_gone:
            words = t("The desk has changed this pairing. Scan your table's new code.")
            return h("p.problem", words, role="alert")
        if self._ends is None or _report_of(tally)["is_final"]:
            return None
        kind = "p.clock.centred.late" if self._ends <= now() else "p.clock.centred"
        return h(kind, time_left(self._ends), role="status")

    def footing(self, tally: Tally) -> list[Any]:
        report = _report_of(tally)
        score, room = report["score"], "e/" + self._path.split("/")[0]
        if not report["is_final"]:
            words = t("Time is up: send the score to the desk")
            status = h("button", words, do="ask_to_call_time", disabled=score[0] == score[1])
        else:
            words = t("Not connected. Trying again…")
            if score == self._at_the_desk:
                words = t("The desk has the result.")
            elif report == self._sent:
                words = t("Sent to the desk.")
            status = h("p.centred", words, role="status")
        return [not self._is_gone and status, h("button.quiet", t("Back to the event"), go=room)]
