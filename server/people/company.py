"""What an account's sittings add up to. It is remembered until one of its matches changes."""

import json
from functools import lru_cache, partial
from typing import NamedTuple

from server.access.public_ids import ids_of
from server.store.connection import Database, one
from server.store.database import Store

_IS_MINE = "person IN (SELECT value FROM json_each(?2))"
_MINE = f"""sittings LEFT JOIN history ON history.account = ?1 AND history.id = match_id
    AND NOT deleted WHERE {_IS_MINE}"""
_RECENT_SITTINGS = 600
_REMEMBERED = 128


class Company(NamedTuple):
    """It has people's ids and not their accounts, which linking changes."""

    tallies: list[tuple[str, str, str, int, int, int, int]]
    """An id, our latest match's start, their looks then, and our record. The latest come first."""
    recent: list[tuple[str, int, int, str]]
    """A match in History, my seat, and another's seat and id. The latest come first."""


def company_of(store: Store, account: str | None) -> Company:
    ids = json.dumps(ids_of(store.reader, account))
    sql = f"""SELECT (SELECT count(*) FROM sittings WHERE {_IS_MINE}),
        (SELECT change || id FROM history WHERE account = ?1 ORDER BY change DESC LIMIT 1)"""
    return _company_at(store, account, ids, one(store.reader, sql, account, ids))


@lru_cache(_REMEMBERED)
def _company_at(store: Store, account: str | None, ids: str, _version: object) -> Company:
    return store.read_aside(partial(_add_up, [account, ids]))


def _add_up(who: list[str | None], db: Database) -> Company:
    tallies = f"""SELECT other, max(sittings.started) AS last, looks,
        count(*) FILTER (WHERE side = other_side AND winner = side),
        count(*) FILTER (WHERE side = other_side AND winner != side),
        count(*) FILTER (WHERE side != other_side AND winner = side),
        count(*) FILTER (WHERE side != other_side AND winner = other_side)
        FROM {_MINE} GROUP BY other ORDER BY last DESC, other"""
    recent = f"""SELECT match_id, sittings.seat, other_seat, other FROM {_MINE}
        AND history.id NOT NULL ORDER BY sittings.started DESC, match_id LIMIT {_RECENT_SITTINGS}"""
    return Company(db.execute(tallies, who).fetchall(), db.execute(recent, who).fetchall())
