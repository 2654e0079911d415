"""Scoring in marks, as in Jamaica: a hand is a mark, and marks last while someone has none."""

from __future__ import annotations

from engine.play.outcome import Standing, Verdict
from engine.play.scoring import Scoring, fits_both_ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.outcome import Outcome
    from engine.play.seating import Seating
    from engine.play.types import Bonus, Note, Options, Term


class Marks(Scoring):
    points_to = "nobody"

    def __init__(self, options: Options, seating: Seating) -> None:
        Scoring.__init__(self, options, seating)
        self._bruk = options.get("bruk", "restart")
        self._has_one_all = options.get("one_all", False) and self._bruk != "off"
        if options.get("key_tile", "off") != "off":
            self.bonuses = {"key": 1}

    def bonus(self, before: Hand, tile: int) -> Bonus | None:
        if self.options.get("key_tile") == "strict" and before.fitting != 1 << tile:
            return None
        return "key" if fits_both_ends(before, tile) else None

    def tie_winner(self, lightest: list[int], outcome: Outcome) -> int | None:
        are_partners = min(lightest) == max(lightest)
        return lightest[0] if are_partners and self.options.get("partner_tie") == "wins" else None

    def terms(self, standing: Standing, outcome: Outcome, winner: int | None) -> list[Term]:
        return []

    def award(self, standing: Standing, winner: int | None, terms: list[Term]) -> Verdict:
        score, played = [*standing.score], standing.played + 1
        carries = self.options["tie_doubles"]
        if winner is None:
            return Verdict(
                None, Standing(score, [], standing.ties + 1 if carries else 0, played), []
            )
        note: Note | None = None
        terms = [{"code": "hand", "points": 1}, *terms]
        if carries and standing.ties:
            terms.append({"code": "ties", "points": standing.ties})
        if self._has_one_all and score == [1, 1]:
            terms, note = [terms[0]], "play_two"
        elif self._has_one_all and score[1 - winner] == 1:
            terms, note = [terms[0]], "one_all"
        for term in terms:
            score[winner] += term["points"]
        if note == "play_two":
            score[1 - winner] = 0
        elif note is None and 0 not in score and self._bruk == "takeover":
            score[1 - winner], note = 0, "bruk"
        elif note is None and 0 not in score and self._bruk == "restart":
            score, terms, note = [0] * len(score), [], "restart"
        return Verdict(winner, Standing(score, [], 0, played), terms, note)

    def match_winner(self, score: list[int]) -> int | None:
        if max(score) < self.options["target"] or (self._has_one_all and score == [1, 1]):
            return None
        return score.index(max(score))

    def can_arise(self, score: list[int]) -> bool:
        if self._bruk == "off":
            return min(score) < self.options["target"]
        return 0 in score or (self._has_one_all and score == [1, 1])
