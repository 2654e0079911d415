"""A club's nights belong to its current organisers: who gets their desks, and who loses them."""

import json

from engine.edits.types import Edit
from engine.tournament.replay import Replay
from server.access.accounts import devices_of
from server.access.removal import renew_codes, shut_out
from server.clubs import club_index, links
from server.clubs.club_index import Membership, club_log
from server.clubs.derived import recount, write_night
from server.clubs.links import Link, Standing
from server.events.policy import DeskPolicy
from server.events.withdrawal import removals_due, withdraw_leavers, withdraw_removed
from server.refusal import Refusal
from server.store.connection import Database, LogRequest, column, one
from server.sync import logs
from server.sync.keys import is_guarded
from server.sync.token_sets import tokens_on

_BY_THE_CLUB = "club"


class NightPolicy(DeskPolicy):
    """The policy of desks, with what a club asks of those that are its nights."""

    def welcome(self, db: Database, asker: LogRequest) -> None:
        """Joins an organiser's copy, such as one that outlived a deletion, to the club's desk."""
        has_a_way_in = any(logs.logs_reached(db, asker.name, list(asker.keys)))
        for link in links.find_links(db, "key = ?", asker.name.replace("desk:", "night/", 1)):
            if has_a_way_in and not club_index.is_held_by(db, link.club, asker.account):
                continue
            if _organises(club_index.membership(db, link.club, asker.device)):
                logs.let_in(db, link.log, asker.account, _BY_THE_CLUB)
                return

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        """Refuses one who is out, even with a key that a restored database thinks good."""
        link = links.night_of(db, asker.log)
        if link and _is_barred(db, link, asker.account):
            raise Refusal("not_club_organiser")
        super().admit(db, asker, edits)

    def has_removed(self, db: Database, log: int, device: str) -> bool:
        link = links.night_of(db, log)
        member = club_index.membership(db, link.club, device) if link else None
        return bool(member and member.footing == "removed") or super().has_removed(db, log, device)

    def united(self, db: Database, old: int, new: int) -> None:
        db.execute("UPDATE club_links SET log = ? WHERE log = ?", [new, old])
        links.make_due(db, links.DERIVE, "log = ?", new)
        super().united(db, old, new)

    def abandoned(self, db: Database, log: int) -> bool:
        """Keeps a played night's desk for its organisers, and calls off an unplayed one."""
        if link := links.night_of(db, log):
            if club_index.is_known(db, link.club):
                event = Replay(logs.read_log(db, log)).event
                if event["rounds"] and not event.get("deleted"):
                    return False
                event["deleted"] = True
                write_night(db, link, event)
            links.unlink(db, link)
        return super().abandoned(db, log)


def _organises(member: Membership | None) -> bool:
    return member is not None and member.footing == "organiser"


def _is_barred(db: Database, link: Link, account: str) -> bool:
    """Whether someone is out of the club, or has stopped organising since the night was planned.

    One who is still a member may come back as a guest, by typing a live desk code.
    """
    member = club_index.account_membership(db, link.club, account)
    if member is None or member.footing != "member":
        return member is not None and not member.is_present
    sql = "SELECT 1 FROM grants WHERE log = ? AND kind = 'log_key' AND instr(used_by, ?)"
    if any(one(db, sql, link.log, device) for device in devices_of(db, account)):
        return False
    sql = """SELECT 1 FROM log_edits WHERE log = ?
        AND key IN (SELECT 'role/' || value FROM json_each(?)) AND seq > ?"""
    return bool(one(db, sql, club_log(db, link.club), json.dumps(member.members), link.since))


def fetch_desk(db: Database, club: str, night: str, device: str, account: str) -> None:
    """Gives a night's desk back to an organiser who has deleted it from their devices."""
    if not _organises(club_index.require_member(db, club, device)):
        raise Refusal("not_club_organiser")
    found = links.find_links(db, "club = ? AND key = ?", club, "night/" + night)
    if not found:
        raise Refusal("not_found")
    logs.let_in(db, found[0].log, account, _BY_THE_CLUB)


def settle_a_link(db: Database, *_: object) -> bool:
    """The move that does what is due for clubs' nights and pads, one at a time."""
    for link in links.find_links(db, "due LIMIT 1"):
        links.change_link(db, link, due=0)
        if not club_index.is_known(db, link.club):
            links.unlink(db, link)
            if link.key.startswith("night/"):
                logs.drop_if_abandoned(db, link.log)
        elif link.key.startswith("pad/"):
            recount(db, link)
        else:
            if link.due == links.DERIVE:
                write_night(db, link, Replay(logs.read_log(db, link.log)).event)
            _follow_roster(db, link)
        return True
    return False


def _follow_roster(db: Database, link: Link) -> None:
    now = links.standing_of(db, link.club)
    before: Standing = json.loads(link.standing) if link.standing else now
    links.change_link(db, link, standing=json.dumps(now))
    name = logs.name_of(db, link.log)
    for account, person in now["organisers"].items():
        if _is_a_namesake(db, link, logs.held_log(db, name, account)):
            continue
        holds = tokens_on(db, account, name)
        # One who has deleted the desk is not sent it again, unless they ask.
        if holds["live"] or not holds["ended"] or person not in before["organisers"].values():
            logs.let_in(db, _log_of(db, link), account, _BY_THE_CLUB)
    log = _log_of(db, link)
    sql = """UPDATE log_holders SET given_by = ?
        WHERE log = ? AND account IN (SELECT key FROM json_each(?))"""
    db.execute(sql, [_BY_THE_CLUB, log, json.dumps(now["organisers"])])
    _withdraw_the_gone(db, link, before, now)
    sql = "SELECT account FROM log_holders WHERE log = ? AND given_by = ?"
    given = column(db, sql, log, _BY_THE_CLUB)
    for account in logs.holders(db, log):
        member = club_index.account_membership(db, link.club, account)
        if member is None and account in given:  # a device that was unlinked keeps its copies
            logs.set_apart(db, log, account)
            renew_codes(db, log)
        elif _is_barred(db, link, account) or (account in given and not _organises(member)):
            if account in logs.holders(db, log):
                shut_out(db, log, account)


def _is_a_namesake(db: Database, link: Link, desk: int | None) -> bool:
    """Whether a desk with a night's id must stay apart: it is another club's, or is guarded."""
    if desk is None or desk == _log_of(db, link):
        return False
    club = logs.read_log(db, desk, ["about/club"]).value("about/club")
    return club.get("id") != link.club if isinstance(club, dict) else is_guarded(db, desk)


def _log_of(db: Database, link: Link) -> int:
    """The desk's log as it now is. Letting an account in may unite its copy with the desk."""
    return links.find_links(db, "club = ? AND key = ?", link.club, link.key)[0].log


def _withdraw_the_gone(db: Database, link: Link, before: Standing, now: Standing) -> None:
    """Takes those who have just left the club, or been removed, out of a night that is not over."""
    log, club = _log_of(db, link), club_log(db, link.club)
    roster, due = club_index.read_roster(db, club), removals_due(db, log)
    gone = {m: how for m, how in now["gone"].items() if how != before["gone"].get(m) or m in due}
    if left := [member for member in gone if gone[member] == "left"]:
        withdraw_leavers(db, log, left, roster.phones)
    if removed := [member for member in gone if gone[member] == "removed"]:
        edits = logs.read_log(db, club, ["gone/"])
        removals = {
            m: (edits.history("gone/" + m) + edits.history("gone/" + roster.person(m)))[-1]["id"]
            for m in removed
        }
        withdraw_removed(db, log, removals, roster.phones)
