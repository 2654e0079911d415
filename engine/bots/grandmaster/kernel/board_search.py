"""The coach's search in Cuban: deals drawn by the master's odds, played out by club players.

With fifteen tiles asleep there are too many deals to list, so it wanders among them by swapping
tiles. The playouts use club's rule, which is ten times as quick as the master's network.
"""

from __future__ import annotations

from engine.bots.allround.board import (
    BOARD_SIZE,
    COUNTS,
    HELD,
    MOST_PLAYS,
    POINTS,
    UNLAID,
    give,
    is_blocked,
    list_plays,
    mark_knock,
    mark_play,
    settle,
    take,
)
from engine.bots.allround.counting import FACTS, counted_worth
from engine.bots.allround.odds import EVEN
from engine.bots.grandmaster.board_layout import (
    ASKER,
    BOARD,
    BOARD_ANSWER_SIZE,
    CLUB_WEIGHTS,
    IS_BEGINNER,
    LIKELY,
    NUMBER_ODDS,
    PLAY_COUNT,
    RACERS,
    TILE_ODDS,
)
from engine.bots.grandmaster.kernel.board_scoring import count_up, pay_for_knock, pay_winners
from engine.bots.grandmaster.kernel.example import (
    keep_if_telling,
    leave_trail,
    place_tile,
    wants_example,
)
from engine.bots.grandmaster.kernel.numbers import zeros
from engine.bots.grandmaster.kernel.race import LANE, LIKING, MOST_TRIES, RESULTS, report_race
from engine.bots.grandmaster.kernel.scoring import match_chance
from engine.bots.grandmaster.layout import (
    BLOCKS,
    BONUSES,
    MOST_DEALS,
    MOST_OPTIONS,
    MOST_PLAYOUTS,
    NEXT_KNOCKS,
    OPTION_SIZE,
    OPTIONS,
    PARTNER_KNOCKS,
    PARTNER_OUTS,
    PLAY,
    PREVIOUS_OUTS,
    TRIES,
    WINS,
    WORTH,
)

# A deal: each unseen tile and its holder, how many there are, and the state of its random numbers.
_TILES, _HOLDERS, _UNSEEN, _LUCK, _DEAL_SIZE = 0, 55, 110, 111, 112
_ASLEEP = 4
_SWAPS = 100
"""Swaps tried between one deal and the next."""


def _below(deal: list[int], limit: int) -> int:
    deal[_LUCK] = deal[_LUCK] * 48271 % 2147483647
    return (deal[_LUCK] >> 7) % limit


def _likelihood(question: list[int], holder: int, tile: int) -> int:
    return EVEN if holder == _ASLEEP else question[LIKELY + holder * 100 + tile]


def _try_swap(question: list[int], board: list[int], deal: list[int]) -> None:
    """Swaps two tiles by Metropolis's rule, and always if fewer then lie where they cannot."""
    one = _below(deal, deal[_UNSEEN])
    other = _below(deal, deal[_UNSEEN])
    a = _likelihood(question, deal[_HOLDERS + one], deal[_TILES + one])
    b = _likelihood(question, deal[_HOLDERS + other], deal[_TILES + other])
    c = _likelihood(question, deal[_HOLDERS + one], deal[_TILES + other])
    d = _likelihood(question, deal[_HOLDERS + other], deal[_TILES + one])
    mended = min(c, 1) + min(d, 1) - min(a, 1) - min(b, 1)
    if mended > 0 or (mended == 0 and c * d * 1024 >= a * b * (1 + _below(deal, 1024))):
        holder = deal[_HOLDERS + one]
        _hand_over(board, deal, one, deal[_HOLDERS + other])
        _hand_over(board, deal, other, holder)


