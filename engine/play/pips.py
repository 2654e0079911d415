"""Scoring in pips between two teams, as in a café: the winners count what is left unplayed."""

from __future__ import annotations

from engine.play.scoring import Scoring, fits_both_ends
from engine.play.tiles import BLANK_BLANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.outcome import Outcome, Standing
    from engine.play.seating import Seating
    from engine.play.types import Bonus, ExtraCode, Options, Term

PREMIOS = (100, 75, 50, 25)


class Pips(Scoring):
    losers_shake = True

    def __init__(self, options: Options, seating: Seating) -> None:
        Scoring.__init__(self, options, seating)
        self._per_pass = options["pass_points"]
        self._per_corrido = options.get("corrido_points", 0)
        self._per_salida = options["salida_points"]
        self._pays_for_passes = any([self._per_pass, self._per_corrido, self._per_salida])
        if options["capicu_points"]:
            self.bonuses["capicu"] = options["capicu_points"]
        if options["chuchazo_points"]:
            self.bonuses["chuchazo"] = options["chuchazo_points"]

    def bonus(self, before: Hand, tile: int) -> Bonus | None:
        if tile == BLANK_BLANK:
            return "chuchazo"
        return "capicu" if fits_both_ends(before, tile) else None

    def pass_award(self, seat: int, latest: int) -> tuple[int, int]:
        since = (seat - latest) % 4  # 1 straight after the tile, and 3 for the third pass in a row
        points = 0 if since == 2 and self.options["partner_pass"] == "free" else self._per_pass
        return 1 - seat % 2, points + self._per_corrido if since == 3 else points

    def pass_gains(self, hand: Hand, seat: int) -> list[int] | None:
        if not self._pays_for_passes:
            return None
        side, points = self.pass_award(seat, hand.latest_to_play())
        if self._per_salida and len(hand.moves) == 2:
            points += self._per_salida * (1 if hand.ends[0] == hand.ends[1] else 2)
        if not points:
            return None
        return [0, points] if side else [points, 0]

    def premio(self, played: int) -> int:
        return PREMIOS[played] if self.options["premios"] != "off" and played < len(PREMIOS) else 0

    def extras(self, played: int) -> list[tuple[ExtraCode, int]]:
        usual: list[tuple[ExtraCode, int]] = [
            ("premio", self.premio(played)),
            ("pass", self._per_pass),
            ("corrido", self._per_corrido),
            ("salida", self._per_salida),
            ("salida", 2 * self._per_salida),
        ]
        return [extra for extra in usual if extra[1]]

    def tie_winner(self, lightest: list[int], outcome: Outcome) -> int | None:
        if min(lightest) == max(lightest):  # partners alone share the lowest count
            return lightest[0]
        favoured = self.options["tied_block"]
        if favoured == "nobody":
            return None
        return self.seating.sides[outcome.by if favoured == "blocker" else outcome.opener]

    def terms(self, standing: Standing, outcome: Outcome, winner: int | None) -> list[Term]:
        if winner is None:
            return []
        pips = outcome.pips
        terms: list[Term] = [{"code": "losers_pips", "points": pips[1 - winner] + pips[3 - winner]}]
        if self.options["count"] == "all":
            terms.append({"code": "winners_pips", "points": pips[winner] + pips[winner + 2]})
        premio = self.premio(standing.played)
        if premio and (outcome.end == "out" or self.options["premios"] == "any"):
            terms.append({"code": "premio", "points": premio})
        return terms
