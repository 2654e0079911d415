"""A game is a composition: tiles, a seating, a deal, a layout, an opening rule and a scoring."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, whole
from engine.play.deal import Deal
from engine.play.hand import Hand
from engine.play.seating import PARTNERS
from engine.play.tiles import DOUBLE_SIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from engine.play.opening import Opening
    from engine.play.outcome import Outcome, Standing, Verdict
    from engine.play.scoring import Scoring
    from engine.play.types import Bonus, Options, OptionValue

# A record or a view names any other option only when it is not at its default.
_ALWAYS_WRITTEN = (
    "target key_tile bruk partner_tie tie_doubles pass_points partner_pass count capicu_points "
    "chuchazo_points redeal_doubles corrido_points"
).split()


class Rules:
    """A subclass names its parts and its house rules; an instance is that game under some of them.

    Nothing outside the engine asks which game it has. It asks an instance for the fact it needs.
    """

    id: ClassVar[str]
    says_pose: ClassVar[bool] = False
    """Whether its players pose where others open."""

    tiles = DOUBLE_SIX
    seating = PARTNERS
    hand_size = 7
    draws = False
    layout: type[Hand] = Hand
    opening: Opening
    scored_by: ClassVar[type[Scoring]]

    defaults: ClassVar[Options]
    allowed: ClassVar[dict[str, range | tuple[OptionValue, ...]]]
    presets: ClassVar[dict[str, Options]] = {}
    short: ClassVar[Options]
    """The house rules that make a match of about four hands or fewer."""

    def __init__(self, options: object) -> None:
        self.all_options = self._checked(options)
        self.arrange(self.all_options)
        seating, opening = self.seating, self.opening
        scoring = self.scoring = self.scored_by(self.all_options, seating)
        self.sides = seating.sides
        self.side_count = seating.side_count
        self.seat_count = len(seating.sides)
        self.next_seats = [*range(1, self.seat_count), 0]
        self.has_partners = self.side_count < self.seat_count
        self.seats_of = seating.seats_of
        self.partner_of = seating.partner_of
        self.clockwise = self.all_options.get("direction") == "clockwise"

        self.dealing = Deal(self.tiles, self.seat_count, self.hand_size, self.draws)
        self.deal = self.dealing.shuffled
        self.stock_size = len(self.tiles.names) - self.seat_count * self.hand_size
        self.redeal_doubles = self.all_options.get("redeal_doubles", 0)
        self.arms = self.layout.arms
        self.first_tile = opening.first_tile
        self.later_tile = opening.later_tile
        self.is_line_of_four = self.seat_count == 4 and self.arms == 2
        self.is_classic = self.is_line_of_four and self.tiles is DOUBLE_SIX

        self.target = self.all_options["target"]
        self.points_to = scoring.points_to
        self.in_marks = scoring.points_to == "nobody"
        self.needs_pips_when_out = not self.in_marks
        self.low_wins = scoring.low_wins
        self.losers_shake = scoring.losers_shake
        self.block = scoring.block
        self.pips_by = "side" if scoring.block == "teams" else "seat"
        self.leader = scoring.leader
        self.hand_winner = scoring.hand_winner
        self.bonus = scoring.bonus
        self.pass_award = scoring.pass_award
        self.premio = scoring.premio
        self.extras = scoring.extras

        written: Any = {}
        for name, value in self.all_options.items():
            if name in _ALWAYS_WRITTEN or value != self.defaults.get(name):
                written[name] = value
        self._written: Options = written

    def _checked(self, options: object) -> Options:
        checked: Any = dict(self.defaults)  # outside data, checked name by name
        for name, value in mapping(options, "options").items():
            if name not in checked:
                known = ", ".join(checked)
                raise RuleError("unknown_option", rules=self.id, found=quoted(name), known=known)
            allowed = self.allowed[name]
            if isinstance(allowed, range):
                checked[name] = whole(value, name, allowed.start, allowed.stop - 1)
            else:
                checked[name] = one_of(value, name, allowed)
        return checked

    def arrange(self, options: Options) -> None:
        """Set the parts that depend on house rules."""

    @property
    def options(self) -> Options:
        """The house rules as a record or a view names them."""
        return self._written.copy()

    def is_written_as(self, options: object) -> bool:
        return options == self._written

    def shortened(self) -> Options:
        options = self.options
        options.update(self.short)
        options["target"] = min(self.target, options["target"])
        return options

    def bonuses(self) -> tuple[Bonus, ...]:
        """The bonuses that these rules pay."""
        return tuple(self.scoring.bonuses)

    def bonus_points(self, bonus: Bonus) -> int:
        return self.scoring.bonuses.get(bonus, 0)

    def with_passes(self, score: list[int], passes: list[tuple[int, int]]) -> list[int]:
        total = list(score)
        for seat, latest in passes:
            side, points = self.pass_award(seat, latest)
            total[side] += points
        return total

    def settle(self, standing: Standing, outcome: Outcome) -> Verdict:
        """Score a hand, and say who opens the next."""
        scoring = self.scoring
        winner = scoring.hand_winner(outcome)
        terms = scoring.terms(standing, outcome, winner)
        if outcome.bonus:
            terms.append({"code": outcome.bonus, "points": scoring.bonuses[outcome.bonus]})
        verdict = scoring.award(standing, winner, terms)
        if not verdict.starts_afresh:
            verdict.standing.openers = self.opening.successors(self.seating, winner, outcome)
        return verdict
