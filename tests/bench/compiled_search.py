"""The `search` bot for Six Love, compiled, since long duels spend most of their time on it."""

import numpy as np
from numba import njit

from engine.bots.baselines import PLAYOUTS, Search
from engine.bots.grandmaster.kernel.beliefs import replay
from engine.bots.grandmaster.kernel.deals import WAYS_SIZE, count_deals, nth_deal, room_at
from engine.bots.grandmaster.kernel.numbers import zeros
from engine.bots.grandmaster.kernel.scoring import NOBODY, block_winner, bonus_for
from engine.bots.grandmaster.kernel.table import (
    OPENER,
    TABLE_SIZE,
    UNPLAYED,
    copy_table,
    fitting,
    list_plays,
    note_play,
    pips_of,
    tile_of,
)
from engine.bots.grandmaster.kernel_input import kernel_play, question_for
from engine.bots.grandmaster.layout import HAND, MINE, MOST_OPTIONS, MOVE_COUNT
from server.kernel.jit import compile_kernel
from server.kernel.source import gather


def _below(luck, limit):
    luck[0] = luck[0] * 48271 % 2147483647
    return luck[0] * limit // 2147483647


def _lead_after(question, tables, at, held, plays, play, luck):
    seat = 0
    while True:
        held[seat] ^= tile_of(play >> 3, play & 7)
        note_play(tables, at, seat, play)
        if not held[seat] or not tables[at + UNPLAYED] & fitting(tables, at):
            break
        seat = seat + 1 & 3
        while not held[seat] & fitting(tables, at):
            seat = seat + 1 & 3
        play = plays[_below(luck, list_plays(tables, at, held[seat], plays, 0))]
    if not held[seat]:
        return (1 + bonus_for(question, tables, at, play)) * (-1 if seat & 1 else 1)
    for each in range(4):
        held[each] = pips_of(held[each])
    winner = block_winner(question, held, seat, tables[at + OPENER])
    return 0 if winner == NOBODY else -1 if winner & 1 else 1


def _leads(question, legal, luck):
    now = question[HAND + MOVE_COUNT] * TABLE_SIZE
    tables, ways, deal, held = zeros(now + 2 * TABLE_SIZE), zeros(WAYS_SIZE), zeros(2), zeros(4)
    plays, totals = zeros(MOST_OPTIONS), zeros(len(legal))
    replay(question, HAND, tables)
    unseen = tables[now + UNPLAYED] ^ question[MINE]
    deals = count_deals(tables, now, unseen, ways)
    for _ in range(PLAYOUTS // len(legal)):
        nth_deal(ways, room_at(tables, now), _below(luck, deals), deal, 0)
        for index in range(len(legal)):
            held[0], held[1], held[2] = question[MINE], deal[0], deal[1]
            held[3] = unseen ^ deal[0] ^ deal[1]
            at = now + TABLE_SIZE
            copy_table(tables, now, at)
            totals[index] += _lead_after(question, tables, at, held, plays, legal[index], luck)
    return totals


_compiled = compile_kernel(gather(_leads), inline=False)["_leads"]
_entrance = njit(lambda question, legal, luck: _compiled(question, legal, luck))


class CompiledSearch(Search):
    def choose_play(self, view, below):
        yield None
        legal = [kernel_play(view, text) for text in view["legal"]]
        lists = question_for(view, "odds"), legal, [1 + below(2147483646)]
        return view["legal"][_entrance(*[np.array(each, np.int32) for each in lists]).argmax()]
