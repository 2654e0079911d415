"""The kernel's copy of the scoring, for four seats. A test holds it to the engine's."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.numbers import decayed, square_root
from engine.bots.grandmaster.kernel.table import (
    NEW_BY,
    NEW_END,
    OLD_END,
    SUITS,
    UNPLAYED,
)
from engine.bots.grandmaster.layout import (
    BLOCK,
    BLOCKER_OR_NEXT,
    CAPICU,
    CHUCHAZO,
    CORRIDO,
    KEY,
    LOOSE_KEY,
    LOSERS_ONLY,
    LOWER_TEAM,
    LOWEST_PLAYER,
    PARTNER_PASS_POINTS,
    PASS_POINTS,
    PREMIO_BLOCK,
    PREMIO_OUT,
    SALIDA,
    STRICT_KEY,
    TARGET,
    TIED_BLOCK,
    TO_BLOCKER,
    TO_OPENER,
)

NOBODY = -1


def knock_cost(question: list[int], since: int, salidas: int) -> int:
    """What the other side gets for a knock that is `since` seats after the latest tile.

    `salidas` is 1 where that tile opened and is a double, 2 where it is not, and otherwise 0.
    """
    points = question[PARTNER_PASS_POINTS if since == 2 else PASS_POINTS]
    if since == 3:
        points += question[CORRIDO]
    return points + (question[SALIDA] * salidas if since == 1 else 0)


def knock_points(question: list[int], tables: list[int], at: int, seat: int) -> int:
    """What the other side gets for this seat's knock."""
    salidas = 0
    if tables[at + UNPLAYED].bit_count() == 27:
        salidas = 1 if tables[at + NEW_END] == tables[at + OLD_END] else 2
    return knock_cost(question, seat - tables[at + NEW_BY] & 3, salidas)


def bonus_for(question: list[int], tables: list[int], at: int, play: int) -> int:
    """The bonus for going out with a play that is already on the table: 1 for a key, or points."""
    if play == 0:
        return question[CHUCHAZO]
    if play >> 3 == play & 7 or tables[at + NEW_END] != tables[at + OLD_END]:
        return 0
    if question[KEY] == STRICT_KEY:
        return 0 if tables[at + UNPLAYED] & (SUITS[play >> 3] | SUITS[play & 7]) else 1
    return 1 if question[KEY] == LOOSE_KEY else question[CAPICU]


def block_winner(question: list[int], pips: list[int], blocker: int, opener: int) -> int:
    """A seat on the winning side."""
    winner = NOBODY
    if question[BLOCK] == LOWER_TEAM:
        lead = pips[1] + pips[3] - pips[0] - pips[2]
        winner = NOBODY if lead == 0 else 0 if lead > 0 else 1
    elif question[BLOCK] == BLOCKER_OR_NEXT:
        lead = pips[blocker + 1 & 3] - pips[blocker]
        winner = NOBODY if lead == 0 else blocker if lead > 0 else blocker + 1 & 3
    else:
        fewest = 1000
        for seat in range(4):
            count = pips[seat]
            if count < fewest:
                fewest = count
                winner = seat
            elif count == fewest and not (question[BLOCK] == LOWEST_PLAYER and winner == seat ^ 2):
                winner = NOBODY
    if winner == NOBODY and question[TIED_BLOCK] == TO_BLOCKER:
        return blocker
    if winner == NOBODY and question[TIED_BLOCK] == TO_OPENER:
        return opener
    return winner


def hand_points(question: list[int], pips: list[int], winner: int, is_out: int) -> int:
    """A Café hand's points, before any bonus for the last tile."""
    counted = pips[winner + 1 & 3] + pips[winner + 3 & 3]
    if not question[LOSERS_ONLY]:
        counted += pips[winner] + pips[winner ^ 2]
    return counted + question[PREMIO_OUT if is_out else PREMIO_BLOCK]


def match_chance(question: list[int], ours: int, theirs: int, opening: int) -> int:
    """Our rough chance of winning the match, in thousandths.

    `opening` is 1, -1 or 0 for the side that opens the next hand.
    """
    target = question[TARGET]
    if max(ours, theirs) >= target and ours != theirs:
        return 1000 if ours > theirs else 0
    swing = 60 if question[PASS_POINTS] else 35
    spread = square_root(max(swing * (4 * target - 2 * (ours + theirs)) // 3, swing * swing // 2))
    lead = ours - theirs + opening * (swing >> 3)
    # In eighths of a step, read between two steps, so that every point counts for something.
    fine = 157 * max(lead, -lead) // spread
    odds = decayed(fine >> 3) * (8 - (fine & 7)) + decayed((fine >> 3) + 1) * (fine & 7)
    behind = 1000 * odds // (32768 + odds)
    return 1000 - behind if lead > 0 else behind
