"""The kernel's one entrance: read the table, then race the plays over the likely deals."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.deals import WAYS_SIZE
from engine.bots.grandmaster.kernel.inference import (
    DEAL_SIZE,
    KNOWN_SIZE,
    RUNNING_WEIGHT,
    STYLES,
    deal_at,
    read_table,
    report_odds,
)
from engine.bots.grandmaster.kernel.network import (
    NETWORK_SIZE,
    PAD_SIZE,
    PLAYS,
    SCORES,
    SPENT,
    load_network,
    score_plays,
)
from engine.bots.grandmaster.kernel.numbers import golden_stride, zeros
from engine.bots.grandmaster.kernel.playout import play_out
from engine.bots.grandmaster.kernel.race import (
    HEAT,
    IS_OUT,
    LANE,
    LIKING,
    MOST_TRIES,
    RESULTS,
    drop_stragglers,
    report_race,
)
from engine.bots.grandmaster.kernel.table import (
    TABLE_SIZE,
    UNPLAYED,
    clear_table,
    copy_table,
    note_knock,
    note_play,
)
from engine.bots.grandmaster.layout import (
    ANSWER_SIZE,
    FAMILY,
    FIRST_SEAT,
    KNOCK,
    MINE,
    MOST_DEALS,
    MOST_OPTIONS,
    MOST_PLAYOUTS,
    MOVE_COUNT,
    MOVES,
    OPTION_SIZE,
    OPTIONS,
    PLAY,
    THOROUGH,
    TRIES,
    WORK,
    WORTH,
)


def _replay(question: list[int], tables: list[int]) -> None:
    clear_table(tables, 0)
    for move in range(question[MOVE_COUNT]):
        at = (move + 1) * TABLE_SIZE
        copy_table(tables, at - TABLE_SIZE, at)
        if question[MOVES + move] == KNOCK:
            note_knock(tables, at, question[FIRST_SEAT] + move & 3)
        else:
            note_play(tables, at, question[FIRST_SEAT] + move & 3, question[MOVES + move])


def search(question: list[int]) -> list[int]:
    """Answers a question, as `layout` describes both.

    With no playouts allowed, the answer has only the odds, and it need not be seat 0's turn.
    """
    answer = zeros(ANSWER_SIZE)
    network = zeros(NETWORK_SIZE)
    tables = zeros((question[MOVE_COUNT] + 2) * TABLE_SIZE)
    pad = zeros(PAD_SIZE)
    deals = zeros(question[MOST_DEALS] * DEAL_SIZE)
    lanes = zeros(MOST_OPTIONS * LANE)
    held = zeros(4)
    load_network(network)
    _replay(question, tables)
    now = question[MOVE_COUNT] * TABLE_SIZE
    mine = question[MINE]
    unseen = tables[now + UNPLAYED] ^ mine
    dealt = read_table(question, network, tables, pad, zeros(WAYS_SIZE), zeros(KNOWN_SIZE), deals)
    if question[THOROUGH]:
        report_odds(deals, dealt, unseen, answer)

    playouts = question[MOST_PLAYOUTS]
    count = score_plays(network, tables, now, 0, mine, question[FAMILY], pad) if playouts else 0
    for option in range(count):
        answer[OPTIONS + option * OPTION_SIZE + PLAY] = pad[PLAYS + option]
        lanes[option * LANE + LIKING] = pad[SCORES + option]
    total = deals[(dealt - 1) * DEAL_SIZE + RUNNING_WEIGHT]
    stride = golden_stride(total)
    racing = count
    tries = 0
    while racing and playouts > 0 and tries < MOST_TRIES:
        for _ in range(HEAT):
            start = deal_at(deals, dealt, (tries + 1) * stride % total)
            styles = deals[start + STYLES]
            for option in range(count):
                if not lanes[option * LANE + IS_OUT]:
                    held[0] = mine
                    held[1] = deals[start]
                    held[2] = deals[start + 1]
                    held[3] = unseen ^ held[1] ^ held[2]
                    at = OPTIONS + option * OPTION_SIZE
                    play = answer[at + PLAY]
                    worth = play_out(
                        question, network, tables, pad, held, play, styles, tries * 97, answer, at
                    )
                    lanes[option * LANE + RESULTS + tries] = worth
                    answer[at + WORTH] += worth
                    answer[at + TRIES] += 1
            tries += 1
        playouts -= racing * HEAT
        if not question[THOROUGH] and tries >= 2 * HEAT:
            racing = drop_stragglers(lanes, count, tries)
            racing = racing if racing > 1 else 0
    if count:
        report_race(lanes, count, tries, answer)
    answer[WORK] = pad[SPENT]
    return answer
