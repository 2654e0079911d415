"""The tokens of an event's tables, and the score pad that each one leads to.

A token's grant is `CODE/TOKEN`, on the desk's log, with the pad's id as its subject. A log is a
table's pad only if the key of a live token reaches it. Its name proves nothing.
"""

import secrets

from engine.pad.table_ids import successor_token, table_key, table_pad_id
from engine.sync.pads import PAD
from engine.tournament.event import is_pending
from engine.tournament.registers import match_key
from engine.tournament.results import find_match
from engine.tournament.types import Event, EventMatch, Registers
from server.events.live_events import Live, live_event
from server.events.table_reports import move_report, tokens_of
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, column
from server.sync import logs
from server.sync.keys import give_keys, key_grants

_OF_A_DESK = "SELECT token FROM grants WHERE log = ? AND kind = 'table_token'"


def table_of(db: Database, code: str, token: str) -> tuple[Live, EventMatch]:
    """The event and the match that a live token belongs to. Raises Refusal for any other."""
    live = live_event(db, code)
    match = find_match(live.event, token)
    if match is None or not _is_live(db, live.log, code, token):
        raise Refusal("no_such_code")
    return live, match


def _is_live(db: Database, desk: int, code: str, token: str) -> bool:
    grant = grants.find(db, "table_token", f"{code}/{token}")
    return grant is not None and grant.log == desk


def pad_log(db: Database, code: str, token: str) -> int | None:
    """The log that a token's key leads or led to, if a phone has opened that pad."""
    grant = grants.look_up(db, "table_token", f"{code}/{token}")
    return grant and logs.find_log(db, PAD + grant.subject, table_key(code, token)) or None


def token_in_use(db: Database, live: Live, match: EventMatch) -> str:
    """The one live token whose pad every phone at a table is sent to."""
    tokens = [each for each in tokens_of(match) if _is_live(db, live.log, live.code, each)]
    return next((each for each in tokens if pad_log(db, live.code, each)), tokens[0])


def admitted_by(db: Database, pad_id: str, log: int) -> tuple[str, str] | None:
    """The event's code and the live token that lead to a pad's log, if it is a table's."""
    sql = """SELECT token FROM grants
        WHERE account = '' AND subject = ? AND kind = 'table_token' AND NOT ended"""
    for granted in column(db, sql, pad_id):
        code, _, token = granted.partition("/")
        if pad_log(db, code, token) == log:
            return code, token
    return None


def supply_tokens(db: Database, log: int, code: str, event: Event) -> Registers:
    """Grants the tokens in a desk's log, and replaces those that are missing or ended.

    It changes `event`, and returns what must be written. A decided match with no pad gets none.
    """
    granted = set(column(db, _OF_A_DESK + " AND NOT ended", log))
    added: Registers = {}
    for number, matches in enumerate(event["rounds"], 1):
        for match in [each for each in matches if len(each["teams"]) == 2]:
            tokens = tokens_of(match)
            for token in tokens:
                if f"{code}/{token}" not in granted and _grant(db, log, code, token):
                    granted.add(f"{code}/{token}")
            if tokens and f"{code}/{tokens[0]}" in granted:
                continue
            in_use = next((each for each in tokens if pad_log(db, code, each)), None)
            if in_use or is_pending(match):
                token = secrets.token_hex(8)
                if in_use:
                    token = successor_token(token, table_pad_id(code, in_use))
                _grant(db, log, code, token)
                move_report(db, code, match, token)
                added["token/" + match_key(event, number, match)] = match["token"] = token
                match.pop("other_tokens", None)
    return added


def _grant(db: Database, desk: int, code: str, token: str) -> bool:
    """Returns whether the token was new. It takes over from an earlier token of the same pad."""
    if grants.look_up(db, "table_token", f"{code}/{token}"):
        return False
    pad_id = table_pad_id(code, token)
    earlier = column(db, _OF_A_DESK + " AND subject = ? ORDER BY id DESC LIMIT 1", desk, pad_id)
    grants.give(db, "table_token", f"{code}/{token}", log=desk, subject=pad_id)
    for granted in earlier:
        grants.end(db, "table_token", token=granted)
        _close_pad(db, granted)
        if pad := pad_log(db, *granted.split("/", 1)):
            keys = [table_key(code, token)]
            give_keys(db, logs.policy_of(db, pad), PAD + pad_id, keys, pad, "")
            for account in logs.holders(db, pad):  # so that they are let in again after a loss
                logs.hold(db, pad, account, keys)
    return True


def close_ended_pads(db: Database, log: int) -> None:
    """Stops a desk's ended tokens from letting anyone new onto their pads."""
    for granted in column(db, _OF_A_DESK + " AND ended", log):
        _close_pad(db, granted)


def _close_pad(db: Database, granted: str) -> None:
    """Ends a token's key. It is given first, so that no pad can be begun with it either."""
    code, _, token = granted.partition("/")
    name, keys = PAD + table_pad_id(code, token), [table_key(code, token)]
    policy = logs.policy_for(db, name)
    give_keys(db, policy, name, keys, 0, "")
    for grant in filter(None, key_grants(db, policy, name, keys)):
        grants.end(db, "open_key", token=grant.token)
