"""Answering a device about its logs: its edits are added, and it is given those that it lacks."""

import json
from dataclasses import replace

from engine.edits.types import Edit
from engine.errors import RuleError
from engine.sync.token_sets import adds_to, unite
from engine.sync.types import LogAnswer, LogOffer
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, LogRequest, Policy
from server.sync import logs
from server.sync.cursors import cursor_at, find_change
from server.sync.keys import ended_keys, key_grants, usable_keys
from server.sync.quotas import ACCESS_ROOM, ROW_BYTES, Allowance, has_room
from server.sync.token_sets import tokens_on
from server.sync.unseen import sparing_the_unseen

PAGE_EDITS = 500
PAGE_BYTES = 200_000
_FEED_PAGE = 200


def _usable_keys(db: Database, account: str, offer: LogOffer) -> list[str]:
    name = offer["name"]
    policy, held = logs.policy_for(db, name), logs.held_log(db, name, account)
    return usable_keys(db, policy, name, offer["keys"], offer["made"], held)


def only_reads(db: Database, account: str, offer: LogOffer) -> bool:
    """Whether an offer would change nothing, and so can be answered without a write."""
    name = offer["name"]
    held = tokens_on(db, account, name)
    if offer["edits"] or adds_to(offer["holds"], held):
        return False
    if held["live"] and adds_to(offer["links"], grants.token_set(db, "match_link", account, name)):
        return False
    keys = _usable_keys(db, account, offer)
    reached = {logs.held_log(db, name, account), *logs.logs_reached(db, name, keys)}
    has_keys = set(keys) <= set(logs.keys_held(db, account, name))
    return not held["live"] or (has_keys and len(reached) == 1 and None not in reached)


def take_offer(
    db: Database, device: str, account: str, allowance: Allowance, offer: LogOffer
) -> LogAnswer:
    """Stores what a device offers of a log. On a Refusal the write must be undone."""
    name, edits = offer["name"], offer["edits"]
    policy = logs.policy_for(db, name)
    asker = LogRequest(0, name, device, account, tuple(offer["keys"]))
    stored = tokens_on(db, account, name)
    allowance.note_tokens(offer["holds"], stored)
    allowance.note_tokens(offer["links"], grants.token_set(db, "match_link", account, name))
    holds = unite(stored, sparing_the_unseen(db, account, name, offer["holds"], offer["entered"]))
    if holds["live"] and logs.held_log(db, name, account) is None:
        policy.welcome(db, asker)
    keys = _usable_keys(db, account, offer)
    found = [
        log for log in [*logs.logs_reached(db, name, keys), logs.held_log(db, name, account)] if log
    ]
    givers = [grant.giver for grant in key_grants(db, policy, name, keys) if grant]
    answer: LogAnswer = {"name": name, "holds": holds}
    if not holds["live"]:
        if found and edits:  # others may share the log, and they still get its last edits
            _store_if_admitted(db, policy, replace(asker, log=found[0]), allowance, edits)
        _let_go(db, account, offer)
        return answer
    if offer["cursor"] and not any(_place_of(db, log, offer["cursor"]) for log in found):
        return {**answer, "reset": True}
    if not found and keys != offer["keys"]:
        raise Refusal("old_code")
    if not found:
        allowance.take(ROW_BYTES)
    asker = replace(asker, log=logs.join_up(db, name, keys, account, device))
    policy.admit(db, asker, edits)
    logs.change_holds(db, account, name, holds)
    answer["refused"] = _store(db, policy, asker, allowance, edits)
    if tokens_on(db, account, name)["live"]:  # an edit may have had the policy release it
        logs.hold(db, asker.log, account, keys, next(iter(givers), ""))
    if grants.add_token_set(db, "match_link", account, name, offer["links"]):
        logs.touch_holder(db, account, name)
    return answer


def _let_go(db: Database, account: str, offer: LogOffer) -> None:
    """Ends an account's holds, and tells its other devices even if the server had lost the log."""
    if offer["holds"]["ended"]:
        logs.note_let_go(db, account, offer["name"])
        logs.change_holds(db, account, offer["name"], offer["holds"])


def _store_if_admitted(
    db: Database, policy: Policy, asker: LogRequest, allowance: Allowance, edits: list[Edit]
) -> None:
    """Stores the last edits of one who has let go of a log. A refusal no longer matters to them."""
    try:
        policy.admit(db, asker, edits)
        _store(db, policy, asker, allowance, edits)
    except Refusal:
        pass


