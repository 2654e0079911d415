"""The line between a desk and its tables' score pads, which needs no screen to be open.

The server reads each table's score from its pad's log, and writes the desk's news into that log:
the game, the names, the `desk`'s ruling, and the rest under `event`.
"""

from collections.abc import Mapping

from engine.edits.types import Edit
from engine.errors import RuleError
from engine.pad.changes import name_all
from engine.pad.sheet import LONGEST_NAME, Sheet, read_news
from engine.pad.types import Changes, EventNews, Ruling
from engine.sync.pads import PAD
from engine.tournament.event import is_pending, players_of, winner_in
from engine.tournament.registers import match_key
from engine.tournament.results import find_match
from engine.tournament.types import Event, EventMatch
from server.events.live_events import Live, live_event, log_of_code, stored_event
from server.events.table_reports import (
    as_reported,
    last_report,
    refuse_the_removed,
    take_report,
    tokens_of,
)
from server.events.table_tokens import admitted_by, pad_log
from server.refusal import Refusal
from server.store.connection import Database, column
from server.sync import logs


def ruling_on(event: Event, match: EventMatch) -> Ruling | None:
    """The result that the desk has saved, with the winner as a side."""
    if is_pending(match):
        return None
    winner = winner_in(event, match)
    return {
        "score": match.get("score", [0, 0]),
        "winner": None if winner is None else match["teams"].index(winner),
        "forfeit": "forfeit" in match,
    }


def members_at(event: Event, match: EventMatch) -> list[list[str]]:
    """Those who play a match on each side, or the team's name if it lists none."""
    sides = zip(match["teams"], players_of(event, match))
    return [players or [event["teams"][team]] for team, players in sides]


def teams_at(event: Event, match: EventMatch) -> list[str]:
    """The sides' names. A team with no title is called after those who play this match."""
    titles, members = event["teams"], event["members"]
    return [
        " & ".join(players) if titles[team] == " & ".join(members[team]) else titles[team]
        for team, players in zip(match["teams"], members_at(event, match))
    ]


def round_of(event: Event, match: EventMatch) -> int:
    return next(n for n, matches in enumerate(event["rounds"], 1) if match in matches)


def _names_and_ruling(event: Event, match: EventMatch) -> Changes:
    members = members_at(event, match)
    # The third player of a team of three shares a seat.
    players = [" / ".join(members[seat % 2][seat // 2 :: 2])[:LONGEST_NAME] for seat in range(4)]
    teams = [name[:LONGEST_NAME] for name in teams_at(event, match)]
    return {**name_all(players, teams), "desk": ruling_on(event, match)}


def _by_token(event: Event) -> dict[str, tuple[str, object]]:
    """For each token, the key of its match's result, and all that its pad is told."""
    return {
        token: (
            "result/" + match_key(event, number, match),
            (_names_and_ruling(event, match), match.get("clock"), event.get("deleted")),
        )
        for number, matches in enumerate(event["rounds"], 1)
        for match in matches
        for token in tokens_of(match)
    }


def tell_tables(db: Database, live: Live, before: Event | None, edits: list[Edit]) -> None:
    """Passes a change in a desk's log on to the pads that it concerns."""
    old, new = _by_token(before) if before else {}, _by_token(live.event)
    written = {edit["key"] for edit in edits}
    for token, (result_key, _) in {**old, **new}.items():
        if old.get(token) != new.get(token) or result_key in written:
            if log := pad_log(db, live.code, token):
                exchange(db, log, is_written_on=False)


def exchange(db: Database, log: int, is_written_on: bool) -> None:
    """Gives the desk a pad's score, and the pad the desk's news. Other pads are left alone.

    `is_written_on` says that a phone has just changed the pad. Each write that this makes calls
    it again, which then finds nothing left to do.
    """
    pad_id = logs.name_of(db, log).removeprefix(PAD)
    if (table := admitted_by(db, pad_id, log)) is None:
        return
    code, token = table
    news = read_news(logs.read_log(db, log, ["event"])) or {"code": code}
    live = stored_event(db, "log", log_of_code(db, code))
    match = find_match(live.event, token) if live and not live.event.get("deleted") else None
    if live is None or match is None:  # the last ruling outlives its match
        _write(db, log, {"event": {**news, "is_gone": True}})
        return
    event, ruled_at = live.event, _ruled_at(db, live, match)
    if ruled_at < news.get("ruled_at", 0):
        return  # this database has lost a ruling, which a desk will bring back
    fresh: EventNews = {"code": code, "ruled_at": ruled_at}
    if "clock" in match:
        fresh["clock"] = match["clock"]
    if "received" in news:
        fresh["received"] = news["received"]
    try:
        sheet = Sheet(pad_id, logs.read_log(db, log))
        _hear_pad(db, live, match, log, sheet, fresh, is_written_on)
    except RuleError:  # a phone has only just opened it
        game = {"rules": event["rules"], "options": event["options"], "table": match["table"]}
        _write(db, log, {"game": game, "event": fresh, **_names_and_ruling(event, match)})
        return
    event = live_event(db, code).event
    if match := find_match(event, token):
        _write(db, log, {"event": fresh, **_names_and_ruling(event, match)})


def _ruled_at(db: Database, live: Live, match: EventMatch) -> int:
    """The clock of the last edit that an official made to a match's result, or 0."""
    key = "result/" + match_key(live.event, round_of(live.event, match), match)
    edits = logs.read_log(db, live.log, [key]).history(key)
    return max((edit["clock"] for edit in edits if edit["by"] != "server"), default=0)


def _hear_pad(
    db: Database,
    live: Live,
    match: EventMatch,
    log: int,
    sheet: Sheet,
    news: EventNews,
    is_written_on: bool,
) -> None:
    """Reports what the pad has not reported yet, and notes in `news` what became of a result."""
    report, last = sheet.report(), last_report(db, live.code, match)
    is_news = last is None or as_reported(last) != report
    if not report["is_final"]:
        is_news = is_news and ("received" in news or (is_written_on and bool(sheet.lines)))
    elif news.get("received") == report:
        # Only a database that has lost it needs it again, and not if an official took it back.
        is_news = not (last and last["is_final"]) and not (is_pending(match) and news["ruled_at"])
    news.pop("received", None)
    try:
        if is_news:
            for writer in _last_writer(db, log):
                refuse_the_removed(db, live, writer)
            with db.atomic():
                take_report(db, live, match, report)
    except (Refusal, RuleError):
        news["is_refused"] = True
    else:
        if report["is_final"]:
            news["received"] = report


def _last_writer(db: Database, log: int) -> list[str]:
    """The device that last wrote on a pad, if this server knows it."""
    sql = """SELECT devices.id FROM devices, (
        SELECT json_extract(edit, '$.by') AS author FROM log_edits
        WHERE log = ? AND author != 'server' ORDER BY seq DESC LIMIT 1)
        WHERE devices.id > author AND devices.id < author || 'g' AND length(author) = 16"""
    return column(db, sql, log)


def _write(db: Database, log: int, values: Mapping[str, object]) -> None:
    """Writes the values that differ from what stands, unless a key has nothing to be emptied."""
    stored = logs.read_log(db, log, values)
    logs.append(db, log, {k: v for k, v in values.items() if v is not None or stored.history(k)})
