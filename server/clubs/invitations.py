"""Coming into a club by its link or code."""

from engine.clubs import changes
from engine.clubs.types import Changes, Invitation, MemberId
from server.access.accounts import account_of, author_of, linked_devices
from server.clubs import club_index
from server.clubs.club_index import club_log, read_roster
from server.clubs.seals import ticket_for
from server.codes import digest
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database
from server.sync import logs


def _club_with(db: Database, code: str) -> str:
    grant = grants.find(db, "invitation", code)
    if grant is None:
        raise Refusal("no_such_code")
    return club_index.club_of(db, grant.log)


def invitation(db: Database, code: str, device: str) -> Invitation:
    club = _club_with(db, code)
    mine = club_index.membership(db, club, device)
    if mine and mine.footing == "removed":
        raise Refusal("removed_from_club")
    log = club_log(db, club)
    roster = read_roster(db, log)
    unclaimed = [person for person in roster.present() if not roster.has_phone(person)]
    return {
        "club": club,
        "name": str(logs.read_log(db, log, ["club/name"]).value("club/name", "")),
        "is_member": bool(mine and mine.is_present),
        "member_count": len(roster.present()),
        "organisers": [roster.name(each) for each in roster.organisers],
        "regulars": [{"id": each, "name": roster.name(each)} for each in unclaimed],
        "claimed": sorted({regular for _, regular in roster.claims()} & {*unclaimed}),
    }


def _member_id(club: str, device: str) -> MemberId:
    """The same each time, for a device that joins again after the server has lost its database."""
    return "m" + digest(f"{club} {device}")[:12]


def join(db: Database, code: str, device: str, name: str, claims: MemberId | None) -> str:
    """Makes a device a member, and returns the club's id. One who had left is the same member."""
    club, account = _club_with(db, code), account_of(db, device)
    log, mine = club_log(db, club), club_index.membership(db, club, device)
    if mine and mine.footing == "removed":
        raise Refusal("removed_from_club")
    if mine is None or not mine.is_present:
        roster = read_roster(db, log)
        member = mine.person if mine else _member_id(club, device)
        entry: Changes = changes.add_member(roster, member, name)
        if mine:
            entry |= changes.readmit(roster, member)
        entry |= {"phone/" + author_of(each): member for each in linked_devices(db, device)}
        if claims in roster.present():
            entry["claim/" + member] = claims
        club_index.end_founding(db, club)
        logs.append(db, log, entry)
    # Only now, since the policy lets go of a holder who is still down as having left.
    logs.let_in(db, log, account)
    if mine is None:
        logs.hold(db, log, account, [ticket_for(db, club, _member_id(club, device))])
    return club
