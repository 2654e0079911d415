"""What the server signs, so that a member can give it back after a restore from a backup."""

import hashlib
import hmac
import json

from engine.clubs.types import MemberId
from server.clubs import club_index
from server.store.connection import Database, one


def seal(db: Database, club: str, key: str, result: object) -> str:
    """Signs an online result."""
    fields = {k: v for k, v in result.items() if k != "seal"} if isinstance(result, dict) else None
    text = json.dumps([key, fields], sort_keys=True)
    return hmac.new(
        club_index.seal_key(db, club).encode(), text.encode(), hashlib.sha256
    ).hexdigest()[:20]


def ticket_for(db: Database, club: str, member: MemberId) -> str:
    """Proof that someone joined as a member. Their devices keep it as a key of the club's log."""
    return f"{member}.{seal(db, club, 'ticket/' + member, None)}"


def forgotten_member(db: Database, club: str, keys: tuple[str, ...]) -> MemberId | None:
    """The member whose ticket is among some keys, unless the club knows of a phone of theirs."""
    sql = "SELECT 1 FROM club_phones, json_each(members) WHERE club = ? AND value = ?"
    for key in keys:
        member = key.partition(".")[0]
        if hmac.compare_digest(key, ticket_for(db, club, member)) and not one(
            db, sql, club, member
        ):
            return member
    return None
