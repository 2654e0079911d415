"""Refereeing and storing a page of uploaded matches, without holding up the tables."""

import json
from dataclasses import dataclass
from functools import partial
from typing import cast

from engine.edits.edit import is_plain
from engine.edits.log import Log
from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, wrong
from engine.games import rules_for
from engine.pad.from_record import import_record, is_pad
from engine.pad.table_ids import renamed_table_id
from engine.records.referee import Referee, check_labels
from engine.records.types import Head
from engine.sync.pads import PAD
from engine.sync.token_sets import check_token_set, end_all, fresh, is_over
from engine.sync.types import Entered, LogOffer, MatchCopy, Reason, TokenSet, UploadResult
from engine.types import Json
from server.access import accounts
from server.access.sittings import note_match
from server.api.requests import allowance_for, relay, store
from server.codes import tidy_text
from server.limits import yield_to_tables
from server.refusal import Refusal, refusal_json
from server.store import grants
from server.store.connection import Database
from server.sync import logs, matches
from server.sync.exchange import take_offer
from server.sync.forks import Plan, Planner
from server.sync.matches import change_holds
from server.sync.token_sets import tokens_on
from server.sync.unseen import entered_from, sparing_the_unseen

_LARGEST_PART = 2_000_000
_MOST_ACTIONS = 250_000
_BYTES_A_WRITE = 200_000
_LONGEST_ANSWER = 400_000


@dataclass
class _Offer:
    id: str
    copy: MatchCopy | None
    """None for a deletion."""
    holds: TokenSet | None
    links: TokenSet
    entered: Entered | None = None
    size: int = 0
    plan: Plan | None = None
    change: int = 0
    fault: Reason | None = None


class Uploads:
    """One request's uploads."""

    def __init__(self, device: str, account: str) -> None:
        self._device, self._account = device, account
        self._allowance = allowance_for(account)
        self._batch: list[_Offer] = []
        self._results: list[UploadResult] = []
        self._answer_bytes = 0

    def results_for(self, uploads: list[object]) -> list[UploadResult]:
        """Stores them in order. A large answer stops short, and the rest are sent again."""
        for upload in uploads:
            offer = _read(mapping(upload, "a match"))
            if offer.id and any(offer.id == each.id for each in self._batch):
                self._store_batch()
            if self._answer_bytes > _LONGEST_ANSWER:
                break
            if offer.copy and is_pad(offer.copy["head"], offer.copy["log"]):
                self._store_batch()
                self._results.append(self._store_pad(offer, offer.copy))
                continue
            if offer.copy:
                relay().hear_receipt(offer.copy)
            self._batch.append(offer)
            self._plan(offer)
            if sum(each.size for each in self._batch) > _BYTES_A_WRITE:
                self._store_batch()
        self._store_batch()
        return self._results

    def _holds(self, db: Database, offer: _Offer, kind: str = "") -> TokenSet:
        if offer.holds is None:
            return accounts.unmarked_holds(db, self._device, kind + offer.id, offer.copy is None)
        return offer.holds

    def _store_pad(self, offer: _Offer, copy: MatchCopy) -> UploadResult:
        """Adds a program's record of a pad to that pad's log, as a device would offer it."""

        def work(db: Database) -> UploadResult:
            accounts.require_account(db, self._device, self._account)
            log = logs.held_log(db, PAD + renamed_table_id(copy["head"]["id"]), self._account)
            known = Log() if log is None else logs.read_log(db, log)
            offer.id, edits = import_record(known, copy["head"], copy["log"])
            as_log: LogOffer = {
                "name": PAD + offer.id,
                "keys": [],
                "made": [],
                "holds": self._holds(db, offer, PAD),
                "links": offer.links,
                "cursor": "",
                "edits": edits,
                "entered": None,
            }
            answer = take_offer(db, self._device, self._account, self._allowance, as_log)
            if not answer["holds"]["live"]:
                raise Refusal("not_found")
            if answer["refused"]:
                raise RuleError("pad_full")
            links = matches.links_to(db, self._account, as_log["name"])
            return {"status": "stored", "change": 0, "holds": answer["holds"], "links": links}

        try:
            return store().write(work)
        except (RuleError, Refusal) as error:
            if isinstance(error, Refusal) and (error.status >= 500 or error.code == "too_fast"):
                raise
            return {"status": "refused", "reason": _reason(error)}

    def _plan(self, offer: _Offer) -> None:
        db = store().reader
        if offer.fault is not None:
            return
        row = matches.row_of(db, self._account, offer.id)
        offer.size += len(matches.record_text(db, row)) if row and not row.deleted else 0
        holds = self._holds(db, offer)
        if offer.copy is not None:
            offer.plan = Planner(db, self._account, yield_to_tables).plan(
                offer.copy, holds, offer.entered or {}
            )
        self._allowance.note_tokens(holds, tokens_on(db, self._account, offer.id))
        self._allowance.note_tokens(offer.links, matches.links_to(db, self._account, offer.id))
        try:
            self._allowance.take(offer.plan.growth if offer.plan else 0)
        except Refusal as refusal:
            if refusal.code != "over_quota":
                raise
            offer.fault = _reason(refusal)

    def _store_batch(self) -> None:
        batch, self._batch = self._batch, []
        while batch:
            done = store().write(partial(self._write, batch))
            for offer in batch[:done]:
                self._results.append(self._result(offer))
            batch = batch[done:]
            if batch:  # its match changed after it was read
                self._plan(batch[0])

    def _write(self, batch: list[_Offer], db: Database) -> int:
        accounts.require_account(db, self._device, self._account)
        for done, offer in enumerate(batch):
            if offer.fault is None:
                if offer.plan is not None and not offer.plan.is_current(db):
                    return done
                self._apply(db, offer)
        return len(batch)

    def _apply(self, db: Database, offer: _Offer) -> None:
        account, holds = self._account, self._holds(db, offer)
        if offer.plan is None:
            spare = partial(sparing_the_unseen, db, account, seen=offer.entered)
            change_holds(db, account, offer.id, spare(offer.id, holds))
            if logs.held_log(db, pad := PAD + offer.id, account):
                logs.change_holds(db, account, pad, spare(pad, self._holds(db, offer, PAD)))
        else:
            offer.plan.carry_out(db)
        if offer.copy:
            note_match(db, account, offer.copy["head"])
        if is_over(tokens_on(db, account, offer.id)):
            offer.links = end_all(offer.links)
            if matches.row_of(db, account, offer.id) is None:
                matches.leave_tombstone(db, account, offer.id)
            matches.note_entered(db, account, offer.id, offer.entered or {})
        if grants.add_token_set(db, "match_link", account, offer.id, offer.links):
            matches.touch(db, account, offer.id)
        offer.change = matches.change_of(db, account, offer.id) or 0

    def _result(self, offer: _Offer) -> UploadResult:
        if offer.fault is not None:
            return {"status": "refused", "reason": offer.fault}
        db, account, plan = store().reader, self._account, offer.plan
        row = matches.row_of(db, account, offer.id)
        if row is None or (plan.is_stored if plan else row.deleted):
            holds, links = tokens_on(db, account, offer.id), matches.links_to(db, account, offer.id)
            return {"status": "stored", "change": offer.change, "holds": holds, "links": links}
        theirs = matches.server_copy(db, row)
        self._answer_bytes += len(row.record or theirs.get("log", ""))
        return {"status": "differs", "theirs": theirs}


