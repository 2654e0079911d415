"""A desk's officials, who are the accounts that hold its log, and who may remove whom.

A club's night is run by the club's organisers, and any other by its owner. They may remove any
guest, and a guest of an owner may remove those whom they let in. Each removal is also written into
the log, so that the remover's device brings it back to a database that has lost it.
"""

from dataclasses import dataclass

from engine.edits.types import Edit
from engine.tournament.types import OfficialRole
from server.access import accounts
from server.access.removal import shut_out
from server.events.club_hooks import ClubHooks
from server.refusal import Refusal
from server.store.connection import Database, one
from server.sync import logs

_BY_THE_HOST = "host"
_REMOVED = "removed/"
"""With a removed device's author id, it holds the remover's."""


@dataclass
class Official:
    account: str
    devices: list[str]
    given_by: str
    role: OfficialRole = "guest"

    def has_author(self, author: object) -> bool:
        return any(accounts.author_of(device) == author for device in self.devices)


def officials_of(db: Database, log: int, clubs: ClubHooks) -> list[Official]:
    """A desk's officials, the earliest first."""
    sql = "SELECT account, given_by FROM log_holders WHERE log = ? ORDER BY given_by != '', rowid"
    found = [
        Official(account, accounts.devices_of(db, account), given_by)
        for account, given_by in db.execute(sql, [log]).fetchall()
    ]
    club = _club_id(logs.read_log(db, log, ["about/club"]).value("about/club"))
    for each in found:
        if each.given_by == "club" or any(clubs.is_organiser(db, club, d) for d in each.devices):
            each.role = "organiser"
    if found and all(each.role == "guest" for each in found):
        appointed = next((each for each in found if each.given_by == _BY_THE_HOST), None)
        (appointed or _with_author(found, _founder(db, log)) or found[0]).role = "owner"
    return found


def _club_id(value: object) -> str:
    return str(value.get("id")) if isinstance(value, dict) else ""


def _founder(db: Database, log: int) -> str | None:
    """The author who began a desk. It goes by arrival, since an edit's clock can be made up."""
    sql = """SELECT json_extract(edit, '$.by') FROM log_edits
        WHERE log = ? AND key = 'began' ORDER BY seq LIMIT 1"""
    row = one(db, sql, log)
    return row and row[0]


def _with_author(officials: list[Official], author: object) -> Official | None:
    return next((each for each in officials if each.has_author(author)), None)


def may_remove(officials: list[Official], remover: Official | None, other: Official) -> bool:
    if remover is None or other.role != "guest" or other is remover:
        return False
    is_club_night = any(each.role == "organiser" for each in officials)
    return remover.role != "guest" or (other.given_by in remover.devices and not is_club_night)


def remove(db: Database, log: int, account: str, remover: Official) -> None:
    """Shuts out an official and those whom they let in, and notes that in the log."""
    before = logs.holders(db, log)
    shut_out(db, log, account, remover.account)
    gone = set(before) - set(logs.holders(db, log))
    by = accounts.author_of(remover.devices[0])
    logs.append(db, log, {key: by for each in sorted(gone) for key in _keys_of(db, each)})


def _keys_of(db: Database, account: str | None) -> list[str]:
    return [_REMOVED + accounts.author_of(each) for each in accounts.devices_of(db, account or "")]


def was_removed(db: Database, log: int, account: str | None) -> bool:
    removals, founder = logs.read_log(db, log, [_REMOVED]), f"{_REMOVED}{_founder(db, log)}"
    keys = _keys_of(db, account)
    return founder not in keys and any(map(removals.value, keys))


def forgive(db: Database, log: int, account: str | None) -> None:
    """Clears an account's removal, so that a live key lets it in again."""
    if was_removed(db, log, account):
        logs.append(db, log, dict.fromkeys(_keys_of(db, account)))


def make_owner(db: Database, log: int, account: str) -> None:
    """Gives a desk to an account on the host's word. Its owner until now stays as a guest."""
    name = logs.name_of(db, log)
    forgive(db, log, account)
    logs.let_in(db, log, account, _BY_THE_HOST)
    db.execute(
        """UPDATE log_holders SET given_by = iif(account = ?1, ?2, '')
        WHERE log = ?3 AND (account = ?1 OR given_by = ?2)""",
        [account, _BY_THE_HOST, logs.held_log(db, name, account)],
    )


def repeat_removals(db: Database, log: int, clubs: ClubHooks) -> None:
    """Shuts out any guest whom the log says was removed, as after a restore."""
    for key, by in logs.read_log(db, log, [_REMOVED]).items():
        officials = officials_of(db, log, clubs)
        other = _with_author(officials, key.removeprefix(_REMOVED))
        if other is not None and other.role == "guest":
            remover = _with_author(officials, by)
            shut_out(db, log, other.account, remover.account if remover else "")


def check_authority(db: Database, log: int, device: str, edit: Edit, clubs: ClubHooks) -> None:
    """Raises Refusal for an edit about officials or the club that this device may not make."""
    kind, _, author = edit["key"].partition("/")
    if kind not in ("removed", "official") and edit["key"] != "about/club":
        return
    officials = officials_of(db, log, clubs)
    sender = _with_author(officials, accounts.author_of(device))
    subject = _with_author(officials, author)
    if sender is None and (not officials or accounts.author_of(device) == _founder(db, log)):
        is_allowed = kind != "about" or _may_attach(db, device, edit, clubs)
    elif kind == "about":
        is_allowed = sender is not None and sender.role != "guest"
        is_allowed = is_allowed and _may_attach(db, device, edit, clubs)
    elif kind == "removed":
        is_allowed = not (subject and edit["value"]) or may_remove(officials, sender, subject)
    else:
        is_allowed = subject in (None, sender)
    if not is_allowed:
        raise Refusal("not_organiser")


def _may_attach(db: Database, device: str, edit: Edit, clubs: ClubHooks) -> bool:
    """Whether a device may name that club. A desk can arrive before its club does."""
    club = _club_id(edit["value"])
    return not clubs.is_known(db, club) or clubs.is_organiser(db, club, device)
