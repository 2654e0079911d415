"""The kernel's scoring, for a hand on a board of `engine.bots.allround`."""

from __future__ import annotations

from engine.bots.allround.board import (
    COUNTS,
    ENDS,
    LAID,
    LAID_BY,
    OPENED_BY,
    POINTS,
    SEATS,
    held_pips,
)
from engine.bots.grandmaster.kernel.scoring import block_winner, hand_points, knock_cost
from engine.bots.grandmaster.layout import CAPICU, CHUCHAZO


def _pay_team(board: list[int], seat: int, points: int) -> None:
    board[POINTS + seat] += points
    board[POINTS + (seat ^ 2)] += points


def pay_for_knock(question: list[int], board: list[int], seat: int) -> None:
    salidas = 0 if board[LAID] > 1 else 1 if board[ENDS] == board[ENDS + 1] else 2
    _pay_team(board, seat ^ 1, knock_cost(question, seat - board[LAID_BY] & 3, salidas))


def count_up(question: list[int], board: list[int], pips: list[int]) -> int:
    """Writes each seat's pips at the end of a hand, and returns a winning seat, or -1."""
    for seat in range(4):
        pips[seat] = held_pips(board, seat) if seat < board[SEATS] else 999
    if not board[COUNTS + board[LAID_BY]]:
        return board[LAID_BY]
    return block_winner(question, pips, board[LAID_BY], board[OPENED_BY])


def pay_winners(
    question: list[int], board: list[int], pips: list[int], winner: int, play: int
) -> int:
    """Scores a Café hand whose last play that was, and returns its bonus."""
    is_out = 0 if board[COUNTS + board[LAID_BY]] else 1
    fitted_both = play // 10 != play % 10 and board[ENDS] == board[ENDS + 1]
    bonus = is_out * (question[CHUCHAZO] if play == 0 else question[CAPICU] if fitted_both else 0)
    _pay_team(board, winner, hand_points(question, pips, winner, is_out) + bonus)
    return bonus
