"""Refereeing and storing a page of uploaded matches, without holding up the tables."""

import json
from dataclasses import dataclass
from functools import partial
from typing import cast

from engine.edits.edit import is_plain
from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, wrong
from engine.games import rules_for
from engine.records.referee import Referee, check_labels
from engine.records.types import Head
from engine.sync.token_sets import check_token_set, end_all, fresh, is_over
from engine.sync.types import Entered, MatchCopy, Reason, TokenSet, UploadResult
from engine.types import Json
from server.access import accounts
from server.api.requests import allowance_for, store
from server.codes import tidy_text
from server.limits import yield_to_tables
from server.refusal import Refusal, refusal_json
from server.store import grants
from server.store.connection import Database
from server.sync import matches
from server.sync.forks import Plan, Planner
from server.sync.matches import change_holds
from server.sync.token_sets import tokens_on
from server.sync.unseen import entered_from, sparing_the_unseen

_LARGEST_PART = 2_000_000
_MOST_LINES = 250_000
_BYTES_A_WRITE = 200_000


@dataclass
class _Offer:
    id: str
    line: MatchCopy | None
    """None for a deletion, or for a mirror, of which only the marks are sent."""
    holds: TokenSet | None
    links: TokenSet
    entered: Entered | None = None
    size: int = 0
    is_deletion: bool = False
    plan: Plan | None = None
    change: int = 0
    fault: Reason | None = None


class Uploads:
    """One request's uploads. An older app settles forks itself, so has `keeps_forks` off."""

    def __init__(self, device: str, account: str, keeps_forks: bool) -> None:
        self._device, self._account, self._keeps_forks = device, account, keeps_forks
        self._allowance = allowance_for(account)
        self._batch: list[_Offer] = []
        self._results: list[UploadResult] = []
        self._answer_bytes = 0

    def results_for(self, uploads: list[object]) -> list[UploadResult]:
        """In order. Once the answer is large it stops short, and the rest are sent again."""
        for upload in uploads:
            offer = _read(mapping(upload, "a match"))
            if offer.id and any(offer.id == each.id for each in self._batch):
                self._store_batch()
            if self._answer_bytes > matches.PAGE_BYTES:
                break
            self._batch.append(offer)
            self._plan(offer)
            if sum(each.size for each in self._batch) > _BYTES_A_WRITE:
                self._store_batch()
        self._store_batch()
        return self._results

    def _holds(self, db: Database, offer: _Offer) -> TokenSet:
        if offer.holds is None:
            return accounts.unmarked_holds(db, self._device, offer.id, offer.is_deletion)
        return offer.holds

    def _plan(self, offer: _Offer) -> None:
        db = store().reader
        if offer.fault is not None:
            return
        row = matches.row_of(db, self._account, offer.id)
        offer.size += len(matches.record_text(db, row)) if row and not row.deleted else 0
        holds = self._holds(db, offer)
        if offer.line is not None:
            offer.plan = Planner(db, self._account, yield_to_tables, self._keeps_forks).plan(
                offer.line, holds, offer.entered or {}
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
        if offer.is_deletion:
            holds = sparing_the_unseen(db, account, offer.id, holds, offer.entered)
        if offer.line is None or offer.plan is None:
            change_holds(db, account, offer.id, holds)
        else:
            offer.plan.carry_out(db)
        if is_over(tokens_on(db, account, offer.id)):
            offer.links = end_all(offer.links)
            if matches.row_of(db, account, offer.id) is None:
                matches.bury(db, account, offer.id)
            matches.note_entered(db, account, offer.id, offer.entered or {})
        if grants.add_token_set(db, "match_link", account, offer.id, offer.links):
            matches.touch(db, account, offer.id)
        offer.change = matches.change_of(db, account, offer.id) or 0

    def _result(self, offer: _Offer) -> UploadResult:
        if offer.fault is not None:
            return {"status": "refused", "reason": offer.fault}
        db, account, plan = store().reader, self._account, offer.plan
        row = matches.row_of(db, account, offer.id)
        # An older app keeps its grave whatever it is told, and would send it for ever.
        is_stored = (plan and plan.is_stored) or (
            offer.is_deletion and (row is None or row.deleted or not self._keeps_forks)
        )
        if row is None or is_stored:
            holds, links = tokens_on(db, account, offer.id), matches.links_to(db, account, offer.id)
            return {"status": "stored", "change": offer.change, "holds": holds, "links": links}
        if offer.line and not plan and not self._keeps_forks:
            # Its pad took it in. With no change to go by, the app will fetch the mirror.
            return {"status": "stored", "change": 0}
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
        marked, entered = holds if holds != fresh() else None, entered_from(upload)
        if upload.get("deleted") or upload.get("is_mirror"):
            match_id = tidy_text(upload.get("id"), "id", 64)
            if not is_plain(match_id):
                raise wrong("id", "letters, digits and dashes", match_id)
            return _Offer(match_id, None, marked, links, entered, 0, bool(upload.get("deleted")))
        head = mapping(required(upload, "head"), "head")
        text = string(required(upload, "log"), "log", _LARGEST_PART)
        size = len(json.dumps(head))
        if size > _LARGEST_PART:
            raise Refusal("too_large")
        line = _refereed(head, text)
        return _Offer(line["head"]["id"], line, marked, links, entered, size + len(text))
    except (RuleError, Refusal) as error:
        return _Offer("", None, None, fresh(), fault=_reason(error))


def _refereed(head: Json, text: str) -> MatchCopy:
    rules_for(required(head, "rules"))
    check_labels(head)
    for hand in sequence(head.get("hands", []), "hands"):
        mapping(mapping(hand, "a hand").get("outcome", {}), "outcome")
    if text.count("\n") > _MOST_LINES:
        raise Refusal("too_large")
    yield_to_tables()
    log = text.split("\n") if text else []
    referee = Referee(matches.record_in_slices(cast(Head, head), log, yield_to_tables))
    for _ in referee.follow_in_slices():
        yield_to_tables()
    return {"head": referee.head, "log": referee.log, "summary": referee.progress.summary}
