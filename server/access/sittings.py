"""Who has sat with whom: a row for each other person in each of a player's online matches.

The rows only save reading the matches, whose heads name their players. A row is one player's own
word, or the relay's, so nobody can claim to have met someone by uploading a match.
"""

import json

from engine.games import rules_of
from engine.records.types import Head
from server.access.public_ids import account_known_as
from server.store.connection import Database


def note_match(db: Database, account: str, head: Head, is_witnessed: bool = False) -> None:
    """Notes whom an account has played, if the seat from which it saw a match was its own.

    What the relay has witnessed is noted for the others too, whose copies lack a substitute.
    """
    seat, players = head.get("viewpoint"), head.get("players", [])
    if head.get("venue") != "online" or seat is None or "forked_from" in head:
        return
    people = {at: each["person"] for at, each in enumerate(players) if _has_id(each.get("person"))}
    if seat not in people or account_known_as(db, people[seat]) != account:
        return
    pairs = [(seat, other) for other in people if other != seat]
    sides = rules_of(head).sides
    for own, other in pairs + [pair[::-1] for pair in pairs if is_witnessed]:
        looks = {key: str(players[other].get(key, ""))[:80] for key in ("name", "face", "flag")}
        db.execute(
            "INSERT OR IGNORE INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                *(people[own], head["id"], people[other], head.get("started", "")),
                *(own, sides[own], other, sides[other], json.dumps(looks)),
            ],
        )


def _has_id(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and 0 < len(value) <= 64
