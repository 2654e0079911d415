"""A club's results and ratings, which a page loads after it is first drawn."""

from __future__ import annotations

from browser import window

from client.clubs.storage import keep_answer, last_answer, log_name
from client.platform.dates import time_zone
from client.platform.language import t, tn
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import after_paint, spawn
from client.platform.storage.logs import open_log
from client.platform.sync.schedule import sync_now
from engine.clubs.rivalry import RESULT_KEYS, matches_that_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.clubs.view import ClubView
    from client.platform.storage.logs import OpenLog
    from engine.clubs.types import Counted, Rating

_TOO_FEW = 10


def is_too_early(rating: Rating) -> bool:
    return rating["matches"] < _TOO_FEW


def certainty(rating: Rating) -> str:
    matches = tn("{n} match", "{n} matches", rating["matches"])
    if is_too_early(rating):
        return t("{matches}: too early to say", matches=matches)
    return t("{matches}: give or take {n}", matches=matches, n=rating["margin"])


class Results:
    def __init__(self, view: ClubView, with_history: bool = False) -> None:
        self.log: OpenLog | None = None
        """Those of tables and pads, once they have been read."""
        self.ratings: list[Rating] = []
        self.are_ratings_stale = False
        self._view = view
        self._matches: list[Counted] = []
        self._read: list[object] = []
        self._question = "ratings" if with_history else "standings"

    def matches(self) -> list[Counted]:
        """Those of tables, pads and the latest nights."""
        read: list[object] = [self._view.club, len(self.log or ())]
        if self.log and read != self._read:
            self._matches, self._read = matches_that_count(self._view.club, self.log), read
        return self._matches

    async def recall(self) -> None:
        """Reads the ratings as the server last gave them."""
        if not self.ratings:
            kept = await last_answer(self._view.club_id, self._question)
            kept = kept or await last_answer(self._view.club_id, "ratings")
            self.ratings = kept["ratings"] if kept else []

    async def load(self) -> None:
        view = self._view
        await after_paint()
        self.log = await open_log(log_name(view.club_id), prefixes=list(RESULT_KEYS))
        if self.log is not None:
            view.follow(self.log, self._club_changed)
            view.refresh()
        view.screen.listen(window, "online", lambda _: spawn(self._update_ratings()))
        await sync_now()
        await self._update_ratings()

    def _club_changed(self) -> None:
        """Hears of any edit to the club, and of one of this phone's reaching the server."""
        self._view.refresh()
        spawn(self._update_ratings())

    async def _update_ratings(self) -> None:
        """Asks the server, and once more if the club changes meanwhile."""
        if window.knockSite.relay:
            await self._view.screen.keep_reading(self._ask_and_show)

    async def _ask_and_show(self) -> None:
        await self._ask()
        self._view.refresh()

    async def _ask(self) -> None:
        club_id, zone = self._view.club_id, window.encodeURIComponent(time_zone())
        try:
            answer = await call("GET", f"clubs/{club_id}/ratings?zone={zone}")
        except Problem:
            self.are_ratings_stale = True
            return
        self.ratings, self.are_ratings_stale = answer["ratings"], False
        await keep_answer(club_id, "ratings", answer)
        brief = [{**rating, "history": []} for rating in self.ratings]
        await keep_answer(club_id, "standings", {"ratings": brief})
