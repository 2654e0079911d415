"""Shared links, which show one of an account's matches or pads to anyone who has the token."""

import secrets

from engine.sync.pads import PAD, match_of
from engine.sync.types import MatchCopy, TokenSet
from server.limits import yield_to_tables
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database
from server.sync import logs, matches

_PRIVATE = ("table_code", "event", "edits", "forked_from", "career")
"""A link shows the match, and is no way in to its table, its pad or its player's career."""


def _pad_match(db: Database, account: str, name: str) -> MatchCopy | None:
    log = logs.held_log(db, name, account) if name.startswith(PAD) else None
    return None if log is None else match_of(name.removeprefix(PAD), logs.read_log(db, log).edits())


def set_sharing(db: Database, account: str, match_id: str, shared: bool) -> TokenSet:
    """Gives a finished match or pad a link, or withdraws all its links. Returns them all."""
    row, subject = matches.row_of(db, account, match_id), match_id
    if row and not row.deleted:
        winner = row.winner
    elif pad := _pad_match(db, account, subject := PAD + match_id):
        winner = pad["summary"]["winner"]
    else:
        raise Refusal("not_found")
    if not shared:
        matches.withdraw_links(db, account, subject)
    elif winner is None:
        raise Refusal("not_now")
    elif not matches.links_to(db, account, subject)["live"]:
        grants.give(db, "match_link", secrets.token_hex(12), account=account, subject=subject)
    (matches.touch if subject == match_id else logs.touch_holder)(db, account, subject)
    return matches.links_to(db, account, subject)


def shared_match(db: Database, token: str) -> dict[str, object]:
    """What a link shows. A pad's match is worked out from its log as that stands now."""
    grant = grants.find(db, "match_link", token)
    if grant is None:
        raise Refusal("not_found")
    row = matches.row_of(db, grant.account, grant.subject)
    if row and not row.deleted:
        copy = matches.copy_of(db, row, yield_to_tables)
    elif pad := _pad_match(db, grant.account, grant.subject):
        copy = pad
    else:
        raise Refusal("not_found")
    return {
        "id": copy["head"]["id"],
        "head": {key: value for key, value in copy["head"].items() if key not in _PRIVATE},
        "log": "\n".join(copy["log"]),
        "position": len(copy["log"]),
        "summary": copy["summary"],
        "share": token,
    }
