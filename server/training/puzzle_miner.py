"""Mining puzzles from the play of bots. Without Numba this is a thousand times slower."""

import random
from collections.abc import Iterator
from itertools import count

from engine.bots import decide
from engine.bots.base import finish, seat_of
from engine.bots.grandmaster import needs_search
from engine.bots.grandmaster.kernel_input import analyse
from engine.bots.master import appraise
from engine.coach.reasons import compare, theme_of
from engine.coach.review import ready_to_open, same_play
from engine.coach.types import Theme
from engine.games.start import new_match
from engine.play.match import Match, step
from engine.play.types import View
from engine.play.view import awaited, distinct_plays, seat_view
from engine.puzzles.collection import GAMES
from engine.puzzles.notation import set_up, written
from engine.puzzles.proof import sure_plays
from engine.puzzles.types import Puzzle

THEMES: tuple[Theme, ...] = ("counting", "blocking", "partner", "bonus")
_MOST_TILES = 17
_TEMPTING = 800
"""Every other play must fail often enough to matter: it may succeed this many times in 1000."""


def _positions(seed: int) -> Iterator[tuple[Match, View]]:
    for number in count():
        rng, opener = random.Random(f"{seed} {number}"), number // 2 % 4
        match = new_match(GAMES[number % 2], None, {"openers": [opener]})
        match = ready_to_open(step(match, match.rules.deal(rng.randrange))[0], opener)
        while match.result is None:
            view = seat_view(match, awaited(match)[0])
            if needs_search(view) and sum(view["counts"]) <= _MOST_TILES:
                yield match, view
            match = step(match, decide("club", view, rng.randrange))[0]


def _theme_and_answer(view: View) -> tuple[Theme, str] | None:
    """A position's theme and its one sure play, if it makes a puzzle.

    The search is only a quick sieve, and the source of the theme. The proof decides.
    """
    analysis = analyse(view, "glance")
    best, *others = analysis["options"]
    if best["wins"] < 1000:
        return None
    themes = [theme_of(each) for each in compare(view, analysis, best["action"])["reasons"][:2]]
    if best["bonuses"] == 1000 and max(each["bonuses"] for each in others) <= _TEMPTING:
        themes = ["bonus"]
    elif max(each["wins"] for each in others) > _TEMPTING:
        return None
    else:
        is_apt = {
            "counting": True,
            "blocking": best["blocks"] >= 700,
            "partner": best["partner_outs"] >= 700,
        }
        themes = [theme for theme in themes if is_apt.get(theme)]
    if themes and finish(sure_plays(view, themes[0])) == [best["action"]]:
        return themes[0], best["action"]
    return None


def _grade(view: View, answer: str) -> int:
    """A puzzle's grade, by who misses it: a club player, or the master without its proof."""
    plays = distinct_plays(view)
    likings = [each[0] for each in finish(appraise(view, list(plays)))]
    fools_master = plays[likings.index(max(likings))] != answer
    fools_club = same_play(decide("club", view, lambda _: 0), plays) != answer
    is_wide = len(plays) > 2 and len(view["tiles"]) > 2
    return min(3, 1 + fools_club + fools_master + is_wide)


def mine(each: int, seed: int, most_positions: int) -> dict[Theme, list[str]]:
    """Up to `each` puzzles of each theme and grade, as lines of `engine.puzzles.mined`."""
    found: dict[tuple[Theme, int], list[str]] = {(t, g): [] for t in THEMES for g in (1, 2, 3)}
    last_deal = None
    for tried, (match, view) in enumerate(_positions(seed)):
        if tried == most_positions or all(len(lines) == each for lines in found.values()):
            break
        puzzle: Puzzle = {
            "id": "",
            "rules": view["rules"],
            "options": {},
            "position": written(match, seat_of(view)),
            "answers": [],
            "theme": "judgement",
            "grade": 0,
        }
        solved = None if view["moves"][:6] == last_deal else _theme_and_answer(view)
        if solved:
            # Judged again as the solver will meet it, from seat 0.
            turned = seat_view(set_up(puzzle), 0)
            answer = same_play("0" + solved[1][1:], distinct_plays(turned))
            lines = found[solved[0], grade := _grade(turned, answer)]
            if len(lines) < each:
                last_deal = view["moves"][:6]
                game = GAMES.index(view["rules"])
                lines.append(f"{game}{grade}{answer[2]}{answer[4]}{puzzle['position']}")
    return {theme: [line for g in (1, 2, 3) for line in found[theme, g]] for theme in THEMES}


def as_source(puzzles: dict[Theme, list[str]]) -> str:
    shelves = "".join(
        f'    "{theme}": """\n' + "".join(line + "\n" for line in lines) + '""",\n'
        for theme, lines in puzzles.items()
    )
    header = '"""Written by `knock puzzles`; read by `engine.puzzles.collection`."""'
    return f"{header}\n\nPUZZLES = {{\n{shelves}}}\n"
