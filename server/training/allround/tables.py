"""Many hands played side by side, each stopping whenever a learner has a choice.

This is written for `compile_kernel`. A test holds its play and its scoring to the engine's.
"""

from __future__ import annotations

from engine.bots.allround.ahead import LOCK_MEASURES, measure_ahead, measure_locks
from engine.bots.allround.board import (
    ARMS,
    BOARD_SIZE,
    COUNTS,
    DOUBLING,
    ENDS,
    FITS,
    GOAL,
    HELD,
    KNOCK_COST,
    LAID,
    LAID_BY,
    NUMBERS,
    OUT_BONUS,
    PARTNERED,
    POINTS,
    SEATS,
    TO_DRAW,
    fitting_count,
    give,
    is_blocked,
    list_plays,
    mark_draw,
    mark_knock,
    mark_play,
    settle,
)
from engine.bots.allround.counting import FACTS, counted_worth, notice
from engine.bots.allround.odds import (
    CHANCE,
    SURE,
    UNSEEN,
    UNSEEN_COUNT,
    heed_play,
    heed_stuck,
    tell_kind,
    work_out_odds,
)
from engine.bots.allround.rivals import sure_plays
from engine.bots.allround.sight import (
    HAND_MEASURES,
    MEASURES,
    TABLE_MEASURES,
    measure_hand,
    measure_play,
    measure_table,
)
from engine.bots.grandmaster.kernel.board_scoring import count_up, pay_for_knock, pay_winners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from server.training.types import Lessons, Row, Scratch, Tables

# Places after the board. `WINNER` is a seat, -1 for a tie, or `PLAYING`. `TILES` is the deal, with
# the boneyard after the hands.
TURN, WINNER, LUCK, HAND_SIZE, NEXT_TILE = range(BOARD_SIZE, BOARD_SIZE + 5)
STYLES, KNOCKS, TILES = range(BOARD_SIZE + 5, BOARD_SIZE + 17, 4)
TABLE_SIZE = TILES + 55
PLAYING = -2
LEARNER, CLUB, EASY = range(3)
# What is noted of each choice.
TABLE, SEAT, FIRST_ROW, ROW_COUNT, CHOSEN_ROW = range(5)
_SEAT_SECRETS = HAND_MEASURES + 9
_DRAWS = TABLE_MEASURES + 4 * _SEAT_SECRETS
_RACE_SECRETS = LOCK_MEASURES + 3
SECRETS = _DRAWS + 1 + 4 * _RACE_SECRETS
_TALLIED = 16
"""One table in this many checks the odds against the real tiles."""


