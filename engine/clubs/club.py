"""A club, read from its log."""

from __future__ import annotations

from engine.clubs.roster import ROSTER_KEYS, Roster
from engine.clubs.season import USUAL_SCALE, season_table
from engine.edits.edit import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import (
        Dated,
        Front,
        LastNight,
        MemberId,
        Night,
        NightNotice,
        Past,
        Rivals,
        Scale,
        Season,
        SeasonRow,
    )
    from engine.edits.log import Log

STANDING_KEYS = ("club/", "dropped/", "season/", *ROSTER_KEYS)
"""The keys that do not grow with play."""
LATEST_NIGHTS = 3
"""How many of the nights played are never put into the past."""
_LEADERS = 5
_NIGHTS_COMING = 3


class Club:
    """A club's roster, nights and seasons. `engine.clubs.values` checked each value on entry."""

    def __init__(self, log: Log, roster: Roster | None = None) -> None:
        self.log = log
        self.roster = roster or Roster(log)
        self.name = str(log.value("club/name", ""))
        self.code = str(log.value("club/code", ""))
        self.is_public = log.value("club/public") is True
        self.is_place_public = log.value("club/public_place") is True
        self.scale: Scale = log.value("club/scale", USUAL_SCALE)  # type: ignore[assignment]
        self.seasons: list[Season] = []
        while (closed := log.value(f"season/{len(self.seasons) + 1}")) is not None:
            self.seasons.append(closed)  # type: ignore[arg-type]
        self.closed = {night_id for each in self.seasons for night_id in each["nights"]}
        """The nights of the closed seasons."""
        kept = [key[6:] for key in log.keys("night/") if not log.value("dropped/" + key[6:])]
        self.nights = [night for _, night in dated_nights(log, kept)]
        """Oldest first."""
        self.past: Past | None = None
        """What the earlier nights add up to, where `nights` has only the latest."""
        self.rivals: Rivals | None = None
        """Each person's record in those nights, where a page has asked for it."""

    def night(self, night_id: str) -> Night | None:
        return night_in(self.log, night_id)

    def played(self) -> list[Night]:
        return [night for night in self.nights if night["teams"]]

    def coming(self, today: str) -> list[Night]:
        """The nights to come, with tonight's until it has a champion."""
        return [n for n in self.nights if n["notice"]["date"] >= today and not n["finalists"]]

    def public_notice(self, night: Night) -> NightNotice:
        """What a stranger may know of a night: its title, when it is, and where if so chosen."""
        notice = night["notice"]
        return {
            "id": "",
            "title": notice["title"],
            "date": notice["date"],
            "time": notice["time"],
            "place": notice["place"] if self.is_place_public else "",
            "note": "",
            "code": "",
        }

    def open_season(self) -> int:
        return len(self.seasons) + 1

    def nights_of(self, season: int) -> list[Night]:
        if season < self.open_season():
            listed = self.seasons[season - 1]["nights"]
            return [night for night in self.played() if night["notice"]["id"] in listed]
        return [night for night in self.played() if night["notice"]["id"] not in self.closed]

    def open_nights(self) -> list[str]:
        """The ids of all the nights that have been played in the open season."""
        latest = [night["notice"]["id"] for night in self.nights_of(self.open_season())]
        return (self.past["in_season"] if self.past else []) + latest

    def unfinished(self) -> list[Night]:
        """Those of the open season's latest nights that have begun and have no champion."""
        latest = self.nights_of(self.open_season())[-LATEST_NIGHTS:]
        return [night for night in latest if not night["finalists"]]

    def scale_of(self, season: int) -> Scale:
        return self.seasons[season - 1]["scale"] if season < self.open_season() else self.scale

    def table(self, season: int) -> list[SeasonRow]:
        """A season's table. A closed season's needs all of its nights, which a past lacks."""
        nights, roster = self.nights_of(season), self.roster
        earlier = self.past["totals"] if self.past and season == self.open_season() else None
        return season_table(nights, self.scale_of(season), roster.person, roster.name, earlier)

    def finalist_names(self, night: Night) -> list[list[str]]:
        teams = [night["teams"][index] for index in night["finalists"]]
        return [[self.roster.name(member) for member in team["members"]] for team in teams]

    def regulars(self) -> list[MemberId]:
        """Everyone in the club, once each, and those who have come most often first."""
        came = dict(self.past["came"]) if self.past else {}
        for night in self.nights:
            played = [member for team in night["teams"] for member in team["members"]]
            for person in set(map(self.roster.person, played)):
                came[person] = came.get(person, 0) + 1
        claimants = dict(self.roster.claims())
        people = [person for person in self.roster.present() if person not in claimants]
        return sorted(people, key=lambda person: -came.get(person, 0))

    def recent_partners(self) -> list[list[MemberId]]:
        """The pairs who played together on the last few nights, latest first."""
        pairs = []
        for night in self.played()[::-1][:LATEST_NIGHTS]:
            for team in night["teams"]:
                people = [self.roster.person(member) for member in team["members"]]
                pairs += [[one, other] for at, one in enumerate(people) for other in people[:at]]
        return pairs

    def clashes(self) -> list[str]:
        """The keys that two people set differently, for an organiser to settle."""
        kinds = ("club/name", "club/scale", "name/")
        return [key for kind in kinds for key in self.log.clashes(kind)]

    def front(self, author: str, today: str) -> Front:
        """The first page, for the device that signs its edits as `author`."""
        roster, member = self.roster, self.roster.phones.get(author)
        me = roster.person(member) if member else ""
        table, claimed = self.table(self.open_season()), roster.plays_as(me)
        return {
            "name": self.name,
            "me": me,
            "my_name": roster.name(me),
            "claimed": {"id": claimed, "name": roster.name(claimed)} if claimed != me else None,
            "declined": roster.name(roster.declined(me) or ""),
            "footing": roster.footing(member) if member else None,
            "member_count": len(roster.present()),
            "night_count": len(self.played()) + (len(self.past["played"]) if self.past else 0),
            "coming": [night["notice"] for night in self.coming(today)[:_NIGHTS_COMING]],
            "last": self._last_night(),
            "season": self.open_season(),
            "leaders": table[:_LEADERS] + [row for row in table[_LEADERS:] if row["member"] == me],
            "claims": len(roster.claims()),
            "clashes": len(self.clashes()),
        }

    def _last_night(self) -> LastNight | None:
        played = self.played()
        if not played:
            return None
        finalists = self.finalist_names(played[-1])
        return {"notice": played[-1]["notice"], "champions": finalists[0] if finalists else []}


def night_in(log: Log, night_id: str) -> Night | None:
    """A night by its id. Of two written at once, the one that saw more of the desk counts."""
    standing = log.standing("night/" + night_id)
    versions: list[Night] = [e["value"] for e in standing if e["value"]]  # type: ignore[misc]
    return max(versions, key=lambda night: night["revision"]) if versions else None


def dated_nights(log: Log, ids: list[str]) -> list[Dated]:
    """Some nights, oldest first. Those at one time are in the order in which they were planned."""
    dated = []
    for night_id in ids:
        if night := night_in(log, night_id):
            notice, first = night["notice"], log.history("night/" + night_id)[0]
            dated.append((f"{notice['date']} {notice['time']} {place(first)}", night))
    return sorted(dated, key=lambda pair: pair[0])
