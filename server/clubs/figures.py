"""What takes long to work out for a large club, kept until the club's log changes."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from gevent.lock import Semaphore

from engine.clubs.club import STANDING_KEYS, Club
from engine.clubs.rivalry import matches_that_count
from engine.clubs.types import ClosedSeason, Counted, PublicPage, Rating
from engine.edits.log import Log
from server.clubs.club_index import club_log
from server.clubs.ratings import Ratings
from server.refusal import Refusal
from server.store.connection import Database
from server.store.database import Store
from server.sync import logs
from server.sync.exchange import PAGE_BYTES, PAGE_EDITS

_CLUBS_KEPT = 32
_LATEST_ZONE = timedelta(hours=12)


@dataclass
class _Kept:
    lock: Semaphore = field(default_factory=Semaphore)
    rater: Ratings = field(default_factory=Ratings)
    ratings: tuple[tuple[int, str], list[Rating]] | None = None
    page: tuple[tuple[int, str], PublicPage] | None = None


class Figures:
    def __init__(self) -> None:
        self._clubs: OrderedDict[str, _Kept] = OrderedDict()

    def _kept(self, club: str) -> _Kept:
        kept = self._clubs[club] = self._clubs.pop(club, _Kept())
        if len(self._clubs) > _CLUBS_KEPT:
            self._clubs.popitem(last=False)
        return kept

    def ratings(self, store: Store, club: str, zone: str) -> list[Rating]:
        """The members' ratings, with their history by the days of a time zone."""
        log, kept = club_log(store.reader, club), self._kept(club)
        with kept.lock:
            stamp = (logs.version(store.reader, log), zone)
            if kept.ratings is None or kept.ratings[0][0] != stamp[0]:
                kept.rater.follow(store.read_aside(lambda db: _matches(db, log)))
            if kept.ratings is None or kept.ratings[0] != stamp:
                kept.ratings = (stamp, kept.rater.best_first(ZoneInfo(zone)))
            return kept.ratings[1]

    def public_page(self, store: Store, club: str) -> PublicPage:
        """What a club shows to anyone. A private club answers as one that does not exist."""
        log = club_log(store.reader, club)
        if logs.read_log(store.reader, log, ["club/public"]).value("club/public") is not True:
            raise Refusal("not_found")
        today, kept = (datetime.now(UTC) - _LATEST_ZONE).date().isoformat(), self._kept(club)
        with kept.lock:
            stamp = (logs.version(store.reader, log), today)
            if kept.page is None or kept.page[0] != stamp:
                kept.page = (stamp, store.read_aside(lambda db: _page(db, log, today)))
            return kept.page[1]


def _matches(db: Database, log: int) -> list[Counted]:
    """The matches that count. They are read in pages, so as not to hold up the tables."""
    whole, seq, more = Log(), 0, True
    while more:
        edits, seq, more = logs.edits_after(db, log, seq, PAGE_EDITS, PAGE_BYTES)
        whole.add(edits)
    return matches_that_count(Club(whole), whole)


def _page(db: Database, log: int, today: str) -> PublicPage:
    club = Club(logs.read_log(db, log, ["night/", *STANDING_KEYS]))
    coming, season = club.coming(today), club.open_season()
    if club.seasons and not club.nights_of(season):
        season -= 1
    return {
        "name": club.name,
        "next": club.public_notice(coming[0]) if coming else None,
        "season": season,
        "table": [{**row, "member": ""} for row in club.table(season)],
        "closed": _last_closed(club) if club.seasons else None,
    }


def _last_closed(club: Club) -> ClosedSeason:
    season = club.seasons[-1]
    champions = [club.roster.name(member) for member in season["champions"]]
    return {"number": len(club.seasons), "name": season["name"], "champions": champions}
