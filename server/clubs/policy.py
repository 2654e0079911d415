"""Who may read and write a club's log, and how a member's devices come and go."""

import hashlib
import hmac
import json

from engine.clubs.rights import member_may_write
from engine.clubs.roster import MOST_MEMBERS, ROSTER_KEYS, Roster
from engine.clubs.values import check_value
from engine.edits.types import Edit
from engine.errors import RuleError
from server.access.accounts import author_of, devices_of, linked_devices
from server.clubs import club_index
from server.clubs.club_index import Membership
from server.refusal import Refusal
from server.store.connection import Database, LogRequest, Policy
from server.sync import logs

_MOST_ENTRIES = 4 * MOST_MEMBERS
"""Names, or claims, with their changes. The roster is read inside writes, so must stay small."""


def require_member(db: Database, club: str, device: str) -> Membership:
    """A club that does not exist is refused like any other, so that ids cannot be tried out."""
    found = club_index.membership(db, club, device)
    if found is None or found.footing == "left":
        raise Refusal("not_member")
    if not found.is_present:
        raise Refusal("removed_from_club")
    return found


def club_log(db: Database, club: str) -> int:
    log = logs.find_log(db, club_index.log_name(club))
    if log is None:
        raise Refusal("not_found")
    return log


def read_roster(db: Database, log: int) -> Roster:
    return Roster(logs.read_log(db, log, list(ROSTER_KEYS)))


def seal(db: Database, club: str, key: str, result: object) -> str:
    """Lets any member give the relay's results back to a server restored from a backup."""
    fields = {k: v for k, v in result.items() if k != "seal"} if isinstance(result, dict) else None
    text = json.dumps([key, fields], sort_keys=True)
    return hmac.new(
        club_index.seal_key(db, club).encode(), text.encode(), hashlib.sha256
    ).hexdigest()[:20]


def _club_in(name: str) -> str:
    return name.partition(":")[2]


class ClubPolicy(Policy):
    """The device that first brings a club is believed until someone else is in it.

    That is how a club made offline, imported from a file, or lost with the server's database
    arrives whole, with what other people wrote in it.
    """

    is_global = True

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        club = _club_in(asker.name)
        if not club_index.is_known(db, club):
            if edits:
                club_index.add_club(db, club, asker.device)
            return
        founder = club_index.founder_of(db, club)
        if founder != asker.device:
            require_member(db, club, asker.device)
            if edits and founder and founder not in linked_devices(db, asker.device):
                club_index.end_founding(db, club)

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        club, key, value = _club_in(asker.name), edit["key"], edit["value"]
        check_value(key, value)
        if key == "club/code" and club_index.club_with_code(db, str(value)) not in (None, club):
            raise Refusal("code_taken")
        if club_index.founder_of(db, club) == asker.device:
            return
        sender = require_member(db, club, asker.device)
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
        club, keys = _club_in(logs.name_of(db, log)), [edit["key"] for edit in edits]
        if "club/code" in keys:
            club_index.index_code(
                db, club, logs.read_log(db, log, ["club/code"]).value("club/code")
            )
        if not edits or any(key.startswith(ROSTER_KEYS) for key in keys):
            roster = read_roster(db, log)
            club_index.index_phones(db, club, roster)
            for key in keys:
                if key.startswith("name/") and roster.names.get(key[len("name/") :]) == "":
                    logs.blank_history(db, log, key, "")
            if not edits or any(key.startswith(("phone/", "gone/", "same/")) for key in keys):
                _follow_holders(db, club, log, roster)

    def devices_changed(self, db: Database, account: str, removed: str | None) -> None:
        if removed:
            _forget_device(db, removed, account)
        else:
            _name_linked_devices(db, account)

    def abandoned(self, db: Database, log: int) -> bool:
        """A club lasts until its last member has left."""
        return club_index.drop_if_empty(db, _club_in(logs.name_of(db, log)))


def _follow_holders(db: Database, club: str, log: int, roster: Roster) -> None:
    """Every device of a member is named in the log, and those of one who left let the club go."""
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
    """After linking or recovery, the new device is the member that the others are."""
    devices = devices_of(db, account)
    for club in {club for device in devices for club in club_index.clubs_of(db, device)}:
        log = club_log(db, club)
        _follow_holders(db, club, log, read_roster(db, log))


def _forget_device(db: Database, device: str, account_left: str) -> None:
    """The member stays with the devices that remain."""
    for club in club_index.clubs_of(db, device):
        if devices_of(db, account_left):
            if club_index.founder_of(db, club) == device:
                club_index.end_founding(db, club)
            logs.append(db, club_log(db, club), {"phone/" + author_of(device): None})
