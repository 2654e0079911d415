"""Who may read and write a club's log, and how a member's devices come and go."""

import secrets
from collections.abc import Callable

from engine.clubs.changes import renew_invite
from engine.clubs.club import STANDING_KEYS
from engine.clubs.rights import member_may_write
from engine.clubs.roster import MOST_MEMBERS, ROSTER_KEYS, Roster
from engine.clubs.values import check_value
from engine.edits.types import Edit
from engine.errors import RuleError
from server.access.accounts import author_of, devices_of, linked_devices
from server.access.removal import renew_codes
from server.clubs import club_index, links
from server.clubs.club_index import Membership, club_log, club_of, read_roster, require_member
from server.clubs.seals import forgotten_member, seal
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, LogRequest, Policy, column
from server.sync import logs

_WHO_IS_IN = ("phone/", "gone/", "same/", "role/")
_FIRST_NIGHTS = 12
_MOST_ENTRIES = 4 * MOST_MEMBERS
"""Names, or claims, with their changes. The roster is read inside writes, so must stay small."""


class ClubPolicy(Policy):
    """Checks each edit of a club against its sender's rights, and acts on the roster.

    The device that first brings a club is believed about what others wrote, until someone else is
    in it. That is how a club that was imported, or lost with the database, arrives whole.
    """

    is_global = True
    access_keys = ("club/code", "club/public", *ROSTER_KEYS)

    def __init__(self, on_removals: Callable[[str, set[str]], None]) -> None:
        """`on_removals` is told the club, and the devices that were removed or taken back."""
        self._on_removals = on_removals

    def front_matter(self, db: Database, log: int) -> list[Edit]:
        """All that the club's first page shows but its season: the roster and the last nights."""
        sql = """SELECT key FROM log_edits WHERE log = ? AND key GLOB 'night/*'
            GROUP BY key ORDER BY max(seq) DESC LIMIT ?"""
        nights = column(db, sql, log, _FIRST_NIGHTS)
        return logs.read_log(db, log, [*STANDING_KEYS, *nights]).edits()[:_MOST_ENTRIES]

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        club = club_of(db, asker.log)
        if not club_index.is_known(db, club):
            if edits:
                club_index.add_club(db, club, asker.device)
            return
        founder = club_index.founder_of(db, club)
        if founder != asker.device:
            _sender(db, club, asker)
            if edits and founder and founder not in linked_devices(db, asker.device):
                club_index.end_founding(db, club)

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        club, key, value = club_of(db, asker.log), edit["key"], edit["value"]
        check_value(key, value)
        given = key == "club/code" and grants.look_up(db, "invitation", str(value))
        if given and given.log != asker.log:
            raise Refusal("code_taken")
        if club_index.founder_of(db, club) == asker.device:
            if edit["by"] == author_of(asker.device):
                _check_founders_own(db, asker.log, edit)
            return
        sender = _sender(db, club, asker)
        is_own_phone = (key, value) == ("phone/" + author_of(asker.device), sender.person)
        if is_own_phone and forgotten_member(db, club, asker.keys):
            return
        if key.startswith("online/"):
            if not isinstance(value, dict) or value.get("seal") != seal(db, club, key, value):
                raise Refusal("relay_only")
        elif sender.footing != "organiser":
            before = logs.read_log(db, asker.log, [key]).history(key)
            if not member_may_write(key, value, sender.members, before):
                raise Refusal("not_club_organiser")
            kind, is_taking_off = key.partition("/")[0] + "/", value == "" and bool(before)
            if kind in ("name/", "claim/") and not is_taking_off:
                if club_index.count_edits(db, asker.log, kind) >= _MOST_ENTRIES:
                    raise RuleError("club_full", limit=MOST_MEMBERS)

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        club, keys = club_of(db, log), [edit["key"] for edit in edits]
        if "club/code" in keys:
            _follow_invitation(db, log)
        is_reshuffle = not edits or any(key.startswith(_WHO_IS_IN) for key in keys)
        if is_reshuffle or any(key.startswith(ROSTER_KEYS) for key in keys):
            roster, removed = read_roster(db, log), club_index.devices_with(db, club, "removed")
            club_index.index_phones(db, club, roster)
            for key in keys:
                if key.startswith("name/") and roster.names.get(key[len("name/") :]) == "":
                    logs.blank_history(db, log, key, "")
            if changed := {*removed} ^ {*club_index.devices_with(db, club, "removed")}:
                self._on_removals(club, changed)
            if _knew_the_invitation(roster, edits):
                renew_codes(db, log)
            if is_reshuffle:
                links.follow_roster(db, club)
                _follow_holders(db, club, log, roster)
        if club_index.is_known(db, club):  # its last member may just have left
            if is_reshuffle or any(key.startswith("night/") for key in keys):
                links.link_desks(db, club)
            links.follow_edits(db, club, keys)

    def renew_codes(self, db: Database, log: int) -> None:
        _new_invitation(db, log)

    def devices_changed(self, db: Database, account: str, removed: str | None) -> None:
        if removed:
            _forget_device(db, removed, account)
        else:
            _name_linked_devices(db, account)

    def abandoned(self, db: Database, log: int) -> bool:
        """Deletes a club once its last member has left."""
        club = club_of(db, log)
        if is_over := club_index.drop_if_empty(db, club):
            links.make_due(db, links.SHARE, "club = ?", club)
        return is_over


