"""What a deleter never saw was not deleted on purpose, so its match or log gets a fresh hold."""

from engine.edits.edit import LAST_CLOCK
from engine.fields import mapping, string, whole
from engine.sync.token_sets import MOST_TOKENS, is_over, unite
from engine.sync.types import Entered, TokenSet
from engine.sync.unseen import goes_beyond
from engine.types import Json
from server.store.connection import Database
from server.sync import logs, matches
from server.sync.token_sets import fresh_hold, tokens_on


def entered_from(message: Json) -> Entered | None:
    """How much a message says that its device has seen or entered. Raises RuleError."""
    if message.get("entered") is None:
        return None
    given = list(mapping(message["entered"], "entered").items())[:MOST_TOKENS]
    return {string(by, "entered", 64): whole(n, "entered", 0, LAST_CLOCK) for by, n in given}


def sparing_the_unseen(
    db: Database, account: str, subject: str, holds: TokenSet, seen: Entered | None
) -> TokenSet:
    """A deletion's holds, and a fresh one if the account's devices have entered more than `seen`.

    A deletion that does not say what it saw is taken at its word.
    """
    stored = tokens_on(db, account, subject)
    if seen is None or not stored["live"] or not is_over(unite(stored, holds)):
        return holds
    is_unseen = goes_beyond(_entered(db, account, subject), seen)
    return unite(holds, fresh_hold()) if is_unseen else holds


def has_unseen_play(db: Database, one: str, other: str, subject: str) -> bool:
    """Whether one of two accounts holds play that the other's deleter never saw."""
    kept, deleted = (one, other) if tokens_on(db, one, subject)["live"] else (other, one)
    return goes_beyond(*[matches.entered_of(db, each, subject) for each in (kept, deleted)])


def _entered(db: Database, account: str, subject: str) -> Entered:
    """How much the account's own devices have entered. Other accounts keep their own copies."""
    if ":" not in subject:
        return matches.entered_of(db, account, subject)
    log = logs.held_log(db, subject, account)
    if log is None or not logs.policy_for(db, subject).spares_the_unseen:
        return {}
    sql = """SELECT json_extract(edit, '$.by') AS author, max(json_extract(edit, '$.clock'))
        FROM log_edits WHERE log = ? GROUP BY author
        HAVING author IN (SELECT substr(id, 1, 16) FROM devices WHERE account = ?)"""
    return dict(db.execute(sql, [log, account]).fetchall())
