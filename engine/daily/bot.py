"""The player in the daily deal's other three seats.

Results are checked by replaying its moves, and a phone may be offline for months, so its
choices must never change. That is why it shares no judgement with the bots that go on improving.
A different bot would be a new edition, kept beside this one.
"""

from __future__ import annotations

from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import View

EDITION = 1
# What it is worth to leave a number that the next player, the partner or the last player lacks.
_SHUTTING_OUT = (0, 18, -14, 8)


def daily_action(view: View) -> str:
    """The daily bot's move. It uses no chance, so a position always gets the same answer."""
    legal = sorted(view["legal"])
    if len(legal) == 1:
        return legal[0]
    worths = [_worth(view, text) for text in legal]
    return legal[worths.index(max(worths))]


def _worth(view: View, text: str) -> int:
    play = read_action(text)
    kept = [(int(name[0]), int(name[2])) for name in view["tiles"]]
    kept.remove((max(play.touching, play.leaving), min(play.touching, play.leaving)))
    worth = 2 * (play.touching + play.leaving) + (32 if play.touching == play.leaving else 0)
    worth += 5 * len({half for tile in kept for half in tile})
    for number in (play.leaving, view["ends"][1 if play.end == "L" else 0]):
        mine = len([tile for tile in kept if number in tile])
        down = len([move for move in view["moves"] if number in (move[1], move[2])])
        worth += 11 * mine + 3 * down + _worth_to_others(view, play.seat, number)
    return worth


def _worth_to_others(view: View, seat: int, number: int) -> int:
    worth = 0
    for distance in (1, 2, 3):
        other = (seat + distance) % 4
        if number in view["passed_on"][other]:
            worth += _SHUTTING_OUT[distance]
        brought = len([move for move in view["moves"] if move[0] == other and move[2] == number])
        worth += brought * (6 if distance == 2 else -6)
    return worth
