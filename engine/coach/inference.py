"""Each other player's likely and impossible numbers, with the evidence."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.bots.knowledge import bounds_in, unplayed_in
from engine.coach.reasons import percent
from engine.coach.story import Story
from engine.games import rules_of
from engine.play.tiles import tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.grandmaster.types import Analysis
    from engine.coach.types import Clue, Reading
    from engine.play.types import View

_PROBABLE = 70


def readings(view: View, analysis: Analysis) -> list[Reading]:
    """What can be told of each other seat, in turn order. Certainties are counted, not sampled."""
    story, me, tile_set = Story(view), seat_of(view), rules_of(view).tiles
    possible, certain = bounds_in(view)
    unseen = unplayed_in(view) ^ tile_set.group_of(view["tiles"])
    found = []
    for seat in [(me + distance) % 4 for distance in (1, 2, 3)]:
        tiles, odds = [], analysis["holds_number"][seat]
        for tile in tiles_in(possible[seat]):
            chance = (
                100 if certain[seat] & 1 << tile else percent(analysis["holds_tile"][seat][tile])
            )
            if chance >= _PROBABLE:
                tiles.append((tile_set.names_in(1 << tile)[0], chance))
        tiles.sort(key=lambda each: -each[1])
        found.append(_reading(view, story, seat, possible[seat], unseen, odds))
        found[-1]["tiles"] = tiles
    return found


def _by_knocks_alone(possible: int, suit: int, count: int) -> int:
    """Roughly the chance of holding one of a suit, for a seat whose plays meant nothing."""
    everything, others = possible.bit_count(), (possible ^ (possible & suit)).bit_count()
    without = 1000
    for drawn in range(count):
        without = without * max(others - drawn, 0) // (everything - drawn)
    return percent(1000 - without)


def _reading(
    view: View, story: Story, seat: int, possible: int, unseen: int, odds: list[int]
) -> Reading:
    tile_set = rules_of(view).tiles
    reading: Reading = {
        "seat": seat,
        "likely": [],
        "unlikely": [],
        "impossible": [],
        "clues": [],
        "possible": tile_set.names_in(possible),
        "tiles": [],
    }
    surprises: list[tuple[int, Clue]] = []
    for number, suit in enumerate(tile_set.carrying):
        chance = percent(odds[number])
        clue: Clue = {"code": "knocked", "number": number, "times": 0, "chance": chance}
        if not possible & suit:
            reading["impossible"].append(number)
            if unseen & suit and number not in view["passed_on"][seat]:
                surprises.append((15, {**clue, "code": "counted_out", "chance": 0}))
            elif unseen & suit:
                surprises.append((0, {**clue, "chance": 0}))
            continue
        change = chance - _by_knocks_alone(possible, suit, view["counts"][seat])
        if chance >= 60 and change >= 6 or chance >= 80 and view["counts"][seat] <= 3:
            reading["likely"].append(number)
            if change > 0:
                clue["code"], clue["times"] = "brought", story.brought[seat][number]
        elif chance <= 45 and change <= -15 or chance <= 15:
            reading["unlikely"].append(number)
            if change < 0:
                clue["code"], clue["times"] = "covered", story.covered[seat][number]
            if change < 0 and story.spared_mine[seat][number]:
                clue["code"], clue["times"] = "spared_mine", story.spared_mine[seat][number]
            elif change < 0 and story.spared[seat][number]:
                clue["code"], clue["times"] = "spared", story.spared[seat][number]
        if clue["times"]:
            surprises.append((abs(change), clue))
    surprises.sort(key=lambda each: -each[0])
    reading["clues"] = [clue for _, clue in surprises]
    return reading
