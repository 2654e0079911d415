"""A club match: two squads on several tables, with side 0 at home."""

from __future__ import annotations

from engine.fields import whole
from engine.squads.hands import hands_by_table, next_number, stamps_of
from engine.squads.race import Race, score_of
from engine.squads.tables import Tables
from engine.squads.values import MOST_HANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.play.types import Bonus
    from engine.squads.hands import Hand
    from engine.squads.types import Board, Changes, Result, Share, TableLine, Tap, Terms


def new_match(terms: Terms, squads: list[str], started: int) -> Changes:
    return {"squad/0": squads[0], "squad/1": squads[1], "started": started, "terms": terms}


class ClubMatch:
    """What a match's log adds up to. The log must have its `terms`."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.terms: Terms = log.value("terms")  # type: ignore[assignment]
        self.squads = [str(log.value(f"squad/{side}", "?")) for side in (0, 1)]
        self.hands = hands_by_table(log, self.terms["tables"])
        self.play: Race | Tables
        if self.terms["format"] == "race":
            self.play = Race(self.hands, self.terms["target"], log.value("finish"))  # type: ignore[arg-type]
        else:
            self.play = Tables(self.hands, self.terms)
        self.questions = [hand for hands in self.hands for hand in hands if hand.is_in_question]
        self._pairs: dict[str, list[tuple[int, list[str]]]] = {}
        for key, names in log.items("pair/"):
            seat, _, first = key.rpartition("/")
            self._pairs.setdefault(seat, []).append((int(first), names))  # type: ignore[arg-type]
        for spells in self._pairs.values():
            spells.sort()

    def result(self) -> Result | None:
        """None until it is won, and while a question could change who won."""
        winner = self.log.value("ended")
        if winner is None and not self.questions:
            winner = self.play.winner() if isinstance(self.play, Race) else self.play.winner
        return {"score": self.play.score, "winner": winner} if isinstance(winner, int) else None

    def is_open(self, table: int) -> bool:
        """Whether a table has another hand to play."""
        if self.log.value("ended") is not None:
            return False
        if isinstance(self.play, Race):
            return self.play.last is None
        is_decider = self.play.needs_decider and table == 1
        return is_decider or self.play.summaries[table - 1]["winner"] is None

    def silent_tables(self) -> list[int]:
        """The tables of a race that may have no signal, until the desk has settled its finish."""
        is_settled = any([self.log.value(key) is not None for key in ("finish", "ended")])
        return self.play.silent_tables() if isinstance(self.play, Race) and not is_settled else []

    def pair_at(self, table: int, side: int, number: int) -> tuple[int, list[str]]:
        """The pair that has a hand of that number, after the number of its first hand."""
        spells = self._pairs.get(f"pair/{table}/{side}", [])
        return ([(1, ["", ""])] + [each for each in spells if each[0] <= number])[-1]

    def pair_now(self, table: int, side: int) -> tuple[int, list[str]]:
        return self.pair_at(table, side, MOST_HANDS)

    def name_pair(self, table: int, side: int, names: list[str], is_new: bool) -> Changes:
        """Names the pair that is playing, or a new one that comes in from the next hand."""
        first = self.pair_now(table, side)[0]
        if is_new:
            first = max(first, next_number(self.hands[table - 1]))
        return {f"pair/{table}/{side}/{first}": names}

    def tap(
        self,
        table: int,
        won: int | None,
        at: int,
        points: list[int] | None = None,
        bonus: Bonus | None = None,
    ) -> Changes:
        """Writes a table's next hand. Raises RuleError."""
        number = whole(next_number(self.hands[table - 1]), "hands", 1, MOST_HANDS)
        tap: Tap = {
            "won": won,
            "at": at,
            "stamp": self.log.clock + 1,
            "seen": stamps_of(self.hands),
        }
        if isinstance(self.play, Tables) and self.play.needs_decider:
            tap["decider"] = True
        return {f"hand/{table}/{number}": self._with(tap, won, points, bonus)}

    def correct(
        self,
        hand: Hand,
        won: int | None,
        points: list[int] | None = None,
        bonus: Bonus | None = None,
    ) -> Changes:
        """Changes what a hand says. It keeps its place in the order. Raises RuleError."""
        return {hand.key: self._with(hand.tap, won, points, bonus)}

    def _with(
        self, tap: Tap, won: int | None, points: list[int] | None, bonus: Bonus | None
    ) -> Tap:
        tap = tap.copy()
        tap.pop("points", None)
        tap.pop("bonus", None)
        tap["won"] = won
        if points:
            tap["points"] = points
        if bonus:
            tap["bonus"] = bonus
        if isinstance(self.play, Tables):
            self.play.check(tap)
        return tap

    def _shares(self, side: int) -> list[Share]:
        """What each pair has brought its squad, the most first. A pair may have changed tables."""
        found: dict[str, Share] = {}
        for table, hands in enumerate(self.hands, 1):
            until, share = 0, None
            firsts = [first for first, _ in self._pairs.get(f"pair/{table}/{side}", [])]
            for hand in [hand for hand in hands if hand.counts]:
                if share is None or hand.number >= until:
                    until = min([n for n in firsts if n > hand.number] + [10 * MOST_HANDS])
                    names = self.pair_at(table, side, hand.number)[1]
                    who = "&" + "&".join(sorted([name.lower() for name in names]))
                    blank: Share = {
                        "names": names,
                        "tables": [],
                        "played": 0,
                        "won": 0,
                        "points": 0,
                    }
                    share = found.setdefault(who if any(names) else f"table {table}", blank)
                    share["tables"] += [] if table in share["tables"] else [table]
                share["played"] += 1
                if hand.won == side:
                    share["won"] += 1
                    share["points"] += hand.worth
        return sorted(found.values(), key=lambda share: -share["points"])

    def _line(self, table: int) -> TableLine:
        counted = [hand for hand in self.hands[table - 1] if hand.counts]
        line: TableLine = {
            "pairs": [self.pair_now(table, side)[1] for side in (0, 1)],
            "score": score_of(counted),
            "hands": len(counted),
            "worth": 1,
            "winner": None,
        }
        if isinstance(self.play, Race):
            line["worth"] = self.play.next_worth[table - 1]
        else:
            summary = self.play.summaries[table - 1]
            line["score"], line["winner"] = summary["score"], summary["winner"]
        return line

    def board(self) -> Board:
        play, result = self.play, self.result()
        is_in_doubt = isinstance(play, Race) and play.in_doubt
        is_awaited = result and any([self.hands[table - 1] for table in self.silent_tables()])
        board: Board = {
            "kind": "squads",
            "terms": self.terms,
            "started": self.log.value("started", 0),  # type: ignore[typeddict-item]
            "squads": self.squads,
            "score": play.score,
            "phase": "over" if result else "playing",
            "result": result,
            "has_questions": bool(self.questions or is_in_doubt or is_awaited),
            "half_time": play.half_time if isinstance(play, Race) else None,
            "differential": play.differential if isinstance(play, Tables) else 0,
            "tables": [self._line(table + 1) for table in range(len(self.hands))],
            "shares": [self._shares(side) for side in (0, 1)],
        }
        if result:
            return board
        if not any([self.is_open(table + 1) for table in range(len(self.hands))]):
            board["phase"] = "unsettled"
        elif isinstance(play, Tables):
            board["phase"] = "decider" if play.needs_decider else "playing"
        elif play.half_time and max(play.since_half_time) < 2 and not self.log.value("resumed"):
            board["phase"] = "half-time"  # each table finishes its hand, and a second one resumes
        return board
