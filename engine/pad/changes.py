"""What a person can do to a pad, as new values for its log's registers."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for
from engine.pad.lines import LINE, MOST_LINES, checked_entry
from engine.pad.sheet import extras_in, score_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.pad.lines import Line
    from engine.pad.sheet import Row, Sheet
    from engine.pad.types import Changes, Entry, Written
    from engine.play.rules import Rules
    from engine.play.types import Bonus, Extra, ExtraCode

USUAL_PENALTY = 25


def new_pad(rules: Rules, started: str) -> Changes:
    return {"game": {"rules": rules.id, "options": rules.options}, "started": started}


def name_all(players: list[str], sides: list[str]) -> Changes:
    changes: Changes = {f"player/{seat}": name for seat, name in enumerate(players)}
    changes.update({f"side/{side}": name for side, name in enumerate(sides)})
    return changes


def hand(
    rules: Rules,
    winner: int | None,
    points: list[int] | None = None,
    bonus: Bonus | None = None,
    extras: list[Extra] | None = None,
) -> Entry:
    """A hand of which only the points are known. Where everyone scores, the fewest wins it."""
    points = points or [0] * rules.side_count
    if rules.points_to == "everyone":
        winner = rules.leader(points)
    return {"noted": {"winner": winner, "points": points, "bonus": bonus, "extras": extras or []}}


def in_mid_hand(extras: list[Extra]) -> Entry:
    return {"noted": {"extras": extras, "finished": False}}


def add(sheet: Sheet, line_id: str, entry: Entry, above: Row | None = None) -> Changes:
    """Writes a line. Raises RuleError if no hand could end that way, or the match is over."""
    if len(sheet.lines) >= MOST_LINES:
        raise RuleError("pad_full")
    score_entry(above.start if above else sheet.progress, entry)
    written: Written = {
        "entry": checked_entry(entry),
        "after": [line.id for line in sheet.lines if not line.children],
    }
    if above:
        written["before"] = above.line.id
    return {LINE + line_id: written}


def correct(row: Row, entry: Entry) -> Changes:
    """Changes what a line says. Raises RuleError if no hand could end that way."""
    if row.start.match.winner is None:
        score_entry(row.start, entry)
    return {LINE + row.line.id: {**row.line.written, "entry": checked_entry(entry)}}


def strike(line: Line, is_struck: bool = True) -> Changes:
    """Crosses a line out, or puts it back. It keeps what it said."""
    return {LINE + line.id: {**line.written, "struck": is_struck}}


def retarget(sheet: Sheet, target: object) -> Changes:
    """Changes the score that ends the match. Raises RuleError."""
    return {"target": rules_for(sheet.rules.id, {**sheet.rules.options, "target": target}).target}


def settle_fork(runs: list[list[Line]], kept: int | None) -> Changes:
    """Keeps one phone's run of lines and crosses out the others; with None, keeps them all."""
    return {
        LINE + line.id: {**line.written, "settled": True, "struck": kept not in (None, index)}
        for index, run in enumerate(runs)
        for line in run
    }


def settle_line(line: Line, kept: int) -> Changes:
    return {LINE + line.id: line.versions[kept]}


def keep_both(sheet: Sheet, line: Line, line_id: str) -> Changes:
    """Makes two lines of a line's two versions, when they were really two hands."""
    after = [each.id for each in sheet.lines if not each.children]
    other: Written = {"entry": line.versions[-2]["entry"], "after": after, "before": line.id}
    return {LINE + line.id: line.written, LINE + line_id: other}


def undoing(sheet: Sheet, changes: Changes) -> Changes:
    """What takes those changes back. Work it out before making them."""
    undo: Changes = {}
    for key, value in changes.items():
        undo[key] = sheet.log.value(key)
        if undo[key] is None and key.startswith(LINE) and isinstance(value, dict):
            undo[key] = {**value, "struck": True}
    return undo


def take_back_last(sheet: Sheet) -> Changes:
    if sheet.ending:
        return {"ended": None}
    return strike(sheet.rows[-1].line) if sheet.rows else {}


def send_again(sheet: Sheet) -> Changes:
    """Asks the server to give an event's desk the result that it took back."""
    return {"resent": len(sheet.log.history("resent")) + 1}


def quick_extras(sheet: Sheet) -> list[tuple[ExtraCode, int]]:
    """What one tap can give a side in mid-hand. A penalty is worth what the last one was."""
    rules = sheet.rules
    extras = [extra for extra in rules.extras(sheet.summary["hands"]) if extra[0] != "premio"]
    if rules.points_to != "winner":
        return extras
    given = [each for row in sheet.rows for each in extras_in(row.line.entry, rules)]
    penalties = [each["points"] for each in given if each["code"] == "penalty"]
    return [*extras, ("penalty", penalties[-1] if penalties else USUAL_PENALTY)]
