"""What tables report to their desk. Pads, online tables and programs all use `take_report`."""

import json
import logging

from engine.errors import RuleError
from engine.pad.types import Report
from engine.records.types import Summary
from engine.tournament import types as tournament
from engine.tournament.event import all_matches, event_score, is_pending
from engine.tournament.results import hear
from engine.tournament.types import Event, EventMatch
from server.events import live_events
from server.events.live_events import Live
from server.refusal import Refusal
from server.store.connection import Database, column, one
from server.sync import logs

_MOST_CHANGES_OF_MIND = 20
_SO_FAR = "SELECT body FROM event_messages WHERE event = ?"
_log = logging.getLogger(__name__)


class KeptReport(Report):
    token: str
    by: str
    """The device that sent it over HTTP, if one did."""
    changes: int
    """How often the table has changed the desk's log."""
    decided: int
    """When the table last decided the match, or 0."""


def tokens_of(match: EventMatch) -> list[str]:
    """A match has several tokens if two officials paired its round apart."""
    return [match["token"], *match.get("other_tokens", [])] if "token" in match else []


def _slot(match: EventMatch) -> str:
    """Where a table's last report is kept. It has one place, so it can crowd out no other."""
    return "table " + min(tokens_of(match), default="")


def last_report(db: Database, code: str, match: EventMatch) -> KeptReport | None:
    row = one(db, _SO_FAR + " AND slot = ?", code, _slot(match))
    return row and json.loads(row[0])


def as_reported(kept: KeptReport) -> Report:
    """A report without what the server has noted on it."""
    return {k: v for k, v in kept.items() if k in Report.__annotations__}  # type: ignore[return-value]


def scores_so_far(db: Database, code: str) -> dict[str, list[int]]:
    """The score that each table last reported, by its token."""
    return {each["token"]: each["score"] for each in map(json.loads, column(db, _SO_FAR, code))}


def move_report(db: Database, code: str, match: EventMatch, token: str) -> None:
    """Keeps a table's last report for the token that is about to replace the match's own."""
    db.execute(
        """UPDATE event_messages SET slot = 'table ' || ?1, body = json_set(body, '$.token', ?1)
        WHERE event = ?2 AND slot = ?3""",
        [token, code, _slot(match)],
    )


def refuse_the_removed(db: Database, live: Live, device: str) -> None:
    """Refuses a score from someone who was removed from the desk, or from its club."""
    if logs.policy_of(db, live.log).has_removed(db, live.log, device):
        raise Refusal("not_now")


def take_report(db: Database, live: Live, match: EventMatch, report: Report, by: str = "") -> None:
    """Keeps a score so far, or gives the desk a result. A score after a result takes it back.

    Raises Refusal or RuleError, after which the write must be undone.
    """
    last, token = last_report(db, live.code, match), match.get("token", "")
    said: tournament.Report = {**report, "token": token}  # type: ignore[typeddict-item]
    now, decided = live_events.event_time(), last.get("decided", 0) if last else 0
    if last and last["is_final"] and not report["is_final"]:
        said.update({"retracts": last["score"], "age": now - decided})
    elif report["is_final"] and is_pending(match):
        decided = now
    changes = last.get("changes", 0) if last else 0
    kept: KeptReport = {**report, "token": token, "by": by, "changes": changes, "decided": decided}
    _keep(db, live.code, match, kept)  # first, since a change to the desk's log looks at it

    def tell_desk(event: Event) -> None:
        if report["is_final"] and is_pending(match):  # the desk has taken back what it heard
            match.pop("heard", None)
        hear(event, match, said)

    if (report["is_final"] or "retracts" in said) and live_events.change_event(db, live, tell_desk):
        if changes >= _MOST_CHANGES_OF_MIND or not live_events.has_room(db, live.log):
            raise Refusal("too_large")
        _keep(db, live.code, match, {**kept, "changes": changes + 1})


def _keep(db: Database, code: str, match: EventMatch, kept: KeptReport) -> None:
    sql = "INSERT OR REPLACE INTO event_messages (event, slot, body) VALUES (?, ?, ?)"
    db.execute(sql, [code, _slot(match), json.dumps(kept)])
    live_events.touch(db, code)


def hear_table(
    db: Database, code: str, table: str, summary: Summary, is_time_up: bool, conceded: int | None
) -> None:
    """Reports the score at one of an event's online tables. It never fails that table's write."""
    try:
        live = live_events.live_event(db, code)
        winner = summary["winner"]
        report: Report = {
            "score": event_score(live.event["rules"], summary),
            "is_final": is_time_up or winner is not None,
        }
        if conceded is not None:
            report["conceded"] = conceded
        elif winner is not None:
            report["winner"] = winner
        for match in [each for each in all_matches(live.event) if each.get("online") == table][:1]:
            with db.atomic():
                take_report(db, live, match, report)
    except (Refusal, RuleError) as error:
        _log.info("an event did not take its table's score: %s", error)