def _store(
    db: Database, policy: Policy, asker: LogRequest, allowance: Allowance, edits: list[Edit]
) -> list[list[str]]:
    """Stores the new edits that the policy allows. Returns the others' ids, with error codes."""
    added, refused = [], []
    for edit in edits:
        if logs.has_edit(db, asker.log, edit["id"]):
            continue
        try:
            _make_room(db, policy, asker.log, allowance, edit)
            policy.check(db, asker, edit)
        except (Refusal, RuleError) as error:
            if error.code == "too_fast":
                raise
            refused.append([edit["id"], error.code])
        else:
            if logs.insert_edit(db, asker.log, edit):
                added.append(edit)
    logs.tell_of(db, asker.log, added)
    return refused


def _make_room(db: Database, policy: Policy, log: int, allowance: Allowance, edit: Edit) -> None:
    """Raises Refusal if the log or the account is too full for an edit."""
    is_access, size = edit["key"].startswith(policy.access_keys), len(json.dumps(edit))
    if not has_room(db, log, ACCESS_ROOM if is_access else 1):
        raise Refusal("over_quota")
    if is_access:
        allowance.take_for_access(size)
    else:
        allowance.take(size)


def _place_of(db: Database, log: int, cursor: str) -> tuple[int] | None:
    """The last edit that a device has read, unless this log has lost some that it has seen."""
    number, seq, seen = [*cursor.split("-"), "", ""][:3]
    if number == str(log) and seq.isdecimal() and len(seq) < 16 and find_change(db, seen):
        return (int(seq),)
    return None


def read_for(db: Database, device: str, account: str, offer: LogOffer) -> LogAnswer:
    """The edits after the device's cursor, less those that it has just sent."""
    name = offer["name"]
    answer: LogAnswer = {"name": name, "holds": tokens_on(db, account, name)}
    log = logs.held_log(db, name, account)
    if log is None:
        return answer
    policy = logs.policy_for(db, name)
    policy.admit(db, LogRequest(log, name, device, account, tuple(offer["keys"])), [])
    place = _place_of(db, log, offer["cursor"]) if offer["cursor"] else (0,)
    if place is None:
        return {**answer, "reset": True}
    edits, seq, more = logs.edits_after(db, log, place[0], PAGE_EDITS, PAGE_BYTES)
    if more and not offer["cursor"] and (first := policy.front_matter(db, log)):
        edits, seq = first, 0  # they come again in their turn, which does no harm
    sent, held = {edit["id"] for edit in offer["edits"]}, logs.keys_held(db, account, name)
    keys = list(dict.fromkeys(held + offer["keys"]))
    usable = usable_keys(db, policy, name, keys, offer["made"], log)
    return {
        **answer,
        "links": grants.token_set(db, "match_link", account, name),
        "keys": held,
        "retired": [key for key in keys if key not in usable]
        + ended_keys(db, policy, name, usable),
        "cursor": f"{log}-{seq}-{cursor_at(db, logs.version(db, log))}",
        "edits": [edit for edit in edits if edit["id"] not in sent],
        "more": more,
    }


def feed_place(db: Database, account: str, feed: str) -> int | None:
    """The change that a feed has reached: None if it is lost, and 0 if another account's."""
    owner, _, cursor = feed.partition("-")
    found = find_change(db, cursor)
    return found and (found[0] if owner == account else 0)


def changed_since(db: Database, account: str, after: int) -> tuple[list[str], str, bool]:
    """The names of the account's logs that have changed, the next feed, and whether more have."""
    sql = """SELECT held.name, max(held.change, coalesce(logs.change, 0)) AS latest
        FROM log_holders AS held LEFT JOIN logs ON number = log
        WHERE account = ? AND latest > ? ORDER BY latest LIMIT ?"""
    rows = db.execute(sql, [account, after, _FEED_PAGE + 1]).fetchall()
    page = rows[:_FEED_PAGE]
    feed = f"{account}-{cursor_at(db, page[-1][1] if page else after)}"
    return [name for name, _ in page], feed, len(rows) > len(page)


def is_up_to_date(db: Database, account: str, answer: LogAnswer) -> bool:
    """Whether nothing has happened to a log since that answer was made."""
    name = answer["name"]
    if answer["holds"] != tokens_on(db, account, name):
        return False
    log = logs.held_log(db, name, account)
    if log is None:
        return True
    if answer.get("links") != grants.token_set(db, "match_link", account, name):
        return False
    has_keys = answer.get("keys") == logs.keys_held(db, account, name)
    return has_keys and answer["cursor"].endswith("-" + cursor_at(db, logs.version(db, log)))
