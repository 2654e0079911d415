"""Turning a seat's view into the kernel's question, and the kernel's answer into an analysis."""

from __future__ import annotations

import engine.bots.grandmaster.layout as k
from engine.bots.base import finish, seat_of
from engine.bots.grandmaster.styles import by_style, first_guesses, looseness_of, style_weights
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.tiles import group_of
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.bots.grandmaster.types import Analysis, Effort, Example, Option, Search
    from engine.play.types import Move, View

_BUDGETS = {
    "move": [16384, 3200, 0],
    "study": [16384, 4000, 1],
    "glance": [4096, 900, 1],
    "odds": [16384, 0, 1],
    "example": [4096, 500, 1],
}
"""The most deals to weigh, the most playouts, and whether every play gets an equal share."""
_kernel: list[Search] = []


def use_kernel(search: Search) -> None:
    """Put a faster form of the kernel in place of the plain Python one."""
    _kernel[:] = [search]


def answer_to(question: list[int]) -> list[int]:
    """Runs the search in this process. The browser sends its question to a worker instead."""
    if question[k.FAMILY] == k.CUBAN:
        from engine.bots.grandmaster.kernel.board_search import search_board

        return search_board(question)
    if not _kernel:
        from engine.bots.grandmaster.kernel.search import search

        use_kernel(search)
    return _kernel[0](question)


def analyse(view: View, effort: Effort) -> Analysis:
    return read_answer(view, answer_to(question_for(view, effort)))


def house_rules(view: View) -> list[int]:
    """A question's entries from `FAMILY` to `PREMIO_BLOCK`."""
    rules = rules_of(view)
    options = rules.all_options
    if rules.in_marks:
        family = k.SIX_LOVE if rules.has_partners else k.CUT_THROAT
        block = k.LOWEST_PLAYER if options.get("partner_tie") == "wins" else k.LOWEST_ALONE
        key = ("off", "loose", "strict").index(options.get("key_tile", "off"))
        return [family, block, k.TO_NOBODY, key] + [0] * 10
    passes, premio = options["pass_points"], view.get("premio", 0)
    return [
        k.CUBAN if not rules.is_classic else k.CAFE if passes else k.CAFE_FREE_PASSES,
        {"teams": k.LOWER_TEAM, "next": k.BLOCKER_OR_NEXT, "player": k.LOWEST_PLAYER}[rules.block],
        ("nobody", "blocker", "opener").index(options["tied_block"]),
        k.NO_KEY,
        rules.target,
        1 if options["count"] == "losers" else 0,
        rules.bonus_points("capicu"),
        rules.bonus_points("chuchazo"),
        passes,
        0 if options["partner_pass"] == "free" else passes,
        options.get("corrido_points", 0),
        options["salida_points"],
        premio,
        premio if options["premios"] == "any" else 0,
    ]


def question_for(view: View, effort: Effort) -> list[int]:
    return finish(frame_question(view, effort))


def kernel_play(view: View, text: str) -> int:
    """An action as the kernel numbers it."""
    action = read_action(text)
    return action.touching * (8 if rules_of(view).is_classic else 10) + action.leaving


def _hand(moves: list[Move], me: int, is_forced: bool) -> list[int]:
    plays = [k.KNOCK if end == "pass" else a * 8 + b for _, a, b, end in moves]
    if moves:  # an opening tile may be written either way round
        plays[0] = max(moves[0][1:3]) * 8 + min(moves[0][1:3])
    return [(moves[0][0] - me) % 4 if moves else 0, int(is_forced), len(plays)] + plays


