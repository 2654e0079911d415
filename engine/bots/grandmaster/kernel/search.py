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
from engine.bots.grandmaster.kernel.numbers import clamp, golden_stride, square_root, zeros
from engine.bots.grandmaster.kernel.playout import play_out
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
    BEHIND,
    DOUBT,
    FAMILY,
    FIRST_SEAT,
    KNOCK,
    MINE,
    MOST_DEALS,
    MOST_OPTIONS,
    MOST_PLAYOUTS,
    MOVE_COUNT,
    MOVES,
    NEXT_KNOCKS,
    OPTION_COUNT,
    OPTION_SIZE,
    OPTIONS,
    PLAY,
    THOROUGH,
    TRIES,
    WINS,
    WORK,
    WORTH,
)

_HEAT = 32
"""Deals played between two looks at which plays are out of the race."""
_MOST_TRIES = 40 * _HEAT
# For each play: its score from the network, whether it has dropped out, and its worth in each deal.
_LIKING, _IS_OUT, _RESULTS = 0, 1, 2
_LANE = _RESULTS + _MOST_TRIES


def _replay(question: list[int], tables: list[int]) -> None:
    clear_table(tables, 0)
    for move in range(question[MOVE_COUNT]):
        at = (move + 1) * TABLE_SIZE
        copy_table(tables, at - TABLE_SIZE, at)
        if question[MOVES + move] == KNOCK:
            note_knock(tables, at, question[FIRST_SEAT] + move & 3)
        else:
            note_play(tables, at, question[FIRST_SEAT] + move & 3, question[MOVES + move])


def _gap(lanes: list[int], a: int, b: int, tries: int) -> int:
    total = 0
    for index in range(_RESULTS, _RESULTS + tries):
        total += lanes[a * _LANE + index] - lanes[b * _LANE + index]
    return total


def _doubt(lanes: list[int], a: int, b: int, tries: int) -> int:
    """About the standard error of `_gap`."""
    squares = 0
    for index in range(_RESULTS, _RESULTS + tries):
        difference = lanes[a * _LANE + index] - lanes[b * _LANE + index]
        squares += difference * difference
    return square_root(squares)


def _lead(lanes: list[int], a: int, b: int, tries: int, doubt: int) -> int:
    """How far `a` leads `b`, with the benefit of the doubt going to the network's favourite."""
    liking = clamp(lanes[a * _LANE + _LIKING] - lanes[b * _LANE + _LIKING], -1536, 1536)
    return _gap(lanes, a, b, tries) + (doubt + 1) * liking // 1280 + clamp(liking, 0, 1)


def _leader(lanes: list[int], count: int, tries: int) -> int:
    leader = -1
    for option in range(count):
        if not lanes[option * _LANE + _IS_OUT] and (
            leader < 0
            or _lead(lanes, option, leader, tries, _doubt(lanes, option, leader, tries)) > 0
        ):
            leader = option
    return leader


def _drop_stragglers(lanes: list[int], count: int, tries: int) -> int:
    """Drops the plays that can hardly be the best, and returns how many are left."""
    leader = _leader(lanes, count, tries)
    left = 1
    for option in range(count):
        if option != leader and not lanes[option * _LANE + _IS_OUT]:
            doubt = _doubt(lanes, leader, option, tries)
            if _lead(lanes, leader, option, tries, doubt) + 2 * tries >= doubt * 3:
                lanes[option * _LANE + _IS_OUT] = 1
            else:
                left += 1
    return left


def _report(lanes: list[int], count: int, tries: int, answer: list[int]) -> None:
    """Turns the tallies into thousandths, and moves the leader to the front."""
    leader = _leader(lanes, count, tries)
    for option in range(count):
        at = OPTIONS + option * OPTION_SIZE
        own = answer[at + TRIES]
        answer[at + WORTH] //= own
        answer[at + WINS] = answer[at + WINS] * 500 // own
        answer[at + BEHIND] = _gap(lanes, leader, option, own) // own
        answer[at + DOUBT] = _doubt(lanes, leader, option, own) // own
        for field in range(NEXT_KNOCKS, OPTION_SIZE):
            answer[at + field] = answer[at + field] * 1000 // own
    for field in range(OPTIONS, OPTIONS + OPTION_SIZE):
        first = answer[field]
        answer[field] = answer[field + leader * OPTION_SIZE]
        answer[field + leader * OPTION_SIZE] = first
    answer[OPTION_COUNT] = count


def search(question: list[int]) -> list[int]:
    """Answers a question, as `layout` describes both.

    With no playouts allowed, the answer has only the odds, and it need not be seat 0's turn.
    """
    answer = zeros(ANSWER_SIZE)
    network = zeros(NETWORK_SIZE)
    tables = zeros((question[MOVE_COUNT] + 2) * TABLE_SIZE)
    pad = zeros(PAD_SIZE)
    deals = zeros(question[MOST_DEALS] * DEAL_SIZE)
    lanes = zeros(MOST_OPTIONS * _LANE)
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
        lanes[option * _LANE + _LIKING] = pad[SCORES + option]
    total = deals[(dealt - 1) * DEAL_SIZE + RUNNING_WEIGHT]
    stride = golden_stride(total)
    racing = count
    tries = 0
    while racing and playouts > 0 and tries < _MOST_TRIES:
        for _ in range(_HEAT):
            start = deal_at(deals, dealt, (tries + 1) * stride % total)
            styles = deals[start + STYLES]
            for option in range(count):
                if not lanes[option * _LANE + _IS_OUT]:
                    held[0] = mine
                    held[1] = deals[start]
                    held[2] = deals[start + 1]
                    held[3] = unseen ^ held[1] ^ held[2]
                    at = OPTIONS + option * OPTION_SIZE
                    play = answer[at + PLAY]
                    worth = play_out(
                        question, network, tables, pad, held, play, styles, tries * 97, answer, at
                    )
                    lanes[option * _LANE + _RESULTS + tries] = worth
                    answer[at + WORTH] += worth
                    answer[at + TRIES] += 1
            tries += 1
        playouts -= racing * _HEAT
        if not question[THOROUGH] and tries >= 2 * _HEAT:
            racing = _drop_stragglers(lanes, count, tries)
            racing = racing if racing > 1 else 0
    if count:
        _report(lanes, count, tries, answer)
    answer[WORK] = pad[SPENT]
    return answer