def _sender(db: Database, club: str, asker: LogRequest) -> Membership:
    """Who is asking. One whose joining was lost in a restore is known by their ticket."""
    if club_index.membership(db, club, asker.device) is None:
        if member := forgotten_member(db, club, asker.keys):
            return Membership(member, [member], "member")
    return require_member(db, club, asker.device)


def _check_founders_own(db: Database, log: int, edit: Edit) -> None:
    """Holds the device that brings a club to the rights that the club itself gives it."""
    key, value = edit["key"], edit["value"]
    before = logs.read_log(db, log, [key]).history(key) if key.startswith(("name/", "pad/")) else []
    if member_may_write(key, value, [], before):
        return
    roster = read_roster(db, log)
    me = roster.phones.get(edit["by"])
    if me and roster.footing(me) != "organiser":
        if not member_may_write(key, value, roster.members_of(me), before):
            raise Refusal("not_club_organiser")


def _follow_invitation(db: Database, log: int) -> None:
    """Makes the code in the log the club's only invitation. One that had ended is replaced."""
    code = logs.read_log(db, log, ["club/code"]).value("club/code")
    if isinstance(code, str) and not grants.find(db, "invitation", code):
        grants.end(db, "invitation", log=log)
        grants.give(db, "invitation", code, log=log)
        if not grants.find(db, "invitation", code):
            _new_invitation(db, log)
    elif code is None:
        grants.end(db, "invitation", log=log)


def _new_invitation(db: Database, log: int) -> None:
    logs.append(db, log, renew_invite(secrets.randbelow))


def _knew_the_invitation(roster: Roster, edits: list[Edit]) -> bool:
    """Whether these edits remove someone who has a phone, and give no new code after that."""
    for edit in edits[::-1]:
        kind, _, member = edit["key"].partition("/")
        if edit["key"] == "club/code":
            break
        if kind == "gone" and roster.footing(member) == "removed" and roster.has_phone(member):
            return True
    return False


def _follow_holders(db: Database, club: str, log: int, roster: Roster) -> None:
    """Names each member's devices in the log, and takes the club from those who have left."""
    named: dict[str, str] = {}
    for account in logs.holders(db, log):
        authors = [author_of(device) for device in devices_of(db, account)]
        members = [roster.phones[author] for author in authors if author in roster.phones]
        present = [each for each in members if roster.footing(each) in ("organiser", "member")]
        if present:
            named |= {"phone/" + a: present[0] for a in authors if a not in roster.phones}
        elif members and all(roster.footing(each) == "left" for each in members):
            logs.release(db, log, account)
    if named:
        logs.append(db, log, named)


def _name_linked_devices(db: Database, account: str) -> None:
    """Makes a device that was linked or recovered the member that the account's others are."""
    devices = devices_of(db, account)
    for club in {club for device in devices for club in club_index.clubs_of(db, device)}:
        log = club_log(db, club)
        _follow_holders(db, club, log, read_roster(db, log))


def _forget_device(db: Database, device: str, account_left: str) -> None:
    """Takes a removed device out of its clubs. The member stays with the devices that remain."""
    for club in club_index.clubs_of(db, device):
        if devices_of(db, account_left):
            if club_index.founder_of(db, club) == device:
                club_index.end_founding(db, club)
            logs.append(db, club_log(db, club), {"phone/" + author_of(device): None})
