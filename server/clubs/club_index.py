"""An index of each club's log: its invitation code, and whose phones are in it.

The log is the truth. These rows only save reading it on every request.
"""

import json
import secrets
from dataclasses import dataclass

from engine.clubs.roster import Roster
from engine.clubs.types import Footing, MemberId
from server.access.accounts import author_of, linked_devices
from server.store.connection import Database, one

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


def log_name(club: str) -> str:
    return "club:" + club


def is_known(db: Database, club: str) -> bool:
    return one(db, "SELECT 1 FROM clubs WHERE id = ?", club) is not None


def add_club(db: Database, club: str, founder: str) -> None:
    db.execute("INSERT INTO clubs VALUES (?, NULL, ?, ?)", [club, secrets.token_hex(16), founder])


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


def club_with_code(db: Database, code: str) -> str | None:
    row = one(db, "SELECT id FROM clubs WHERE code = ?", code)
    return row[0] if row else None


def count_edits(db: Database, log: int, prefix: str) -> int:
    sql = "SELECT count(*) FROM log_edits WHERE log = ? AND key >= ? AND key < ?"
    return int(one(db, sql, log, prefix, prefix + "\uffff")[0])


def index_code(db: Database, club: str, code: object) -> None:
    db.execute("UPDATE clubs SET code = ? WHERE id = ?", [code, club])


def index_phones(db: Database, club: str, roster: Roster) -> None:
    db.execute("DELETE FROM club_phones WHERE club = ?", [club])
    db.conn.executemany(
        "INSERT INTO club_phones VALUES (?, ?, ?, ?, ?)",
        [
            (club, author, roster.person(m), json.dumps(roster.members_of(m)), roster.footing(m))
            for author, m in roster.phones.items()
        ],
    )


def phone_membership(db: Database, club: str, device: str) -> Membership | None:
    sql = "SELECT person, members, footing FROM club_phones WHERE club = ? AND author = ?"
    row = one(db, sql, club, author_of(device))
    return Membership(row[0], json.loads(row[1]), row[2]) if row else None


def membership(db: Database, club: str, device: str) -> Membership | None:
    """The device's own, or failing that the one of a device linked to it."""
    own = phone_membership(db, club, device)
    if own and own.is_present:
        return own
    linked = [phone_membership(db, club, each) for each in linked_devices(db, device)]
    found = [each for each in [own, *linked] if each]
    return min(found, key=lambda each: _PRECEDENCE.index(each.footing), default=None)


def clubs_of(db: Database, device: str) -> list[str]:
    sql = "SELECT club FROM club_phones WHERE author = ?"
    return [row[0] for row in db.execute(sql, [author_of(device)]).fetchall()]
