"""The five places, their stages, and the match that each stage is."""

from __future__ import annotations

from engine.bots.names import levels_for
from engine.bots.seats import island_of, player_of, rival_pairs
from engine.cast import TIERS
from engine.cast.ratings import RATINGS
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.career.types import Goal
    from engine.cast import Character
    from engine.play.rules import Rules
    from engine.records.types import CareerMark, Head, Player, Summary

    Pair = tuple[Character, Character]

STAGES = {
    "yard": ("first", "block", "second", "key", "title"),
    "shop": ("first", "second", "block", "comeback", "title"),
    "square": ("first", "second", "third", "sweep", "title"),
    "island": ("first", "block", "second", "key", "title"),
    "caribbean": ("first", "second", "third", "comeback", "title"),
}
"""A place's fourth stage is a feat, which bars no way."""
PLACES = list(STAGES)
_TIERS_WITH_NO_GRANDMASTER = ((0, 0), (0, 1), (1, 1), (2, 2), (3, 3))
"""Four tiers have to fill five places, so the second has mixed pairs."""
_GOALS: tuple[Goal, ...] = ("block", "key", "comeback", "sweep", "title")
_CAPICU_POINTS = 25


def goal_of(stage: str) -> Goal:
    return next((goal for goal in _GOALS if goal == stage), "win")


def strength_at(character: Character, level: str) -> int:
    """Their rating, less what they lose in a game that lacks their own level."""
    return RATINGS[character.id] - RATINGS[character.level] + RATINGS[level]


def _tiers_at(place: str, rules: Rules) -> tuple[int, int]:
    """The tiers of the cast from which a place's pairs take their two players."""
    number = PLACES.index(place)
    has_every_tier = TIERS[-1][0].level in levels_for(rules, True)
    return (number, number) if has_every_tier else _TIERS_WITH_NO_GRANDMASTER[number]


def strength_of(place: str, rules: Rules) -> int:
    tiers = [TIERS[number] for number in _tiers_at(place, rules)]
    return sum([sum([RATINGS[each.id] for each in tier]) // len(tier) for tier in tiers]) // 2


def rivals_at(place: str, stage: str, rules: Rules, partner: str) -> Pair:
    """The island's own pair comes first, and the strongest pair holds the title."""
    tiers = _tiers_at(place, rules)
    pairs, others = [rival_pairs(tier, island_of(rules), partner) for tier in tiers]
    if tiers[0] != tiers[1]:
        pairs = [(pair[0], other[0]) for pair, other in zip(pairs, others)]
    if stage == "title":
        return max(pairs, key=lambda pair: RATINGS[pair[0].id] + RATINGS[pair[1].id])
    return pairs[STAGES[place].index(stage) % len(pairs)]


def rules_at(stage: str, house: Rules) -> Rules:
    """The player's house rules: at full length for a title, and otherwise cut to a bus ride."""
    options = house.options
    options["target"] = max(house.target, house.defaults["target"])
    if stage != "title":
        options = rules_for(house.id, options).shortened()
    if stage == "comeback" and house.in_marks:
        options["target"] = 6
    if stage == "key" and house.in_marks and not house.bonuses():
        options["key_tile"] = "strict"
    if stage == "key" and not house.in_marks and "capicu" not in house.bonuses():
        options["capicu_points"] = _CAPICU_POINTS
    return rules_for(house.id, options)


def head_start(rules: Rules) -> int:
    """What the rivals already have in a comeback."""
    return 4 if rules.in_marks else rules.target // 2


def career_head(
    mark: CareerMark, rules: Rules, person: Player, partner: Character, rivals: Pair
) -> Head:
    """The head of a match, which leaves the deals to chance like any other."""
    bots = [player_of(character, rules) for character in (rivals[0], partner, rivals[1])]
    head: Head = {"rules": rules.id, "options": rules.options, "career": mark}
    head.update({"players": [person, *bots], "viewpoint": 0})
    if mark["stage"] == "comeback":
        head["start"] = {"score": [0, head_start(rules)]}
    return head


def stage_head(place: str, stage: str, house: Rules, person: Player, partner: Character) -> Head:
    mark: CareerMark = {"place": place, "stage": stage}
    rivals = rivals_at(place, stage, house, partner.id)
    return career_head(mark, rules_at(stage, house), person, partner, rivals)


def has_met(goal: Goal, summary: Summary) -> bool:
    """Whether the player's side has so far done what a stage asks."""
    if goal == "block":
        return summary.get("blocks", [0])[0] > 0
    if goal == "key":
        bonuses = summary["bonuses"]
        return (bonuses.get("key") or bonuses.get("capicu") or [0])[0] > 0
    return summary["winner"] == 0 and not is_out_of_reach(goal, summary)


def is_out_of_reach(goal: Goal, summary: Summary) -> bool:
    """Whether the goal can no longer be met, however the match goes on."""
    return goal == "sweep" and summary["hands_won"][1] > 0


def is_cleared(stage: str, summary: Summary) -> bool:
    """Whether the goal was met in a match that was played to its end."""
    is_played_out = summary["winner"] is not None and summary["conceded"] is None
    return is_played_out and has_met(goal_of(stage), summary)