def frame_question(view: View, effort: Effort) -> Generator[None, None, list[int]]:
    """Works out a question in slices, since in Cuban that takes the master's thinking."""
    rules, me, score, budget = (
        rules_of(view),
        seat_of(view),
        view["score"],
        _BUDGETS[effort] + [0, 0],
    )
    if not rules.is_classic:
        from engine.bots.grandmaster.board_input import board_position

        plays = [] if effort in ("odds", "example") else distinct_plays(view)
        rest = yield from board_position(view, plays)
        return house_rules(view) + [0] * (k.MOST_DEALS - k.OUR_SCORE) + budget + rest
    question = house_rules(view) + [score[me % 2], score[1 - me % 2], group_of(view["tiles"])]
    levels = (view.get("levels", [""] * 4) * 2)[me : me + 4]
    question += budget + style_weights() + first_guesses(rules.has_partners, levels)
    question += _hand(view["moves"], me, not view["openers"])
    for earlier in view.get("earlier", []):
        yield None
        question += _hand(earlier["moves"], me, True)  # its opening may have been
        question += [group_of(earlier["turned_up"][(me + seat) % 4]) for seat in (1, 2, 3)]
    return question + _hand([], me, True)


def frame_example(view: View, better: str, worse: str) -> Generator[None, None, list[int]]:
    """The question that asks for a deal in which one play does better than another."""
    question = yield from frame_question(view, "example")
    question[k.BETTER], question[k.WORSE] = kernel_play(view, better), kernel_play(view, worse)
    return question


def read_example(view: View, answer: list[int]) -> Example:
    me, rules = seat_of(view), rules_of(view)
    held: list[list[str]] = [[] for _ in range(5)]  # the last are asleep
    for high, low in rules.tiles.halves:
        seat = answer[k.EXAMPLE_DEAL + high * 10 + low] - 1
        if seat >= 0:
            held[(me + seat) % 4 if rules.is_classic else seat].append(f"{high}-{low}")
    held[me] = view["tiles"]
    starts = (k.EXAMPLE_LINES, k.EXAMPLE_LINES + k.LINE_SIZE)
    lines = [[divmod(play, 10) for play in answer[at + 1 :][: answer[at]]] for at in starts]
    return {"held": held[:4], "lines": lines}


def read_answer(view: View, answer: list[int]) -> Analysis:
    me, is_classic = seat_of(view), rules_of(view).is_classic
    actions = {kernel_play(view, text): text for text in distinct_plays(view)}
    options: list[Option] = []
    for index in range(answer[k.OPTION_COUNT]):
        at = k.OPTIONS + index * k.OPTION_SIZE
        if answer[at + k.PLAY] in actions:
            options.append(
                {
                    "action": actions[answer[at + k.PLAY]],
                    "wins": answer[at + k.WINS],
                    "worth": answer[at + k.WORTH],
                    "behind": max(answer[at + k.BEHIND], 0),
                    "doubt": answer[at + k.DOUBT],
                    "next_knocks": answer[at + k.NEXT_KNOCKS],
                    "partner_knocks": answer[at + k.PARTNER_KNOCKS],
                    "partner_outs": answer[at + k.PARTNER_OUTS],
                    "previous_outs": answer[at + k.PREVIOUS_OUTS],
                    "blocks": answer[at + k.BLOCKS],
                    "bonuses": answer[at + k.BONUSES],
                }
            )
    # The kernel's choice is first and behind by nothing, and the sort leaves equals in order.
    options.sort(key=lambda option: option["behind"])

    if not is_classic:
        from engine.bots.grandmaster.board_input import board_odds

        tiles, numbers = board_odds(view, answer)
        return {
            "options": options,
            "holds_tile": tiles,
            "holds_number": numbers,
            "looseness": [0] * 4,
            "own_style": {},
        }

    def by_seat(start: int, size: int) -> list[list[int]]:
        return [answer[start + (seat - me) % 4 * size :][:size] for seat in range(4)]

    return {
        "options": options,
        "holds_tile": by_seat(k.HOLDS_TILE, 28),
        "holds_number": by_seat(k.HOLDS_NUMBER, 7),
        "looseness": [looseness_of(chances) for chances in by_seat(k.HAS_STYLE, k.STYLES)],
        "own_style": by_style(answer[k.HAS_STYLE :]),
    }
