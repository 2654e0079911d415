"""Quick answers from a club's log: its roster, and which member each device is.

The log is the truth. The rows here only save reading it on every request.
"""

import json
import secrets
from dataclasses import dataclass
from functools import lru_cache

from engine.clubs.roster import ROSTER_KEYS, Roster
from engine.clubs.types import Footing, MemberId
from server.access.accounts import author_of, devices_of, linked_devices
from server.refusal import Refusal
from server.store.connection import Database, column, one
from server.sync import logs

# A removal outweighs having left, so that leaving first is no way back in.
_PRECEDENCE = ("organiser", "member", "removed", "left")


@dataclass(frozen=True)
class Membership:
    person: MemberId
    members: list[MemberId]
    footing: Footing

    @property
    def is_present(self) -> bool:
        return self.footing in ("organiser", "member")


def club_log(db: Database, club: str) -> int:
    log = logs.find_log(db, "club:" + club)
    if log is None:
        raise Refusal("not_found")
    return log


def club_of(db: Database, log: int) -> str:
    return logs.name_of(db, log).partition(":")[2]


def read_roster(db: Database, log: int) -> Roster:
    """A club's roster, which is parsed again only once it has changed."""
    sql = """SELECT seq, id FROM log_edits WHERE seq = (SELECT max((SELECT max(seq) FROM log_edits
        WHERE log = ? AND key >= value AND key < value || char(1114111))) FROM json_each(?))"""
    return _roster_after(db, log, one(db, sql, log, json.dumps(ROSTER_KEYS)))


@lru_cache(32)
def _roster_after(db: Database, log: int, last_edit: object) -> Roster:
    return Roster(logs.read_log(db, log, ROSTER_KEYS))


def is_known(db: Database, club: str) -> bool:
    return one(db, "SELECT 1 FROM clubs WHERE id = ?", club) is not None


def add_club(db: Database, club: str, founder: str) -> None:
    sql = "INSERT INTO clubs (id, seal_key, founder) VALUES (?, ?, ?)"
    db.execute(sql, [club, secrets.token_hex(16), founder])


def drop_if_empty(db: Database, club: str) -> bool:
    sql = "SELECT 1 FROM club_phones WHERE club = ? AND footing IN ('organiser', 'member')"
    if one(db, sql, club):
        return False
    db.execute("DELETE FROM club_phones WHERE club = ?", [club])
    db.execute("DELETE FROM clubs WHERE id = ?", [club])
    return True


def founder_of(db: Database, club: str) -> str | None:
    """The device that brought the club to this server, for as long as nobody else is in it."""
    row = one(db, "SELECT founder FROM clubs WHERE id = ?", club)
    return row[0] if row else None


def end_founding(db: Database, club: str) -> None:
    db.execute("UPDATE clubs SET founder = NULL WHERE id = ? AND founder IS NOT NULL", [club])


def seal_key(db: Database, club: str) -> str:
    return str(one(db, "SELECT seal_key FROM clubs WHERE id = ?", club)[0])


def count_edits(db: Database, log: int, prefix: str) -> int:
    sql = "SELECT count(*) FROM log_edits WHERE log = ? AND key >= ? AND key < ?"
    return int(one(db, sql, log, prefix, prefix + "\uffff")[0])


def index_phones(db: Database, club: str, roster: Roster) -> None:
    db.execute("DELETE FROM club_phones WHERE club = ?", [club])
    db.conn.executemany(
        "INSERT INTO club_phones VALUES (?, ?, ?, ?, ?)",
        [
            (club, author, roster.person(m), json.dumps(roster.members_of(m)), roster.footing(m))
            for author, m in roster.phones.items()
        ],
    )


def author_membership(db: Database, club: str, author: str) -> Membership | None:
    sql = "SELECT person, members, footing FROM club_phones WHERE club = ? AND author = ?"
    row = one(db, sql, club, author)
    return Membership(row[0], json.loads(row[1]), row[2]) if row else None


def membership(db: Database, club: str, device: str) -> Membership | None:
    """The member that a device is, or failing that the one that a device linked to it is."""
    own = author_membership(db, club, author_of(device))
    if own and own.is_present:
        return own
    return _best_of(db, club, [device, *linked_devices(db, device)])


def member_name(db: Database, club: str, device: str) -> str:
    found = membership(db, club, device)
    if found is None or not found.is_present:
        return ""
    return read_roster(db, club_log(db, club)).name(found.person)


def account_membership(db: Database, club: str, account: str) -> Membership | None:
    return _best_of(db, club, devices_of(db, account))


def _best_of(db: Database, club: str, devices: list[str]) -> Membership | None:
    found = filter(None, [author_membership(db, club, author_of(each)) for each in devices])
    return min(found, key=lambda each: _PRECEDENCE.index(each.footing), default=None)


def require_member(db: Database, club: str, device: str) -> Membership:
    """Refuses anyone who is not in the club. One that does not exist is refused alike."""
    found = membership(db, club, device)
    if found is None or found.footing == "left":
        raise Refusal("not_member")
    if not found.is_present:
        raise Refusal("removed_from_club")
    return found


def devices_with(db: Database, club: str, footing: Footing) -> list[str]:
    """The devices, of those that this server knows, whose members have that footing."""
    sql = """SELECT id FROM club_phones JOIN devices ON id > author AND id < author || 'g'
        WHERE club = ? AND footing = ? AND length(author) = 16"""
    return column(db, sql, club, footing)


def is_held_by(db: Database, club: str, account: str | None) -> bool:
    """Whether an account came into a club itself. An organiser can put any phone on a roster."""
    return logs.held_log(db, "club:" + club, account) is not None


def clubs_of(db: Database, device: str) -> list[str]:
    return column(db, "SELECT club FROM club_phones WHERE author = ?", author_of(device))
