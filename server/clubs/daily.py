"""The daily deal on the server: checking an attempt, and a club's board."""

from datetime import UTC, datetime, timedelta

from engine.clubs.types import DailyLine, MemberId
from engine.daily.attempts import LOG_NAME, counted_day
from engine.daily.calendar import is_date
from engine.daily.deal import check_day
from engine.edits.types import Edit
from server.access.accounts import author_of, devices_of
from server.clubs.club_index import club_log, read_roster
from server.refusal import Refusal
from server.store.connection import Database, LogRequest, Policy
from server.sync import logs

_EARLIEST_ZONE = timedelta(hours=14)
_MOST_DAYS_AT_ONCE = 25
"""A day is about 17 edits, so an honest page of 200 has 12. Replaying 200 would stall tables."""


class DailyPolicy(Policy):
    """Replays each day's result once, as it arrives. The first to arrive stands."""

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        if sum(edit["key"].startswith("day/") for edit in edits) > _MOST_DAYS_AT_ONCE:
            raise Refusal("too_large")

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        kind, _, date = edit["key"].partition("/")
        if kind != "day":
            return
        if not is_date(date) or date > (datetime.now(UTC) + _EARLIEST_ZONE).date().isoformat():
            raise Refusal("no_such_day")
        if logs.read_log(db, asker.log, [edit["key"]]).history(edit["key"]):
            raise Refusal("already_played")
        check_day(date, edit["value"])


def daily_board(db: Database, club: str, date: str) -> list[DailyLine]:
    """Members' results for a day, best first. Of one person's two tries, the worse stands."""
    log = club_log(db, club)
    roster = read_roster(db, log)
    lines: list[DailyLine] = []
    for account in logs.holders(db, log):
        authors = map(author_of, devices_of(db, account))
        member = next((roster.phones[each] for each in authors if each in roster.phones), None)
        attempts = logs.held_log(db, LOG_NAME, account)
        if member and attempts and roster.footing(member) in ("organiser", "member"):
            if day := counted_day(logs.read_log(db, attempts, ["day/" + date]), date):
                person, name = roster.person(member), roster.name(member)
                lines.append(
                    {"member": person, "name": name, "won": day["won"], "pips": day["pips"]}
                )
    lines.sort(key=_best_first)
    worst: dict[MemberId, DailyLine] = {line["member"]: line for line in lines}
    return sorted(worst.values(), key=_best_first)


def _best_first(line: DailyLine) -> tuple[int, int]:
    return (-line["won"], -line["pips"])
