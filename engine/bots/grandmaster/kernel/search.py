"""The kernel's one entrance: read the table, then race the plays over the likely deals."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.beliefs import (
    BELIEFS_SIZE,
    BY_SEAT,
    CERTAIN_BITS,
    learn_style,
    replay,
)
from engine.bots.grandmaster.kernel.deals import WAYS_SIZE
from engine.bots.grandmaster.kernel.example import keep_if_telling, place_tile, wants_example
from engine.bots.grandmaster.kernel.inference import (
    DEAL_SIZE,
    KNOWN_SIZE,
    RUNNING_WEIGHT,
    deal_at,
    read_table,
    report_odds,
    styles_in,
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
from engine.bots.grandmaster.kernel.table import HIGH, PIPS, TABLE_SIZE, UNPLAYED
from engine.bots.grandmaster.layout import (
    ANSWER_SIZE,
    FAMILY,
    HAND,
    HAS_STYLE,
    MINE,
    MOST_DEALS,
    MOST_MOVES,
    MOST_OPTIONS,
    MOST_PLAYOUTS,
    MOVE_COUNT,
    OPTION_SIZE,
    OPTIONS,
    PLAY,
    STYLES,
    THOROUGH,
    TRIES,
    WORK,
    WORTH,
)


def _hand_out(deals: list[int], start: int, mine: int, unseen: int, held: list[int]) -> None:
    held[0] = mine
    held[1] = deals[start]
    held[2] = deals[start + 1]
    held[3] = unseen ^ held[1] ^ held[2]


def _place_tiles(held: list[int], answer: list[int]) -> None:
    for seat in range(1, 4):
        for tile in range(28):
            if held[seat] >> tile & 1:
                place_tile(answer, HIGH[tile], PIPS[tile] - HIGH[tile], seat)


def search(question: list[int]) -> list[int]:
    """Answers a question, as `layout` describes both.

    With no playouts allowed, the answer has only the odds, and it need not be seat 0's turn.
    """
    answer = zeros(ANSWER_SIZE)
    network = zeros(NETWORK_SIZE)
    tables = zeros((MOST_MOVES + 2) * TABLE_SIZE)
    pad = zeros(PAD_SIZE)
    deals = zeros(question[MOST_DEALS] * DEAL_SIZE)
    lanes = zeros(MOST_OPTIONS * LANE)
    held = zeros(4)
    beliefs = zeros(BELIEFS_SIZE)
    load_network(network)
    for seat in range(1, 4):
        learn_style(question, network, tables, pad, beliefs, seat)
    replay(question, HAND, tables)
    now = question[HAND + MOVE_COUNT] * TABLE_SIZE
    mine = question[MINE]
    unseen = tables[now + UNPLAYED] ^ mine
    ways = zeros(WAYS_SIZE)
    dealt = read_table(question, network, tables, pad, ways, zeros(KNOWN_SIZE), beliefs, deals)
    if question[THOROUGH]:
        report_odds(deals, dealt, unseen, answer)

    playouts = question[MOST_PLAYOUTS]
    count = score_plays(network, tables, now, 0, mine, question[FAMILY], pad) if playouts else 0
    is_example = wants_example(question, answer)
    count = 2 if is_example else count
    for option in range(0 if is_example else count):
        answer[OPTIONS + option * OPTION_SIZE + PLAY] = pad[PLAYS + option]
        lanes[option * LANE + LIKING] = pad[SCORES + option]
    total = deals[(dealt - 1) * DEAL_SIZE + RUNNING_WEIGHT]
    stride = golden_stride(total)
    racing = count
    tries = 0
    while racing and playouts > 0 and tries < MOST_TRIES:
        for _ in range(HEAT):
            start = deal_at(deals, dealt, (tries + 1) * stride % total)
            styles = styles_in(deals, start, tries)
            luck = 0 if is_example else 1 + tries * 97
            for option in range(count):
                if not lanes[option * LANE + IS_OUT]:
                    _hand_out(deals, start, mine, unseen, held)
                    at = OPTIONS + option * OPTION_SIZE
                    play = answer[at + PLAY]
                    worth = play_out(
                        question, network, tables, pad, held, play, styles, luck, answer, at
                    )
                    lanes[option * LANE + RESULTS + tries] = worth
                    answer[at + WORTH] += worth
                    answer[at + TRIES] += 1
            if is_example:
                gap = lanes[RESULTS + tries] - lanes[LANE + RESULTS + tries]
                if keep_if_telling(answer, gap):
                    _hand_out(deals, start, mine, unseen, held)
                    _place_tiles(held, answer)
            tries += 1
        playouts -= racing * HEAT
        if not question[THOROUGH] and tries >= 2 * HEAT:
            racing = drop_stragglers(lanes, count, tries)
            racing = racing if racing > 1 else 0
    if count and not is_example:
        report_race(lanes, count, tries, answer)
    if question[THOROUGH]:  # last, so that it takes no work from the search
        learn_style(question, network, tables, pad, beliefs, 0)
    for place in range(4 * STYLES):
        answer[HAS_STYLE + place] = (beliefs[BY_SEAT + place] >> CERTAIN_BITS - 20) * 1000 >> 20
    answer[WORK] = pad[SPENT]
    return answer
