"""A pad's log, replayed: its lines with their points, its totals, and the match that it makes."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, sequence, whole
from engine.games import rules_for
from engine.pad.lines import forks_in, lines_of
from engine.play.noted import noted_action, stopped_action
from engine.play.scored import scored_action
from engine.records.progress import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.pad.lines import Line
    from engine.pad.types import Ending, Entry, EventNews, PadHead, Report, Ruling, Written
    from engine.play.rules import Rules
    from engine.play.types import Extra, Result
    from engine.records.progress import Progress
    from engine.records.types import Summary

LONGEST_NAME = 80


class Row:
    """A line as it counts. It is `number`'s hand, or points written during that hand."""

    def __init__(self, line: Line, start: Progress) -> None:
        self.line = line
        self.start = self.end = start
        self.actions: list[str] = []
        self.number = start.summary["hands"] + 1
        self.gains = [0] * len(start.summary["score"])
        self.result: Result | None = None
        self.counts = False
        self.fault: RuleError | None = None
        if start.match.winner is None:
            try:
                self._count()
            except RuleError as error:
                self.fault = error

    def _count(self) -> None:
        self.end, self.actions = score_entry(self.start, self.line.entry)
        before, after = self.start.summary["score"], self.end.summary["score"]
        self.counts, self.gains = True, [now - then for now, then in zip(after, before)]
        self.result = self.end.match.result if is_hand(self.line.entry) else None


def is_hand(entry: Entry) -> bool:
    return "outcome" in entry or ("noted" in entry and entry["noted"].get("finished", True))


def extras_in(entry: Entry, rules: Rules) -> list[Extra]:
    extras = list(entry.get("noted", {}).get("extras", []))
    for seat, latest in entry.get("passes", []):
        side, points = rules.pass_award(seat % rules.seat_count, latest % rules.seat_count)
        if points:
            is_plain = points == rules.pass_award(1, 0)[1]
            extras.append(
                {"side": side, "code": "pass" if is_plain else "corrido", "points": points}
            )
    return extras


def score_entry(start: Progress, entry: Entry) -> tuple[Progress, list[str]]:
    """The match after a line, and that line as actions. Raises RuleError."""
    actions = []
    if "noted" in entry:
        actions.append(noted_action(entry["noted"]))
    elif extras := extras_in(entry, start.match.rules):
        actions.append(noted_action({"extras": extras, "finished": False}))
    progress = start.advance(actions[0])[0] if actions else start
    if "outcome" in entry:
        try:
            actions.append(scored_action(entry["outcome"]))
            progress = progress.advance(actions[-1])[0]
        except RuleError as error:
            if error.code != "may_not_open":  # which only means that an earlier hand was corrected
                raise
            opener = progress.match.standing.openers[0]
            actions[-1] = scored_action({**entry["outcome"], "opener": opener})
            progress = progress.advance(actions[-1])[0]
    return progress, actions


def read_news(log: Log) -> EventNews | None:
    """What the server has told a table's pad about its event. None for a pad at home."""
    given = log.value("event")
    if not isinstance(given, dict) or not isinstance(given.get("code"), str):
        return None
    if not all([isinstance(given.get(key, 0), int) for key in ("clock", "ruled_at")]):
        return {"code": given["code"]}
    return given  # type: ignore[return-value]


def _read_score(given: object) -> list[int]:
    return [whole(points, "score", 0, 10**7) for points in sequence(given, "score")[:2]]


