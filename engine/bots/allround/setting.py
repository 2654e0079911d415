"""Setting a board from the rules, and from what a seat has seen."""

from __future__ import annotations

import engine.bots.allround.board as b
from engine.bots.base import seat_of
from engine.games import rules_of
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.play.types import Move, View


def new_board(rules: Rules) -> list[int]:
    """A board just after the deal, with nobody's tiles on it."""
    board, options = [0] * b.BOARD_SIZE, rules.all_options
    board[b.SEATS], board[b.NUMBERS] = rules.seat_count, rules.tiles.top + 1
    board[b.ARMS], board[b.PARTNERED] = rules.arms, int(rules.has_partners)
    board[b.GOAL] = 0 if rules.in_marks else rules.target
    board[b.BLOCK_RULE] = ("player", "teams", "next").index(rules.block)
    board[b.KNOCK_COST] = options.get("pass_points") or options.get("fine", 0)
    board[b.OUT_BONUS] = 50 if options.get("double_out") else rules.bonus_points("capicu")
    board[b.DOUBLING] = ("off", "tile", "hand").index(options.get("held_double", "off"))
    board[b.DOUBLING] += options.get("count") == "all"
    board[b.STOCK], board[b.DRAWER] = rules.stock_size, -1
    board[b.TO_DRAW] = rules.stock_size if rules.draws else 0
    for seat in range(rules.seat_count):
        board[b.COUNTS + seat] = rules.hand_size
    for number in range(board[b.NUMBERS]):
        board[b.UNLAID + number] = (1 << board[b.NUMBERS]) - 1
    if "0-0" not in rules.tiles.bits:
        b.take(board, b.UNLAID, 0, 0)
    return board


def mark(board: list[int], move: Move) -> None:
    seat, touching, leaving, end = move
    if end == "pass":
        b.mark_knock(board, seat)
    elif end == "draw":
        b.mark_draw(board, seat)
    else:
        b.mark_play(board, seat, touching * 10 + leaving)


def board_of(view: View) -> list[int]:
    """The board as a seat sees it. A forgetful character's view has only the latest moves."""
    rules, stock = rules_of(view), view.get("stock", 0)
    board = new_board(rules)
    for seat, touching, leaving, end in view["moves"]:
        board[b.DRAWER] = seat if end == "draw" else -1
        if end == "open":
            board[b.OPENED_BY], board[b.CENTRE] = seat, touching
        if touching >= 0:
            board[b.LAID_BY] = seat
            b.take(board, b.UNLAID, touching, leaving)
    board[b.STOCK], board[b.TO_DRAW] = stock, stock if rules.draws else 0
    board[b.LAID] = len(rules.tiles.names) - stock - sum(view["counts"])
    for arm, number in enumerate(view["ends"]):
        board[b.ENDS + arm] = number
    for seat, count in enumerate(view["counts"]):
        board[b.COUNTS + seat] = count
        board[b.VOIDS + seat] = sum([1 << number for number in view["passed_on"][seat]])
    for name in view["tiles"]:
        b.give(board, b.HELD + seat_of(view) * 10, int(name[0]), int(name[2]))
    for seat in range(0 if rules.in_marks else rules.seat_count):
        board[b.POINTS + seat] = view["score"][rules.sides[seat]]
    b.settle(board)
    return board


def play_of(text: str) -> int:
    action = read_action(text)
    return action.touching * 10 + action.leaving
