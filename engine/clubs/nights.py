"""Turning an event into what a club keeps of it."""

from __future__ import annotations

from engine.clubs.roster import LONGEST_NAME, plain_name
from engine.edits.edit import stable_id
from engine.tournament.event import winner_of
from engine.tournament.standings import champion, placings, standings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.clubs.club import Club
    from engine.clubs.types import Changes, MemberId, Night, NightFormat, NightTeam
    from engine.tournament.types import Event


def summarise(event: Event, member_for: Callable[[str], MemberId]) -> Night:
    """`member_for` says whom a player's name stands for. Nobody has played before round 1."""
    teams: list[NightTeam] = []
    if event["rounds"]:
        for row in sorted(standings(event), key=lambda row: row["team"]):
            members = [member_for(name) for name in event["members"][row["team"]]]
            teams.append(
                {"members": members, "wins": row["wins"], "differential": row["differential"]}
            )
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
        "teams": teams,
        "finalists": placings(event)[:2] if teams and champion(event) is not None else [],
        "matches": _played_out(event),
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
    return copied


def _played_out(event: Event) -> list[list[int]]:
    """A bye or a forfeit says nothing of who plays better."""
    pairs = []
    for matches in event["rounds"]:
        for match in matches:
            winner, teams = winner_of(match), match["teams"]
            if winner is not None and len(teams) == 2 and "forfeit" not in match:
                pairs.append([winner, teams[1 - teams.index(winner)]])
    return pairs


def picked_members(event: Event) -> dict[str, MemberId]:
    """The players who were ticked as regulars, or came from a member's phone, by their names."""
    return {each["name"]: each["member"] for each in event["people"] if "member" in each}


class _NameFinder:
    """Finds the member that each of a night's players is, and makes members of new faces."""

    def __init__(self, club: Club, event: Event, typed_before: dict[str, MemberId]) -> None:
        self._roster = club.roster
        self._night_id = event.get("id", "")
        self._picked = picked_members(event)
        self._taken = [club.roster.person(member) for member in self._picked.values()]
        self._typed_before = typed_before
        self.typed: dict[str, MemberId] = {}
        self.newcomers: Changes = {}

    def member_for(self, name: str) -> MemberId:
        if self._picked.get(name) in self._roster.names:
            return self._picked[name]
        # Two officials who are offline make the same member of the same new face.
        tag = "m" + stable_id([self._night_id, plain_name(name)])[:10]
        if tag not in self.typed:
            known = [each for each in self._roster.called(name) if each not in self._taken]
            member = self._typed_before.get(tag) or (known[0] if len(known) == 1 else tag)
            if member not in self._roster.names:
                self.newcomers["name/" + member] = name[:LONGEST_NAME]
            self.typed[tag] = member
        return self.typed[tag]


def record_night(club: Club, event: Event) -> Changes:
    """Nothing, if the club has this already, or has heard from a desk that knew more."""
    night_id = event.get("id", "")
    before = club.night(night_id)
    if before and before["revision"] > event["revision"]:
        return {}
    finder = _NameFinder(club, event, before["typed"] if before else {})
    night = summarise(event, finder.member_for)
    night["typed"] = finder.typed
    if before and {**before, "revision": 0} == {**night, "revision": 0}:
        return {}
    return {**finder.newcomers, "night/" + night_id: night}