def _take_tile(board: Row, seat: int) -> None:
    tile = board[TILES + board[NEXT_TILE]]
    give(board, HELD + seat * 10, tile // 10, tile % 10)
    board[NEXT_TILE] += 1


def deal_out(board: Row) -> None:
    for index in range(board[SEATS] * board[HAND_SIZE]):
        _take_tile(board, index // board[HAND_SIZE])
    settle(board)
    while not fitting_count(board, board[TURN]):  # a cross opens with a double
        board[TURN] = (board[TURN] + 1) % board[SEATS]


def _fine(board: Row, seat: int) -> None:
    board[KNOCKS + seat] += 1
    if board[KNOCKS + seat] % 3 == 0:
        board[POINTS + seat] += board[KNOCK_COST]
    for other in range(4):
        if (seat + 1) % 4 == board[LAID_BY] and other != board[LAID_BY]:
            board[POINTS + other] += board[KNOCK_COST]


def _own_count(board: Row, seat: int, pips: int) -> int:
    """What a seat's tiles cost it in French."""
    again = 0
    for number in range(7):
        if board[HELD + seat * 10 + number] >> number & 1:
            again = pips if board[DOUBLING] == 2 else again + 2 * number * board[DOUBLING]
    return pips + again


def _end_hand(board: Row, house: Row, pips: Row, play: int) -> None:
    winner = count_up(house, board, pips)
    board[WINNER] = winner
    is_out = not board[COUNTS + board[LAID_BY]]
    if board[PARTNERED] and winner >= 0:
        pay_winners(house, board, pips, winner, play)
    for seat in range(0 if board[PARTNERED] else board[SEATS]):
        if board[ARMS] == 4:
            times = 2 if is_out and play % 11 == 0 and board[OUT_BONUS] else 1
            board[POINTS + seat] += times * _own_count(board, seat, pips[seat])
        elif board[GOAL] and winner >= 0 and seat != winner:
            board[POINTS + winner] += pips[seat]


def take_turn(board: Row, house: Row, pips: Row, play: int) -> None:
    """Makes a play for the seat whose turn it is. With -1 it draws, or else knocks."""
    seat = board[TURN]
    if play >= 0:
        mark_play(board, seat, play)
        board[KNOCKS + seat] = 0
    elif board[TO_DRAW]:
        _take_tile(board, seat)
        mark_draw(board, seat)
        seat -= 1
    else:
        mark_knock(board, seat)
        if board[ARMS] == 4:
            _fine(board, seat)
        elif board[PARTNERED]:
            pay_for_knock(house, board, seat)
    board[TURN] = (seat + 1) % board[SEATS]
    settle(board)
    if not board[COUNTS + board[LAID_BY]] or is_blocked(board):
        _end_hand(board, house, pips, play)


def _tally_tells(board: Row, likely: Row, odds: Row, kinds: Row, tally: Row) -> None:
    """Adds up, for each kind of tell, the tiles that the latest player held, and their odds."""
    work_out_odds(board, likely, board[TURN], odds)
    for index in range(odds[UNSEEN_COUNT]):
        tile = odds[UNSEEN + index]
        tally[kinds[tile] * 2] += SURE * (
            board[HELD + board[LAID_BY] * 10 + tile // 10] >> tile % 10 & 1
        )
        tally[kinds[tile] * 2 + 1] += odds[CHANCE + (board[SEATS] - 2) * 100 + tile]


def _scripted(board: Row, club: Row, plays: Row, count: int, facts: Row) -> int:
    best = 0
    best_worth = -(1 << 30)
    for index in range(count):
        play = plays[index]
        board[LUCK] = board[LUCK] * 48271 % 2147483647
        worth = play // 10 + play % 10 + board[LUCK] % 12
        if board[STYLES + board[TURN]] == CLUB:
            worth = counted_worth(board, board[TURN], play, club, facts)
        worth = worth * 64 + (board[LUCK] >> 20 & 63)
        if worth > best_worth:
            best = play
            best_worth = worth
    settle(board)
    return best


def _measure_race(board: Row, row: Row) -> None:
    """Each seat's sure plays, and how far it is from being the first to go out."""
    soonest = 99
    for distance in range(board[SEATS]):
        seat = (board[TURN] + distance) % board[SEATS]
        soonest = min(soonest, 4 * board[COUNTS + seat] + distance)
    for distance in range(board[SEATS]):
        seat = (board[TURN] + distance) % board[SEATS]
        at = _DRAWS + 1 + distance * _RACE_SECRETS
        behind = 4 * board[COUNTS + seat] + distance - soonest
        row[at] = 0 if behind else SURE
        row[at + 1] = min(behind, 12) * 200 - SURE
        row[at + 2] = 2 * SURE // (board[COUNTS + seat] - sure_plays(board, seat) + 1) - 512
        measure_locks(board, seat, row, at + 3)


def _measure_secrets(board: Row, row: Row) -> None:
    """The whole table, for the critic."""
    me = board[TURN]
    measure_table(board, me, row)
    for place in range(TABLE_MEASURES, SECRETS):
        row[place] = 0
    for distance in range(board[SEATS]):
        seat = (me + distance) % board[SEATS]
        own = HELD + seat * 10
        measure_hand(board, seat, row, TABLE_MEASURES + distance * _SEAT_SECRETS)
        at = TABLE_MEASURES + distance * _SEAT_SECRETS + HAND_MEASURES
        fits = fitting_count(board, seat) if board[LAID] else 3
        row[at] = (fits - 2) * 400
        row[at + 1] = 0 if fits else SURE
        row[at + 2] = SURE if board[own + board[ENDS]] and board[own + board[ENDS + 1]] else 0
        row[at + 3] = SURE if board[STYLES + seat] == CLUB else 0
        row[at + 4] = SURE if board[STYLES + seat] == EASY else 0
        for further in range(1, board[SEATS]):
            theirs = HELD + (seat + further) % board[SEATS] * 10
            lacked = 0
            squeezes = 0
            for number in range(board[NUMBERS]):
                if not board[theirs + number]:
                    lacked += board[own + number].bit_count()
                    squeezes |= board[own + number] & (1 << board[ENDS] | 1 << board[ENDS + 1])
            row[at + 4 + further] = lacked * 300
            if further == 1:
                row[at + 8] = squeezes.bit_count() * SURE
    draws = 0
    while draws < board[TO_DRAW]:
        tile = board[TILES + board[NEXT_TILE] + draws]
        if board[FITS + tile // 10] | board[FITS + tile % 10]:
            break
        draws += 1
    row[_DRAWS] = draws * 300
    _measure_race(board, row)


def _run_to_choice(tables: Tables, table: int, scratch: Scratch, play: int) -> int:
    """Makes a play, if any, and plays on. Returns how many plays a learner then has, or 0."""
    boards, likelihoods, houses, clubs, all_plays, tells, tally = tables
    board, likely, plays = boards[table], likelihoods[table], all_plays[table]
    odds, spare = scratch
    while board[WINNER] == PLAYING:
        seat = board[TURN]
        if play < 0:
            count = list_plays(board, seat, plays)
            if count > 1 and board[STYLES + seat] == LEARNER:
                return count
            play = plays[0] if count else -1
            if count > 1:
                play = _scripted(board, clubs[table], plays, count, spare)
        is_tallied = play >= 0 and table % _TALLIED == 0 and board[COUNTS + seat] > 1
        if play < 0:
            heed_stuck(board, likely, seat)
        else:
            heed_play(board, likely, tells, seat, play)
        for high in range(board[NUMBERS] if is_tallied else 0):
            for low in range(high + 1):
                spare[high * 10 + low] = tell_kind(board, play, high, low)
        take_turn(board, houses[table], spare, play)
        if is_tallied and board[WINNER] == PLAYING:
            _tally_tells(board, likely, odds, spare, tally)
        play = -1
    return 0


def play_on(tables: Tables, lessons: Lessons, scratch: Scratch, start: int, stop: int) -> int:
    """Makes choices `start` to `stop` by their rows' scores, and notes those that come next.

    The rows' length says what to measure. With no choices yet, it deals.
    It returns where the new choices stop.
    """
    boards, likelihoods, _houses, _clubs, all_plays, _tells, _tally = tables
    choices, rows, scores, secrets = lessons
    odds, spare = scratch
    noted, is_master = stop, len(rows[0]) > FACTS
    row = choices[stop - 1][FIRST_ROW] + choices[stop - 1][ROW_COUNT] if stop else 0
    for index in range(start, stop if stop else len(boards)):
        table = choices[index][TABLE] if stop else index
        board, plays, play = boards[table], all_plays[table], -1
        if stop:
            best = first = choices[index][FIRST_ROW]
            for each in range(first, first + choices[index][ROW_COUNT]):
                best = each if scores[each] > scores[best] else best
            choices[index][CHOSEN_ROW] = best
            play = plays[best - first]
        else:
            deal_out(board)
        count = _run_to_choice(tables, table, scratch, play)
        if count:
            me, choice = board[TURN], choices[noted]
            choice[TABLE], choice[SEAT], choice[FIRST_ROW], choice[ROW_COUNT] = (
                table,
                me,
                row,
                count,
            )
            _measure_secrets(board, secrets[noted])
            if is_master:
                work_out_odds(board, likelihoods[table], me, odds)
            for each in range(count):
                if is_master:
                    for place in range(TABLE_MEASURES):
                        rows[row][place] = secrets[noted][place]
                    measure_play(board, odds, me, plays[each], rows[row])
                    if len(rows[row]) > MEASURES:
                        measure_ahead(board, odds, me, plays[each], spare, rows[row])
                else:
                    notice(board, me, plays[each], rows[row])
                row += 1
            settle(board)
            noted += 1
    return noted