class Sheet:
    """What a pad's log adds up to. Raises RuleError only if the log names no game that we have.

    A line after the end of the match is kept but does not count, so correcting the line that
    ended it, or raising the target, brings it back.
    """

    def __init__(self, pad_id: str, log: Log, earlier: Sheet | None = None) -> None:
        """Replays the log. Given an `earlier` sheet, it works out only what has changed."""
        self.id, self.log = pad_id, log
        self._game = mapping(log.value("game"), "game")
        self.rules = rules_for(self._game.get("rules"), self._game.get("options"))
        try:
            options = {**self.rules.options, "target": log.value("target", self.rules.target)}
            self.rules = rules_for(self.rules.id, options)
        except RuleError:
            pass
        self.players = [self._text(f"player/{seat}") for seat in range(self.rules.seat_count)]
        self.side_names = [self._text(f"side/{side}") for side in range(self.rules.side_count)]
        self.scorer, self.next_pad = self._text("scorer"), self._text("next")
        self.news = read_news(log)
        self.event = self.news["code"] if self.news else ""
        self.table = str(self._game.get("table", ""))
        self._checked: dict[str, Written] = earlier._checked if earlier else {}
        self.lines = lines_of(log, self._checked)
        self.forks = forks_in(self.lines)
        self.disputed = [line for line in self.lines if len(line.versions) > 1]
        self.rows: list[Row] = []
        self.actions: list[str] = []
        self.progress = begin(self._head())
        is_same_game = earlier and earlier.rules is self.rules and earlier._game is self._game
        self._count_lines(earlier.rows if earlier and is_same_game else [])
        self.played = self.progress
        """The match as its lines leave it, before any clock, concession or ruling."""
        self.ending, self.ruling = self._read_ending(), self._read_ruling()
        self._end()
        self.desk_score = self._desk_score()
        self.summary: Summary = self.progress.summary.copy()
        self.summary["score"] = self.desk_score or self.summary["score"]
        self.winner = self.summary["winner"]
        self.is_over = self.winner is not None or self.ruling is not None

    def _text(self, key: str) -> str:
        value = self.log.value(key)
        return value[:LONGEST_NAME] if isinstance(value, str) else ""

    def _count_lines(self, known: list[Row]) -> None:
        for index, line in enumerate([line for line in self.lines if not line.is_struck]):
            if index < len(known) and known[index].line.written is line.written:
                row = known[index]
                row.line = line
            else:
                row, known = Row(line, self.progress), []
            self.rows.append(row)
            self.progress = row.end
            self.actions += row.actions

    def _read_ending(self) -> Ending | None:
        given = self.log.value("ended")
        if not isinstance(given, dict) or self.progress.match.winner is not None:
            return None
        if given.get("by") == "concession" and given.get("side") in range(self.rules.side_count):
            return {"by": "concession", "side": int(given["side"])}
        return {"by": "clock"} if given.get("by") == "clock" and self.leader() is not None else None

    def _read_ruling(self) -> Ruling | None:
        try:
            given = mapping(self.log.value("desk"), "desk")
            return {
                "score": _read_score(given.get("score")),
                "winner": one_of(given.get("winner"), "winner", (None, 0, 1)),
                "forfeit": given.get("forfeit") is True,
            }
        except RuleError:
            return None

    def _desk_score(self) -> list[int] | None:
        """The desk's score if it is not the table's. An imported pad has it from its record."""
        score = self.ruling["score"] if self.ruling and not self.ruling["forfeit"] else []
        try:
            score = score if self.event else _read_score(self._game.get("desk_score", []))
        except RuleError:
            return None
        return score if len(score) == self.rules.side_count and score != self.totals() else None

    def _end(self) -> None:
        if self.ending and "side" in self.ending:
            self._apply(f"{self.rules.seats_of(self.ending['side'])[0]} concede")
        elif self.ending:
            self._apply(stopped_action("clock", self.leader() or 0))
        ruled = self.ruling["winner"] if self.ruling else None
        if ruled is not None and ruled != self.progress.match.winner:
            self._apply(stopped_action("desk", ruled))

    def _apply(self, action: str) -> None:
        self.progress = self.progress.advance(action)[0]
        self.actions.append(action)

    def totals(self) -> list[int]:
        """Each side's total. At an event it is what the desk counts: in Six Love, hands won."""
        if not self.event:
            return list(self.played.summary["score"])
        from engine.tournament.event import event_score  # a pad at home never loads the desk's

        return event_score(self.rules.id, self.played.summary)

    def leader(self) -> int | None:
        return self.rules.leader(self.totals())

    def has_clash(self) -> bool:
        return bool(self.forks or self.disputed or len(self.log.standing("target")) > 1)

    def is_overruled(self) -> bool:
        """Whether the desk has saved something other than how the table ended its match."""
        ruling, ending = self.ruling, self.ending
        if ruling is None or ending is None:
            return False
        if "side" in ending:
            return not ruling["forfeit"] or ruling["winner"] == ending["side"]
        return ruling["forfeit"]

    def report(self) -> Report:
        """What the table has to tell the desk. It is not final while two phones disagree."""
        winner = self.leader() if self.ending else self.played.match.winner
        is_over = winner is not None or self.ending is not None
        report: Report = {"score": self.totals(), "is_final": is_over and not self.has_clash()}
        if report["is_final"]:
            if self.ending and "side" in self.ending:
                report["conceded"] = self.ending["side"]
            elif winner is not None:
                report["winner"] = winner
            if resent := len(self.log.history("resent")):
                report["resent"] = resent
        return report

    def is_received(self) -> bool:
        """Whether the desk has been given the result as it now stands."""
        return self.news is not None and self.news.get("received") == self.report()

    def _head(self) -> PadHead:
        head: PadHead = {"rules": self.rules.id}
        head.update(self._game)  # type: ignore[typeddict-item]  # unknown keys are kept
        head.update({"format": 1, "id": self.id, "venue": "pad"})
        head["options"] = self.rules.options
        head["players"] = [{"name": name} for name in self.players]
        started = self.log.history("started")[:1]
        if started and isinstance(started[0]["value"], str):
            head["started"] = started[0]["value"]
        if any(self.side_names):
            head["side_names"] = self.side_names
        return head

    def as_match(self) -> tuple[PadHead, list[str]] | None:
        """The head and the actions that History shows, or None for a pad that was only opened."""
        if not self.lines and not self.ending:
            return None
        head = self._head()
        head.pop("desk_score", None)
        if self.desk_score:
            head["desk_score"] = self.desk_score
        return head, list(self.actions)
