"""Learning who is at the table: how likely each seat is to have each style."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.network import score_plays
from engine.bots.grandmaster.kernel.styles import note_traits, share_of
from engine.bots.grandmaster.kernel.table import (
    TABLE_SIZE,
    UNPLAYED,
    clear_table,
    copy_table,
    note_knock,
    note_play,
    tile_of,
)
from engine.bots.grandmaster.layout import (
    FAMILY,
    FIRST_GUESSES,
    FIRST_SEAT,
    FORCED_OPENING,
    HAND,
    KNOCK,
    MOVE_COUNT,
    MOVES,
    STYLES,
)

CERTAIN_BITS = 30
BY_SEAT, BELIEFS_SIZE = STYLES, 5 * STYLES
"""From `BY_SEAT`, each seat has a weight for each style. The places before are for working."""
_DOUBT = 64
"""After each hand, one part in this many of a belief goes back to the first guess."""


def replay(question: list[int], hand: int, tables: list[int]) -> None:
    """Fills `tables` for the hand that starts at this place in the question."""
    clear_table(tables, 0)
    for move in range(question[hand + MOVE_COUNT]):
        at = (move + 1) * TABLE_SIZE
        seat = question[hand + FIRST_SEAT] + move & 3
        copy_table(tables, at - TABLE_SIZE, at)
        if question[hand + MOVES + move] == KNOCK:
            note_knock(tables, at, seat)
        else:
            note_play(tables, at, seat, question[hand + MOVES + move])


def explain_plays(
    question: list[int],
    hand: int,
    network: list[int],
    tables: list[int],
    pad: list[int],
    beliefs: list[int],
    seat: int,
    held: int,
) -> int:
    """The chance of a seat's plays in a hand, if it is left with these tiles, in `CERTAIN_BITS`.

    Each style's part of that chance is left at the start of `beliefs`.
    """
    for style in range(STYLES):
        beliefs[style] = beliefs[BY_SEAT + seat * STYLES + style]
    move = question[hand + MOVE_COUNT] - 1
    move -= question[hand + FIRST_SEAT] + move - seat & 3
    while move >= question[hand + FORCED_OPENING]:
        made = question[hand + MOVES + move]
        if made != KNOCK:
            held |= tile_of(made >> 3, made & 7)
            at = move * TABLE_SIZE
            count = score_plays(network, tables, at, seat, held, question[FAMILY], pad)
            if count > 1:
                note_traits(tables, at, seat, held, question[FAMILY], pad, count)
                for style in range(STYLES):
                    share = share_of(question, style, pad, count, made)
                    beliefs[style] = beliefs[style] * share // 65536
        move -= 4
    total = 0
    for style in range(STYLES):
        beliefs[style] = max(beliefs[style], 1)
        total += beliefs[style]
    return total


def _first_guess(question: list[int], seat: int, style: int) -> int:
    return question[FIRST_GUESSES + seat * STYLES + style] << CERTAIN_BITS - 8


def learn_style(
    question: list[int],
    network: list[int],
    tables: list[int],
    pad: list[int],
    beliefs: list[int],
    seat: int,
) -> None:
    """Fills in a seat's `beliefs` from the earlier hands, in which everyone's tiles are known."""
    for style in range(STYLES):
        beliefs[BY_SEAT + seat * STYLES + style] = _first_guess(question, seat, style)
    hand = HAND + MOVES + question[HAND + MOVE_COUNT]
    while question[hand + MOVE_COUNT]:
        replay(question, hand, tables)
        left = hand + MOVES + question[hand + MOVE_COUNT]
        unplayed = tables[question[hand + MOVE_COUNT] * TABLE_SIZE + UNPLAYED]
        mine = unplayed ^ question[left] ^ question[left + 1] ^ question[left + 2]
        held = question[left + seat - 1] if seat else mine
        total = explain_plays(question, hand, network, tables, pad, beliefs, seat, held)
        for style in range(STYLES):
            learnt = beliefs[style] * 1048576 // total << CERTAIN_BITS - 20
            guess = _first_guess(question, seat, style)
            beliefs[BY_SEAT + seat * STYLES + style] = learnt + (guess - learnt) // _DOUBT
        hand = left + 3


def draw_styles(beliefs: list[int], total: int, luck: int) -> int:
    """Eight styles, three bits each, spread evenly over the parts that `explain_plays` left."""
    drawn = 0
    style = 0
    reached = beliefs[0]
    for draw in range(8):
        while reached <= total * (draw * 64 + luck % 64) // 512:
            style += 1
            reached += beliefs[style]
        drawn |= style << 3 * draw
    return drawn
