"""Six Love: Jamaican partner dominoes."""

from __future__ import annotations

from engine.games.base import Rules
from engine.play.outcome import Standing, Verdict
from engine.play.tiles import HALVES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.outcome import Outcome


class SixLove(Rules):
    id = "six-love"
    defaults = {
        "target": 6,
        "key_tile": "strict",
        "bruk": "takeover",
        "partner_tie": "ties",
        "tie_doubles": False,
    }
    allowed = {
        "target": range(1, 101),
        "key_tile": ("strict", "loose", "off"),
        "bruk": ("takeover", "restart"),
        "partner_tie": ("ties", "wins"),
        "tie_doubles": (False, True),
    }
    presets = {"yard": {"bruk": "restart", "partner_tie": "wins", "tie_doubles": True}}

    def bonuses(self) -> tuple[str, ...]:
        return () if self.options.get("key_tile", "off") == "off" else ("key",)

    def bonus(self, before: Hand, tile: int) -> str | None:
        left, right = before.ends
        if left == right or HALVES[tile] != (max(left, right), min(left, right)):
            return None
        if self.options.get("key_tile") == "strict" and before.fitting != 1 << tile:
            return None
        return "key"

    def settle(self, standing: Standing, outcome: Outcome) -> Verdict:
        winner = self._hand_winner(outcome)
        carried = standing.ties if self.options["tie_doubles"] else 0
        if winner is None:
            ties = carried + 1 if self.options["tie_doubles"] else 0
            return Verdict(None, Standing(standing.score, [], ties), [])
        terms = [("hand", 1)]
        if outcome.bonus:
            terms.append((outcome.bonus, 1))
        if carried:
            terms.append(("ties", carried))
        score = list(standing.score)
        score[winner] += sum([points for _, points in terms])
        note = None
        if 0 not in score:
            if self.options.get("bruk") != "takeover":
                return Verdict(winner, Standing([0] * len(score), []), [], "restart")
            score[1 - winner] = 0
            note = "bruk"
        return Verdict(winner, Standing(score, self.by_fewest_pips(winner, outcome)), terms, note)

    def _hand_winner(self, outcome: Outcome) -> int | None:
        if outcome.end == "out":
            return self.sides[outcome.by]
        fewest = min(outcome.pips)
        lowest = [self.sides[seat] for seat in range(4) if outcome.pips[seat] == fewest]
        partners_win = self.options.get("partner_tie") == "wins" and min(lowest) == max(lowest)
        return lowest[0] if len(lowest) == 1 or partners_win else None

    def match_winner(self, score: list[int]) -> int | None:
        return score.index(max(score)) if max(score) >= self.options["target"] else None

    def can_arise(self, score: list[int]) -> bool:
        return 0 in score
