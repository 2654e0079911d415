"""Turning an event into what a club keeps of it."""

from __future__ import annotations

from engine.clubs.roster import LONGEST_NAME
from engine.edits.edit import check_edit, stable_id
from engine.errors import RuleError
from engine.lists.names import name_key
from engine.tournament.about import SYSTEM_SETTINGS
from engine.tournament.event import all_matches, players_of, winner_of
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.people import spelling
from engine.tournament.standings import places
from engine.tournament.table import counted_results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.clubs.club import Club
    from engine.clubs.roster import Roster
    from engine.clubs.types import Changes, MemberId, Night, NightFormat, NightTeam
    from engine.tournament.types import Event, EventMatch


class _Lineups:
    """The sets of people who played for each team, numbered as a night's `teams` lists them."""

    def __init__(self, event: Event, member_for: Callable[[str], MemberId]) -> None:
        self.listed: list[NightTeam] = []
        self._event, self._member_for = event, member_for
        self._numbers: dict[str, int] = {}
        for team, names in enumerate(event["members"] if event["rounds"] else []):
            self._number(team, names)

    def _number(self, team: int, names: list[str]) -> int:
        key = "\n".join([f"team {team}", *sorted(names)])
        if key not in self._numbers:
            self._numbers[key] = len(self.listed)
            members = [self._member_for(name) for name in names]
            self.listed.append({"members": members, "wins": 0, "differential": 0})
        return self._numbers[key]

    def at(self, match: EventMatch, team: int) -> int:
        """The line-up that played a match for a team."""
        return self._number(team, players_of(self._event, match)[match["teams"].index(team)])


def names_that_count(event: Event) -> list[str]:
    """Everyone who is in a team or has played for one, once each."""
    earlier = [side for match in all_matches(event) for side in match.get("players", [])]
    return list(dict.fromkeys([name for side in event["members"] + earlier for name in side]))


def summarise(event: Event, member_for: Callable[[str], MemberId]) -> Night:
    """Works out what a club keeps of an event. `member_for` says whom a name stands for.

    Each match is credited to those who played it. Nobody has come until round 1 is paired.
    """
    lineups, played = _Lineups(event, member_for), []
    latest: dict[int, int] = {}
    for match in all_matches(event):
        teams, winner = match["teams"], winner_of(match)
        latest.update({team: lineups.at(match, team) for team in teams})
        # A bye or a forfeit says nothing of who plays better.
        if winner is not None and len(teams) == 2 and "forfeit" not in match:
            played.append([latest[winner], latest[teams[1 - teams.index(winner)]]])
    for match, side, has_won, margin in counted_results(event, Ledger(event)):
        lineup = lineups.listed[lineups.at(match, match["teams"][side])]
        lineup["wins"] += 1 if has_won else 0
        lineup["differential"] += margin
    top = [team for place, team in places(event) if place <= 2] if is_over(event) else []
    finalists = top[:1] if len(top) > 2 else top  # a shared second place has no one runner-up
    return {
        "notice": {
            "id": event.get("id", ""),
            "title": event["title"],
            "date": event.get("date", ""),
            "time": event.get("time", ""),
            "place": event.get("place", ""),
            "note": event.get("note", ""),
            "code": event.get("code") or "",
        },
        "format": _format(event),
        "revision": event["revision"],
        "teams": lineups.listed,
        "finalists": [latest.get(team, team) for team in finalists],
        "matches": played,
        "typed": {},
    }


def _format(event: Event) -> NightFormat:
    copied: NightFormat = {
        "rules": event["rules"],
        "options": event["options"],
        "rounds_planned": event["rounds_planned"],
        "prizes": event["prizes"],
        "capacity": event.get("capacity", 0),
    }
    if "minutes" in event:
        copied["minutes"] = event["minutes"]
    for name in [name for name in SYSTEM_SETTINGS if name in event]:
        copied[name] = event[name]  # type: ignore[literal-required]
    return copied


def _fitted(night: Night) -> Night:
    """The night, or each person's totals alone if its line-ups are too many for one edit."""
    try:
        check_edit({"id": "a", "clock": 0, "by": "", "key": "", "value": night, "replaces": []})
    except RuleError:
        totals: dict[MemberId, NightTeam] = {}
        for lineup in night["teams"]:
            for member in lineup["members"]:
                own = totals.setdefault(member, {"members": [member], "wins": 0, "differential": 0})
                own["wins"] += lineup["wins"]
                own["differential"] += lineup["differential"]
        top: list[NightTeam] = [
            {"members": night["teams"][index]["members"], "wins": 0, "differential": 0}
            for index in night["finalists"]
        ]
        teams, finalists = [*top, *totals.values()], list(range(len(top)))
        return {**night, "teams": teams, "finalists": finalists, "matches": [], "typed": {}}
    return night


def picked_members(event: Event) -> dict[str, MemberId]:
    """The players who were ticked as regulars, or came from a member's phone, by their names."""
    return {each["name"]: each["member"] for each in event["people"] if "member" in each}


class _NameFinder:
    """Finds the member that each of a night's players is, and makes members of new faces."""

    def __init__(self, roster: Roster, event: Event, typed_before: dict[str, MemberId]) -> None:
        self._roster = roster
        self._night_id = event.get("id", "")
        self._picked = picked_members(event)
        self._taken = [roster.person(member) for member in self._picked.values()]
        self._keys = [name_key(n) for n in names_that_count(event) if n not in self._picked]
        self._typed_before = typed_before
        self.typed: dict[str, MemberId] = {}
        self.newcomers: Changes = {}

    def member_for(self, name: str) -> MemberId:
        if self._picked.get(name) in self._roster.names:
            return self._picked[name]
        # Two officials who are offline make the same member of the same new face.
        tag = "m" + stable_id([self._night_id, spelling(name)])[:10]
        if tag not in self.typed:
            member = self._typed_before.get(tag) or (tag in self._roster.names and tag)
            member = self.typed[tag] = member or self._known_as(name) or tag
            if member not in self._roster.names:
                self.newcomers["name/" + member] = name[:LONGEST_NAME]
        return self.typed[tag]

    def _known_as(self, name: str) -> MemberId | None:
        """The one member so named. Among namesakes, in the club or tonight, spelling decides."""
        roster = self._roster
        known = [each for each in roster.called(name) if each not in self._taken]
        if len(known) > 1 or self._keys.count(name_key(name)) > 1:
            known = [each for each in known if spelling(roster.names[each]) == spelling(name)]
        return known[0] if len(known) == 1 else None


def record_night(club: Club, event: Event) -> Changes:
    """What to write in a club's log for an event: nothing, if the club has it already."""
    night_id = event.get("id", "")
    before = club.night(night_id)
    finder = _NameFinder(club.roster, event, before["typed"] if before else {})
    night = summarise(event, finder.member_for)
    night["typed"] = finder.typed
    night = _fitted(night)
    if before and {**before, "revision": 0} == {**night, "revision": 0}:
        return {}
    return {**finder.newcomers, "night/" + night_id: night}
