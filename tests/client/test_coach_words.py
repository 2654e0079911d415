"""The coach's sentences, as a player reads them, in each language."""

import re
import sys
from importlib import import_module
from itertools import product
from types import SimpleNamespace
from typing import get_args

import pytest

from engine.coach.types import Clue, ReasonCode, Theme
from engine.play.view import seat_view
from server.site.catalogues import app_words, languages
from tests.coaching import hand_played

TWO_FIGURES = re.compile(r"\d\s+\d")


@pytest.fixture(params=languages())
def coach(request):
    """The phrases, on a page that has nothing but a language's catalogue."""
    words = {} if request.param == "en" else app_words(request.param)
    catalogue = SimpleNamespace(has=words.__contains__, get=words.get)
    before = set(sys.modules)
    sys.modules["browser"] = SimpleNamespace(
        document=None, window=SimpleNamespace(knockWords=catalogue)
    )
    phrases = import_module("client.coach.phrases")
    players = [{"name": name} for name in ("Ana", "Ben", "Cai", "Dee")]
    yield phrases, import_module("client.table.seat_names").Seating("six-love", players, 0)
    for name in set(sys.modules) - before:
        if name == "browser" or name.startswith("client."):
            del sys.modules[name]


def test_no_sentence_puts_two_figures_together_or_a_figure_for_a_suit(coach):
    phrases, seating = coach
    view = seat_view(hand_played("six-love", 1)[0], 1)
    said = [
        phrases.clue_in_words({"code": code, "number": 8, "times": times, "chance": 45}, "Ben")
        for code, times in product(get_args(Clue.__annotations__["code"]), range(1, 6))
    ]
    for code, mover in product(get_args(ReasonCode), (0, 1)):
        reason = {"code": code, "number": 8, "seat": 2, "a": 3, "b": 4}
        said.append(phrases.reason_in_words(reason, "0 6-5 L", {**view, "seat": mover}, seating))
    assert not [words for words in said if TWO_FIGURES.search(words) or "8" in words]


def test_a_tile_that_fits_both_ends_is_not_called_the_only_play(coach):
    phrases, _ = coach
    one_way = {"tiles": ["6-5", "2-1"], "legal": ["0 6-5 L"]}
    same_ends = {"tiles": ["6-5", "2-1"], "legal": ["0 6-5 L", "0 6-5 R"]}
    last = {"tiles": ["6-5"], "legal": ["0 6-5 L", "0 5-6 R"]}
    said = [phrases.no_choice_in_words(view) for view in (one_way, same_ends, last)]
    names_the_ends = [bool(re.search("either end|cualquier.* punta", words)) for words in said]
    assert names_the_ends == [False, True, True] and len(set(said)) == 3


def test_a_mistake_is_never_headed_with_the_name_of_a_skill(coach):
    phrases, _ = coach
    headings = [phrases.t(phrases.MISTAKES[theme]) for theme in get_args(Theme)]
    praise = "Fine|Saving|Keeping|Reading|fino|Cuidar|Leer"
    assert len(set(headings)) == len(headings) and not re.search(praise, " ".join(headings))


def test_the_knocks_of_every_other_seat_are_recalled(coach):
    phrases, seating = coach
    words = phrases.knocks_in_words({"seat": 0, "passed_on": [[1], [3, 5], [], [0]]}, seating)
    assert words in (
        "Ben knocked on threes, fives. Dee knocked on blanks.",
        "Ben pasó con los treses, cincos. Dee pasó con los blancos.",
    )
