"""A club's page that also needs its results and ratings, which load after it is first drawn."""

from __future__ import annotations

from browser import window

from client.clubs.page import ClubPage
from client.clubs.storage import ask_server, last_answer, log_name
from client.platform.language import t, tn
from client.platform.page import after_paint
from client.platform.storage.logs import open_log
from client.platform.sync.schedule import sync_now
from engine.clubs.rivalry import RESULT_KEYS, matches_that_count

TYPE_CHECKING = False
if TYPE_CHECKING:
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


class ResultsPage(ClubPage):
    def open(self) -> None:
        self.results: OpenLog | None = None
        self.ratings: list[Rating] = []
        self.are_ratings_stale = False
        self._matches: list[Counted] = []
        self._edits_read = 0
        ClubPage.open(self)

    def matches(self) -> list[Counted]:
        edits = len(self.log) + len(self.results) if self.results else 0
        if self.results and edits != self._edits_read:
            self._matches, self._edits_read = matches_that_count(self.club, self.results), edits
        return self._matches

    async def load_more(self) -> None:
        kept = await last_answer(self.club_id, "ratings")
        self.ratings = kept["ratings"] if kept else []
        self.refresh()
        await after_paint()
        self.results = await open_log(log_name(self.club_id), prefixes=list(RESULT_KEYS))
        if self.results is not None:
            self.follow(self.results)
        self.refresh()
        await self.update_ratings()

    async def update_ratings(self) -> None:
        if window.knockSite.relay:
            await sync_now()
            answer = await ask_server(self.club_id, "ratings")
            self.are_ratings_stale = answer is None
            self.ratings = answer["ratings"] if answer else self.ratings
            self.refresh()