def _hand_over(board: list[int], deal: list[int], index: int, holder: int) -> None:
    tile = deal[_TILES + index]
    if deal[_HOLDERS + index] != _ASLEEP:
        take(board, HELD + deal[_HOLDERS + index] * 10, tile // 10, tile % 10)
    if holder != _ASLEEP:
        give(board, HELD + holder * 10, tile // 10, tile % 10)
    deal[_HOLDERS + index] = holder


def _first_deal(question: list[int], board: list[int], deal: list[int]) -> None:
    me = question[ASKER]
    deal[_LUCK] = 20250101
    for high in range(10):
        for low in range(high + 1):
            if (board[UNLAID + high] & ~board[HELD + me * 10 + high]) >> low & 1:
                deal[_TILES + deal[_UNSEEN]] = high * 10 + low
                deal[_HOLDERS + deal[_UNSEEN]] = _ASLEEP
                deal[_UNSEEN] += 1
    index = 0
    for seat in range(4):
        for _ in range(0 if seat == me else board[COUNTS + seat]):
            _hand_over(board, deal, index, seat)
            index += 1
    for _ in range(50 * _SWAPS):
        _try_swap(question, board, deal)


def _club_play(
    board: list[int], seat: int, weights: list[int], plays: list[int], facts: list[int]
) -> int:
    """The seat's play, or -1 if it must knock."""
    count = list_plays(board, seat, plays)
    best = plays[0] if count else -1
    best_worth = -(1 << 29)
    for index in range(count if count > 1 else 0):
        worth = counted_worth(board, seat, plays[index], weights, facts)
        if worth > best_worth:
            best = plays[index]
            best_worth = worth
    return best


def _beginners_play(board: list[int], seat: int, plays: list[int], deal: list[int]) -> int:
    """A big tile, roughly, or -1 for a knock."""
    best = -1
    best_worth = -1
    for index in range(list_plays(board, seat, plays)):
        worth = plays[index] // 10 + plays[index] % 10 + _below(deal, 12)
        if worth > best_worth:
            best = plays[index]
            best_worth = worth
    return best


def _play_out(
    question: list[int],
    board: list[int],
    weights: list[int],
    plays: list[int],
    spare: list[int],
    deal: list[int],
    answer: list[int],
    option: int,
) -> int:
    """The worth to the asker of an option's play. What happens is tallied in the option."""
    me = question[ASKER]
    play = answer[option + PLAY]
    turns = 0
    laid = 0
    while True:
        seat = me + turns & 3
        if play < 0:
            mark_knock(board, seat)
            pay_for_knock(question, board, seat)
            if turns < 3:
                answer[option + (NEXT_KNOCKS if turns == 1 else PARTNER_KNOCKS)] += 1
        else:
            mark_play(board, seat, play)
            leave_trail(answer, option, laid, play // 10, play % 10)
            laid += 1
            settle(board)
            if not board[COUNTS + seat] or is_blocked(board):
                break
        turns += 1
        if turns & 3 and question[IS_BEGINNER + (me + turns & 3)]:
            play = _beginners_play(board, me + turns & 3, plays, deal)
        else:
            play = _club_play(board, me + turns & 3, weights, plays, spare)

    winner = count_up(question, board, spare)
    side = 0 if winner < 0 else -1 if winner - me & 1 else 1
    bonus = pay_winners(question, board, spare, winner, play) if side else 0
    is_out = 0 if board[COUNTS + seat] else 1
    answer[option + WINS] += side + 1
    answer[option + PARTNER_OUTS] += is_out if turns & 3 == 2 else 0
    answer[option + PREVIOUS_OUTS] += is_out if turns & 3 == 3 else 0
    answer[option + BLOCKS] += 1 - is_out
    answer[option + BONUSES] += 1 if bonus and side > 0 else 0
    return match_chance(question, board[POINTS + me], board[POINTS + (me ^ 1)], side) + 4 * side


def _tally_deal(board: list[int], deal: list[int], answer: list[int]) -> None:
    for index in range(deal[_UNSEEN]):
        if deal[_HOLDERS + index] != _ASLEEP:
            answer[TILE_ODDS + deal[_HOLDERS + index] * 100 + deal[_TILES + index]] += 1
    for place in range(40):
        answer[NUMBER_ODDS + place] += min(board[HELD + place], 1)


def _place_deal(deal: list[int], answer: list[int]) -> None:
    for index in range(deal[_UNSEEN]):
        tile = deal[_TILES + index]
        place_tile(answer, tile // 10, tile % 10, deal[_HOLDERS + index])


def search_board(question: list[int]) -> list[int]:
    """Answers a question, as `board_layout` describes both."""
    answer = zeros(BOARD_ANSWER_SIZE)
    dealt = zeros(BOARD_SIZE)
    board = zeros(BOARD_SIZE)
    deal = zeros(_DEAL_SIZE)
    lanes = zeros(MOST_OPTIONS * LANE)
    weights = zeros(FACTS)
    plays = zeros(MOST_PLAYS)
    spare = zeros(FACTS)
    for place in range(BOARD_SIZE):
        dealt[place] = question[BOARD + place]
    for fact in range(FACTS):
        weights[fact] = question[CLUB_WEIGHTS + fact]
    is_example = wants_example(question, answer)
    count = 2 if is_example else question[PLAY_COUNT]
    for option in range(0 if is_example else count):
        answer[OPTIONS + option * OPTION_SIZE + PLAY] = question[RACERS + 2 * option]
        lanes[option * LANE + LIKING] = question[RACERS + 2 * option + 1]

    tries = min(question[MOST_PLAYOUTS] // count, MOST_TRIES) if count else 0
    deals = max(tries, question[MOST_DEALS] // 8)
    _first_deal(question, dealt, deal)
    for number in range(deals):
        for _ in range(_SWAPS):
            _try_swap(question, dealt, deal)
        _tally_deal(dealt, deal, answer)
        for option in range(count if number < tries else 0):
            for place in range(BOARD_SIZE):
                board[place] = dealt[place]
            at = OPTIONS + option * OPTION_SIZE
            worth = _play_out(question, board, weights, plays, spare, deal, answer, at)
            lanes[option * LANE + RESULTS + number] = worth
            answer[at + WORTH] += worth
            answer[at + TRIES] += 1
        if is_example and number < tries:
            if keep_if_telling(answer, lanes[RESULTS + number] - lanes[LANE + RESULTS + number]):
                _place_deal(deal, answer)
    for place in range(TILE_ODDS, BOARD_ANSWER_SIZE):
        answer[place] = answer[place] * 1000 // deals
    if count and not is_example:
        report_race(lanes, count, tries, answer)
    return answer
