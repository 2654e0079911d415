"""Styles of play: how likely a kind of player is to make each play.

A style weighs the *traits* of a play, and makes a share of its plays at random. So a person with
ideas of their own can mislead, but can never rule out the true deal.
"""

from __future__ import annotations

from engine.bots.grandmaster.kernel.network import NOTICED, PLAYS, SCORE_SHIFT, SCORES, WORTHS
from engine.bots.grandmaster.kernel.numbers import decayed
from engine.bots.grandmaster.kernel.sight import lead_in_block
from engine.bots.grandmaster.kernel.table import (
    ATTITUDES,
    BARRED,
    SUITS,
    UNPLAYED,
    far_end,
    tile_of,
)
from engine.bots.grandmaster.layout import CUT_THROAT, STYLE_SIZE, STYLE_WEIGHTS, TRAITS

_WHIMS = (-1009, -797, -662, -551, -452, -356, -262, -166, -66, 41, 160, 295, 456, 663, 965, 1592)
"""Gumbel noise, which makes the best worth come up as often as `share_of` says."""
_PRESSURE = (0, 7, 5, 3)
"""How much it matters that a seat lacks an open number, by how soon its turn comes."""


def note_traits(
    tables: list[int], at: int, seat: int, held: int, family: int, pad: list[int], count: int
) -> None:
    """Writes the traits of the plays that `score_plays` has left in `pad`.

    They are the network's score; the pips; whether it is a double; the tiles kept, and those
    unseen, that fit the ends left; the numbers kept; what the others knocked on, and what they
    brought; and whether a block would be won.
    """
    unseen = tables[at + UNPLAYED] ^ held
    for index in range(count):
        touching = pad[PLAYS + index] >> 3
        leaving = pad[PLAYS + index] & 7
        other = far_end(tables, at, touching)
        kept = held ^ tile_of(touching, leaving)
        one = SUITS[leaving]
        two = SUITS[other]
        numbers = 0
        for number in range(7):
            numbers += 1 if kept & SUITS[number] else 0
        pressed = 0
        fed = 0
        for distance in range(1, 4):
            whose = seat + distance & 3
            side = 1 if distance == 2 and family != CUT_THROAT else -1
            allowed = ~tables[at + BARRED + whose]
            shut = (0 if one & allowed else 1) + (0 if two & allowed else 1)
            pressed -= side * _PRESSURE[distance] * shut * shut
            fed += side * _brought(tables, at, whose, leaving)
            fed += side * _brought(tables, at, whose, other) if other != leaving else 0
        block = 0
        if not (kept | unseen) & (one | two):
            block = 1 if lead_in_block(tables, at, seat, kept, unseen, family) % 10 >= 5 else -1
        start = NOTICED + index * TRAITS
        pad[start] = pad[SCORES + index] - pad[SCORES] >> 4
        pad[start + 1] = touching + leaving
        pad[start + 2] = 1 if touching == leaving else 0
        pad[start + 3] = (kept & one).bit_count() + (kept & two).bit_count()
        pad[start + 4] = (unseen & one).bit_count() + (unseen & two).bit_count()
        pad[start + 5] = numbers
        pad[start + 6] = pressed
        pad[start + 7] = fed
        pad[start + 8] = block


def _brought(tables: list[int], at: int, seat: int, number: int) -> int:
    firmly = tables[at + ATTITUDES + number] >> 4 * seat & 3
    return 1 if firmly == 1 or firmly == 2 else 0  # 3 is a knock


def _worth_to(question: list[int], style: int, pad: list[int], index: int) -> int:
    weights = STYLE_WEIGHTS + style * STYLE_SIZE
    worth = 0
    for trait in range(TRAITS):
        worth += question[weights + trait] * pad[NOTICED + index * TRAITS + trait]
    return worth


def _slack_of(question: list[int], style: int) -> int:
    return question[STYLE_WEIGHTS + style * STYLE_SIZE + TRAITS]


def share_of(question: list[int], style: int, pad: list[int], count: int, made: int) -> int:
    """A style's chance of making this play among those in `pad`, out of 65536."""
    top = -(1 << 29)
    for index in range(count):
        pad[WORTHS + index] = _worth_to(question, style, pad, index)
        top = max(top, pad[WORTHS + index])
    total = 0
    chosen = 0
    for index in range(count):
        liking = decayed(top - pad[WORTHS + index] >> SCORE_SHIFT)
        total += liking
        chosen += liking if pad[PLAYS + index] == made else 0
    slack = _slack_of(question, style)
    return 256 * ((256 - slack) * chosen * count + slack * total) // (total * count)


def styled_play(question: list[int], style: int, pad: list[int], count: int, luck: int) -> int:
    """A style's choice among the plays in `pad`. With `luck` of 0 it is the style's favourite."""
    is_random = luck > 0 and luck % 8191 * 40503 >> 7 & 255 < _slack_of(question, style)
    best = pad[PLAYS]
    best_worth = -(1 << 29)
    for index in range(count):
        play = pad[PLAYS + index]
        worth = 0 if is_random else _worth_to(question, style, pad, index)
        worth += _WHIMS[(luck + play) * (play + 7) % 8191 * 40503 >> 11 & 15] if luck else 0
        if worth > best_worth:
            best = play
            best_worth = worth
    return best
