"""Playing one imagined deal to its end, with each seat choosing on its own tiles alone."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.example import leave_trail
from engine.bots.grandmaster.kernel.network import PLAYS, SCORES, score_plays
from engine.bots.grandmaster.kernel.scoring import (
    NOBODY,
    block_winner,
    bonus_for,
    hand_points,
    knock_points,
    match_chance,
)
from engine.bots.grandmaster.kernel.styles import note_traits, styled_play
from engine.bots.grandmaster.kernel.table import (
    OPENER,
    TABLE_SIZE,
    UNPLAYED,
    copy_table,
    fitting,
    note_knock,
    note_play,
    pips_of,
    tile_of,
)
from engine.bots.grandmaster.layout import (
    BLOCKS,
    BONUSES,
    CUT_THROAT,
    FAMILY,
    HAND,
    MOVE_COUNT,
    NEXT_KNOCKS,
    OUR_SCORE,
    PARTNER_KNOCKS,
    PARTNER_OUTS,
    PREVIOUS_OUTS,
    SIX_LOVE,
    THEIR_SCORE,
    WINS,
)

_KEY_WORTH = 100


def _soundest(pad: list[int], count: int) -> int:
    best = 0
    for index in range(1, count):
        best = index if pad[SCORES + index] > pad[SCORES + best] else best
    return pad[PLAYS + best]


def play_out(
    question: list[int],
    network: list[int],
    tables: list[int],
    pad: list[int],
    held: list[int],
    play: int,
    styles: int,
    luck: int,
    answer: list[int],
    option: int,
) -> int:
    """The worth to seat 0 of making `play`. What happens is tallied in the answer's `option`.

    Seat 0 goes on soundly, and the others each in their style. Chance goes by `luck`, so that
    options meet the same.
    """
    at = (question[HAND + MOVE_COUNT] + 1) * TABLE_SIZE
    copy_table(tables, at - TABLE_SIZE, at)
    family = question[FAMILY]
    ours = question[OUR_SCORE]
    theirs = question[THEIR_SCORE]
    seat = 0
    turns = 0
    laid = 0
    while True:
        held[seat] ^= tile_of(play >> 3, play & 7)
        note_play(tables, at, seat, play)
        leave_trail(answer, option, laid, play >> 3, play & 7)
        laid += 1
        fits = fitting(tables, at)
        if not held[seat] or not tables[at + UNPLAYED] & fits:
            break
        turns += 1
        while not held[turns & 3] & fits:
            points = knock_points(question, tables, at, turns & 3)
            ours += points if turns & 1 else 0
            theirs += 0 if turns & 1 else points
            note_knock(tables, at, turns & 3)
            if turns < 3:
                answer[option + (NEXT_KNOCKS if turns == 1 else PARTNER_KNOCKS)] += 1
            turns += 1
        seat = turns & 3
        count = score_plays(network, tables, at, seat, held[seat], family, pad)
        if seat and count > 1:
            note_traits(tables, at, seat, held[seat], family, pad, count)
            whim = luck + 1009 * seat + 331 * held[seat].bit_count() if luck else 0
            play = styled_play(question, styles >> 3 * seat & 7, pad, count, whim)
        else:
            play = _soundest(pad, count)

    is_out = 0 if held[seat] else 1
    pips = held  # the tiles are no longer needed
    for each in range(4):
        pips[each] = pips_of(held[each])
    winner = seat if is_out else block_winner(question, pips, seat, tables[at + OPENER])
    bonus = bonus_for(question, tables, at, play) if is_out else 0
    side = (
        0
        if winner == NOBODY
        else 1
        if winner == 0 or (winner == 2 and family != CUT_THROAT)
        else -1
    )
    answer[option + WINS] += side + 1
    answer[option + PARTNER_OUTS] += is_out if seat == 2 else 0
    answer[option + PREVIOUS_OUTS] += is_out if seat == 3 else 0
    answer[option + BLOCKS] += 1 - is_out
    answer[option + BONUSES] += 1 if bonus and side > 0 else 0
    if family == SIX_LOVE or family == CUT_THROAT:
        return 500 + side * (500 + bonus * _KEY_WORTH)
    points = hand_points(question, pips, winner, is_out) + bonus if side else 0
    ours += points if side > 0 else 0
    theirs += points if side < 0 else 0
    # Winning the hand counts a little by itself, for when the match looks all but decided.
    return match_chance(question, ours, theirs, side) + 4 * side
