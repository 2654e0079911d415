"""A hand of any game, as one flat list of small whole numbers.

A group of tiles takes ten places, one for each number. Each has a bit for the other half of every
tile that carries that number. A play is `touching * 10 + leaving`, on any arm that shows it.
"""

from __future__ import annotations

# The game. `BLOCK_RULE` is 0 for the lowest player, 1 for the lower team, and 2 for the blocker or
# the next. `DOUBLING` is how far a house rule raises the count.
SEATS, NUMBERS, ARMS, PARTNERED, GOAL, BLOCK_RULE, KNOCK_COST, OUT_BONUS, DOUBLING = range(9)
# The hand. `DRAWER` is the seat that has just drawn, or -1.
STOCK, TO_DRAW, LAID, CENTRE, OPENED_BY, LAID_BY, DRAWER = range(9, 16)
# Four places each. `VOIDS` has a bit for each number that a seat is known to lack.
ENDS, COUNTS, POINTS, VOIDS = range(16, 32, 4)
# Groups. `FITS` has each tile under every number that would take it, and `ONCE` under one of them.
UNLAID, FITS, ONCE, HELD = range(32, 72, 10)
BOARD_SIZE = HELD + 40
MOST_PLAYS = 32


def lowest(bits: int) -> int:
    return ((bits & -bits) - 1).bit_count()


def give(board: list[int], group: int, one: int, other: int) -> None:
    board[group + one] |= 1 << other
    board[group + other] |= 1 << one


def take(board: list[int], group: int, one: int, other: int) -> None:
    board[group + one] &= ~(1 << other)
    board[group + other] &= ~(1 << one)


def held_pips(board: list[int], seat: int) -> int:
    pips = 0
    for number in range(1, board[NUMBERS]):
        suit = board[HELD + seat * 10 + number]
        pips += number * (suit.bit_count() + (suit >> number & 1))
    return pips


def shown_numbers(board: list[int]) -> int:
    """A bit for each number at an end."""
    shown = 0
    for arm in range(board[ARMS] if board[LAID] else 0):
        shown |= 1 << board[ENDS + arm]
    return shown


def find_fits(board: list[int], shown: int) -> None:
    """Fills `FITS` and `ONCE` with what these numbers would take."""
    for number in range(board[NUMBERS]):
        board[FITS + number] = 0
        board[ONCE + number] = 0
    taking_any = 0
    while shown:
        number = lowest(shown)
        shown &= shown - 1
        suit = board[UNLAID + number]
        if board[ARMS] == 4 and suit >> number & 1:
            board[FITS + number] = 1 << number
            board[ONCE + number] = 1 << number
        else:
            board[FITS + number] = suit
            board[ONCE + number] = suit & ~taking_any
            taking_any |= 1 << number


def settle(board: list[int]) -> None:
    """Works out what may be laid next."""
    if board[LAID]:
        is_starting = board[ARMS] == 4 and board[LAID] < 5
        find_fits(board, 1 << board[CENTRE] if is_starting else shown_numbers(board))
    else:
        for number in range(board[NUMBERS]):
            opens = 1 << number if board[ARMS] == 4 else (2 << number) - 1
            board[FITS + number] = board[UNLAID + number] & opens
            board[ONCE + number] = board[FITS + number]


def put_down(board: list[int], seat: int, play: int) -> int:
    """Moves a tile from a hand to the table, and returns the arm for `pick_up`."""
    touching = play // 10
    leaving = play % 10
    take(board, HELD + seat * 10, touching, leaving)
    take(board, UNLAID, touching, leaving)
    if not board[LAID]:
        board[CENTRE] = touching
        for each in range(4):
            board[ENDS + each] = touching
    arm = 0
    while board[ENDS + arm] != touching:
        arm += 1
    board[ENDS + arm] = leaving
    board[COUNTS + seat] -= 1
    board[LAID] += 1
    return arm


def pick_up(board: list[int], seat: int, play: int, arm: int) -> None:
    give(board, HELD + seat * 10, play // 10, play % 10)
    give(board, UNLAID, play // 10, play % 10)
    board[ENDS + arm] = play // 10
    board[COUNTS + seat] += 1
    board[LAID] -= 1


def mark_play(board: list[int], seat: int, play: int) -> None:
    """Lays a tile for good. `settle` must follow before the board is read."""
    if board[DRAWER] == seat:  # it was the only tile of theirs that fitted
        board[VOIDS + seat] |= shown_numbers(board)
    if not board[LAID]:
        board[OPENED_BY] = seat
    put_down(board, seat, play)
    board[LAID_BY] = seat
    board[DRAWER] = -1


def mark_knock(board: list[int], seat: int) -> None:
    shown = shown_numbers(board)
    for number in range(board[NUMBERS] if board[ARMS] == 4 else 0):
        if board[UNLAID + number] >> number & 1:
            shown &= ~(1 << number)
    board[VOIDS + seat] |= shown
    board[DRAWER] = -1


def mark_draw(board: list[int], seat: int) -> None:
    board[VOIDS + seat] = 0
    board[COUNTS + seat] += 1
    board[STOCK] -= 1
    board[TO_DRAW] -= 1
    board[DRAWER] = seat


def fitting_count(board: list[int], seat: int) -> int:
    count = 0
    for number in range(board[NUMBERS]):
        count += (board[ONCE + number] & board[HELD + seat * 10 + number]).bit_count()
    return count


def is_blocked(board: list[int]) -> int:
    """Whether the hand is blocked, on a board that has every seat's tiles."""
    for seat in range(board[SEATS]):
        if board[TO_DRAW] or fitting_count(board, seat):
            return 0
    return 1


def list_plays(board: list[int], seat: int, plays: list[int]) -> int:
    """Writes the seat's distinct plays, and returns how many there are."""
    count = 0
    for number in range(board[NUMBERS]):
        suit = board[FITS + number] & board[HELD + seat * 10 + number]
        while suit:
            plays[count] = number * 10 + lowest(suit)
            suit &= suit - 1
            count += 1
    return count