def _reason(error: RuleError | Refusal) -> Reason:
    fault: Json = refusal_json(error)
    if isinstance(error, RuleError):
        fault |= {"hand": error.hand, "action": error.action}
    return cast(Reason, fault)


def _read(upload: Json) -> _Offer:
    try:
        holds = check_token_set(upload["holds"], "holds") if "holds" in upload else fresh()
        links = check_token_set(upload.get("links", {}), "links")
        named, entered = holds if holds != fresh() else None, entered_from(upload)
        if upload.get("deleted"):
            match_id = tidy_text(upload.get("id"), "id", 64)
            if not is_plain(match_id):
                raise wrong("id", "letters, digits and dashes", match_id)
            return _Offer(renamed_table_id(match_id), None, named, links, entered)
        head = mapping(required(upload, "head"), "head")
        text = string(required(upload, "log"), "log", _LARGEST_PART)
        size = len(json.dumps(head))
        if size > _LARGEST_PART:
            raise Refusal("too_large")
        copy = _refereed(head, text)
        return _Offer(copy["head"]["id"], copy, named, links, entered, size + len(text))
    except (RuleError, Refusal) as error:
        return _Offer("", None, None, fresh(), fault=_reason(error))


def _refereed(head: Json, text: str) -> MatchCopy:
    rules_for(required(head, "rules"))
    check_labels(head)
    for hand in sequence(head.get("hands", []), "hands"):
        mapping(mapping(hand, "a hand").get("outcome", {}), "outcome")
    if text.count("\n") > _MOST_ACTIONS:
        raise Refusal("too_large")
    yield_to_tables()
    log = text.split("\n") if text else []
    referee = Referee(matches.record_in_slices(cast(Head, head), log, yield_to_tables))
    for _ in referee.follow_in_slices():
        yield_to_tables()
    return {"head": referee.head, "log": referee.log, "summary": referee.progress.summary}
