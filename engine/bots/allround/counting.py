"""What the club player notices about a play: a dozen plain facts, and who is likely to be stuck."""

from __future__ import annotations

from engine.bots.allround.board import (
    COUNTS,
    HELD,
    NUMBERS,
    ONCE,
    PARTNERED,
    SEATS,
    UNLAID,
    VOIDS,
    find_fits,
    held_pips,
    pick_up,
    put_down,
    shown_numbers,
)

FACTS = 13


def _chance_stuck(board: list[int], me: int, seat: int) -> int:
    """The chance, in tenths, that a seat holds nothing that fits, going by its knocks alone."""
    voids = board[VOIDS + seat]
    possible = 0
    useful = 0
    for number in range(board[NUMBERS]):
        if not voids >> number & 1:
            suit = board[UNLAID + number] & ~board[HELD + me * 10 + number] & ~voids
            possible += (suit >> number).bit_count()
            useful += (suit & board[ONCE + number]).bit_count()
    chance = 1000
    for drawn in range(min(possible, board[COUNTS + seat])):
        chance = chance * max(0, possible - useful - drawn) // (possible - drawn)
    return (chance + 50) // 100


def _lead_in_a_block(board: list[int], me: int) -> int:
    """Who is likely to win a block: 1 if my tiles are lighter than any opponent's, or -1."""
    fewest = 99
    for seat in range(board[SEATS]):
        if seat != me and not (board[PARTNERED] and seat == me ^ 2):
            fewest = min(fewest, board[COUNTS + seat])
    unseen = 0
    pips = 0
    for number in range(board[NUMBERS]):
        suit = board[UNLAID + number] & ~board[HELD + me * 10 + number]
        unseen += (suit >> number).bit_count()
        pips += number * (suit.bit_count() + (suit >> number & 1))
    return 1 if held_pips(board, me) * unseen < fewest * pips else -1


def notice(board: list[int], me: int, play: int, facts: list[int]) -> None:
    """Writes the facts about a play. It leaves the board to be settled."""
    arm = put_down(board, me, play)
    shown = shown_numbers(board)
    find_fits(board, shown)
    followers = 0
    unseen = 0
    suits = 0
    doubles = 0
    for number in range(board[NUMBERS]):
        suit = board[HELD + me * 10 + number]
        followers += (board[ONCE + number] & suit).bit_count()
        unseen += (board[ONCE + number] & ~suit).bit_count()
        suits += 1 if suit else 0
        doubles += (suit & shown) >> number & 1
    partner = 0
    others = 0
    following = _chance_stuck(board, me, (me + 1) % board[SEATS])
    least = following
    for distance in range(2, board[SEATS]):
        stuck = _chance_stuck(board, me, (me + distance) % board[SEATS])
        if board[PARTNERED] and distance == 2:
            partner = stuck
        else:
            others += stuck
            least = min(least, stuck)
    facts[0] = play // 10 + play % 10
    facts[1] = 1 if play // 10 == play % 10 else 0
    facts[2] = followers
    facts[3] = min(followers, 1)
    facts[4] = suits
    facts[5] = doubles
    facts[6] = following
    facts[7] = others
    facts[8] = partner
    facts[9] = _lead_in_a_block(board, me) if least > 6 and not followers else 0
    facts[10] = unseen
    facts[11] = board[HELD + me * 10 + play % 10].bit_count()
    facts[12] = board[HELD + me * 10 + play // 10].bit_count()
    pick_up(board, me, play, arm)


def counted_worth(
    board: list[int], me: int, play: int, weights: list[int], facts: list[int]
) -> int:
    """How much the club player likes a play. It leaves the board to be settled."""
    notice(board, me, play, facts)
    worth = 0
    for fact in range(FACTS):
        worth += weights[fact] * facts[fact]
    return worth
