"""Each other player's likely and impossible numbers, with the evidence."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.bots.knowledge import Deals
from engine.coach.reasons import percent
from engine.coach.story import Story
from engine.play.tiles import CARRYING, NAMES, names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.grandmaster.types import Analysis
    from engine.coach.types import Clue, Reading
    from engine.play.types import View

_PROBABLE = 70


def readings(view: View, analysis: Analysis) -> list[Reading]:
    """What can be told of each other seat, in turn order. Certainties are counted, not sampled."""
    deals, story, me = Deals(view), Story(view), seat_of(view)
    exact = deals.percentages() if any(view["passed_on"]) else [[33] * 4] * len(deals.tiles)
    unseen = sum([1 << tile for tile in deals.tiles])
    found = []
    for seat in [(me + distance) % 4 for distance in (1, 2, 3)]:
        possible, tiles = 0, []
        for tile, chances in zip(deals.tiles, exact):
            possible |= 1 << tile if chances[seat] else 0
            chance = 100 if chances[seat] == 100 else percent(analysis["holds_tile"][seat][tile])
            if chance >= _PROBABLE:
                tiles.append((NAMES[tile], chance))
        tiles.sort(key=lambda each: -each[1])
        found.append(_reading(view, story, seat, possible, unseen, analysis["holds_number"][seat]))
        found[-1]["tiles"] = tiles
    return found


def _by_knocks_alone(possible: int, number: int, count: int) -> int:
    """Roughly the chance of holding the number, for a seat whose plays meant nothing."""
    everything, others = possible.bit_count(), (possible & ~CARRYING[number]).bit_count()
    without = 1000
    for drawn in range(count):
        without = without * max(others - drawn, 0) // (everything - drawn)
    return percent(1000 - without)


def _reading(
    view: View, story: Story, seat: int, possible: int, unseen: int, odds: list[int]
) -> Reading:
    reading: Reading = {
        "seat": seat,
        "likely": [],
        "unlikely": [],
        "impossible": [],
        "clues": [],
        "possible": names_in(possible),
        "tiles": [],
    }
    surprises: list[tuple[int, Clue]] = []
    for number in range(7):
        chance = percent(odds[number])
        clue: Clue = {"code": "knocked", "number": number, "times": 0, "chance": chance}
        if not possible & CARRYING[number]:
            reading["impossible"].append(number)
            if unseen & CARRYING[number] and number not in view["passed_on"][seat]:
                surprises.append((15, {**clue, "code": "counted_out", "chance": 0}))
            elif unseen & CARRYING[number]:
                surprises.append((0, {**clue, "chance": 0}))
            continue
        change = chance - _by_knocks_alone(possible, number, view["counts"][seat])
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
