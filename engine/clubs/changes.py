"""What people do to a club. Each function gives the new values for its log."""

from __future__ import annotations

from engine.clubs.roster import MOST_MEMBERS
from engine.codes import new_code
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.club import Club
    from engine.clubs.roster import Roster
    from engine.clubs.types import Changes, MemberId, Season
    from engine.types import Below

INVITE_LENGTH = 8


def new_member_id(below: Below) -> MemberId:
    return "m" + new_code(below, 9)


def found(name: str, founder: str, author: str, below: Below) -> Changes:
    member = new_member_id(below)
    return {
        "club/name": name,
        "name/" + member: founder,
        "role/" + member: "organiser",
        "phone/" + author: member,
        **renew_invite(below),
    }


def renew_invite(below: Below) -> Changes:
    return {"club/code": new_code(below, INVITE_LENGTH)}


def add_member(roster: Roster, member: MemberId, name: str) -> Changes:
    if len(roster.present()) >= MOST_MEMBERS:
        raise RuleError("club_full", limit=MOST_MEMBERS)
    return {"name/" + member: name}


def merge(roster: Roster, member: MemberId, into: MemberId) -> Changes:
    """Makes two members one person, under the name of `into`.

    If that approves a claim, anyone else who claims the same regular is declined.
    """
    person, kept = roster.person(member), roster.person(into)
    if person == kept:
        return {}
    changes: Changes = {"same/" + person: kept}
    claimants = roster.claimants(kept)
    for each in claimants if member in claimants else ():
        changes.update({"claim/" + each: None} if each == member else decline(roster, each))
    return changes


def decline(roster: Roster, member: MemberId) -> Changes:
    """Turns down a newcomer's claim to be a regular, and leaves them word of it."""
    regular = dict(roster.claims()).get(member)
    return {"claim/" + member: None, "declined/" + member: regular} if regular else {}


def unmerge(member: MemberId) -> Changes:
    return {"same/" + member: None}


def appoint(roster: Roster, member: MemberId, is_organiser: bool) -> Changes:
    if not is_organiser:
        return {"role/" + each: None for each in roster.members_of(member)}
    # One who only stepped in for want of an organiser would otherwise step down by this.
    acting = [each for each in roster.present() if roster.footing(each) == "organiser"]
    return {"role/" + each: "organiser" for each in [*acting, roster.person(member)]}


def remove(roster: Roster, member: MemberId) -> Changes:
    return {"gone/" + each: "removed" for each in roster.members_of(member)}


def readmit(roster: Roster, member: MemberId) -> Changes:
    """Takes someone back into the club, as an ordinary member whatever they were."""
    back: Changes = {"gone/" + each: None for each in roster.members_of(member)}
    return {**appoint(roster, member, False), **back}


def take_name_off(roster: Roster, member: MemberId) -> Changes:
    return {"name/" + each: "" for each in roster.members_of(member)}


def leave(roster: Roster, member: MemberId, takes_name: bool) -> Changes:
    left: Changes = {"gone/" + each: "left" for each in roster.members_of(member)}
    return {**take_name_off(roster, member), **left} if takes_name else left


def close_season(club: Club, name: str) -> Changes:
    """Closes the season, fixing its champions and scale. Its table still follows corrections."""
    number = club.open_season()
    table = club.table(number)
    if not table:
        raise RuleError("empty_season")
    season: Season = {
        "name": name,
        "nights": club.open_nights(),
        "champions": [row["member"] for row in table if row["place"] == 1],
        "scale": club.scale,
    }
    return {f"season/{number}": season}


def reopen_season(club: Club) -> Changes:
    return {f"season/{len(club.seasons)}": None} if club.seasons else {}
