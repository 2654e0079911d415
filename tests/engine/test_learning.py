"""What the search learns of the others, and the two lines of play that the coach shows."""

import random

import pytest

from engine.api import suggest
from engine.bots import position, self_play
from engine.bots.base import finish
from engine.bots.grandmaster import board_layout, kernel_input, layout
from engine.bots.grandmaster.kernel_input import analyse, answer_to, frame_example, read_example
from engine.coach.chances import winning_chance
from engine.coach.lines import imagined, line_from
from engine.coach.reasons import compare, percent
from engine.coach.review import judge, turns_of
from engine.games.start import new_match
from engine.play.match import MatchAt
from engine.play.view import MOST_RECALLED, seat_view, shown_hands
from server.kernel.compiled import accelerate
from tests.coaching import choices, hand_played
from tests.playing import device_head, random_record

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _machine_code():
    assert accelerate(), "these tests need requirements-training.txt"


def earlier(*bots):
    return shown_hands([hand_played("six-love", seed, bots)[-1] for seed in range(8)])


def test_it_learns_which_seats_are_beginners_wherever_it_sits():
    hands = earlier("master", "easy", "club", "random")
    for me in range(4):
        view = {**seat_view(hand_played("six-love", 9)[0], me), "earlier": hands}
        loose = [chance > 800 for chance in analyse(view, "odds")["looseness"]]
        assert loose == [seat in (1, 3) for seat in range(4)]


def test_it_expects_more_against_beginners_and_reads_less_into_their_plays():
    views = [view for _, view in choices("six-love", range(4), 24) if view["seat"] == 0]
    wins, sure = {}, {}
    for rival in ("easy", "master"):
        hands = earlier("club", rival, "club", rival)
        found = [analyse({**view, "earlier": hands}, "glance") for view in views]
        wins[rival] = sum(each["options"][0]["wins"] for each in found) / len(found)
        sure[rival] = sum(odds > 700 for each in found for odds in each["holds_tile"][1])
    assert wins["easy"] > wins["master"] + 50 and sure["easy"] < sure["master"]


def test_the_chance_of_winning_allows_for_the_players_own_play():
    view = next(view for _, view in choices("six-love", [1], 12) if view["seat"] == 0)
    evens = {}
    for own in ("easy", "grandmaster"):
        analysis = analyse({**view, "earlier": earlier(own, "club", "club", "club")}, "glance")
        said = [winning_chance(view, analysis, {"wins": wins}) for wins in range(1001)]
        assert said == sorted(said) and (said[0], said[1000]) == (0, 1000)
        evens[own] = said[500]
        best = analysis["options"][0]
        hint = compare(view, analysis, best["action"])
        review = judge({"move": 0, "view": view, "action": best["action"]}, analysis)
        assert hint["chance"] == percent(said[best["wins"]])
        assert review["before"] == review["comparison"]["chance"] == percent(best["wins"])
    assert evens["easy"] < 470 and evens["grandmaster"] > 520


def test_a_level_is_a_first_guess_that_the_play_can_overturn():
    view = {**seat_view(hand_played("six-love", 9)[0], 3), "levels": ["easy", "master", "", ""]}
    first = analyse(view, "odds")["looseness"]
    later = analyse({**view, "earlier": earlier("master", "easy", "club", "club")}, "odds")
    assert first[0] > 800 > 200 > first[1] and later["looseness"][0] < 200 < later["looseness"][1]


def test_in_cuban_nothing_but_knocks_is_read_from_a_beginner():
    view = list(choices("cuban", [1], 40))[4][1]
    for level, is_read in (("easy", False), ("club", True)):
        question = kernel_input.question_for({**view, "levels": [level] * 4}, "odds")
        likely = set(question[board_layout.LIKELY : board_layout.CLUB_WEIGHTS])
        assert (len(likely) > 2) == is_read


def test_only_hands_that_were_turned_up_are_recalled():
    states = hand_played("six-love", 1)
    dealt = states[0]
    thrown_in = MatchAt(dealt.rules, dealt.standing, dealt.hand, result={"end": "redeal"})
    assert shown_hands([*states[:-1], thrown_in]) == []
    assert len(shown_hands([states[-1]] * 50)) == MOST_RECALLED


def test_a_bot_is_handed_the_earlier_hands_of_a_match_and_of_a_position(monkeypatch):
    seen, think = [], self_play.think
    monkeypatch.setattr(self_play, "think", lambda *a: seen.append(a[1]["earlier"]) or think(*a))
    rng = random.Random(1)
    end = finish(self_play.play_match(new_match("cafe"), ["easy"] * 4, *[rng.randrange] * 2))
    assert not seen[0] and len(seen[-1]) == end.standing.played - 1 > 0

    record = random_record(device_head("m", "six-love"), 1, hands=3)
    last = record["hands"][-1]
    seat = int(last["actions"][3][0])
    deal = [tiles if at == seat else None for at, tiles in enumerate(last["deal"])]
    hands = [*record["hands"][:-1], {"deal": deal, "actions": last["actions"][:3]}]
    monkeypatch.setattr(position, "decide", lambda bot, view, _: view.get("earlier", ""))
    assert len(suggest({"rules": "six-love", "hands": hands, "seat": seat}, "club", None)) == 2


def test_plain_python_learns_and_finds_an_example_as_numba_does():
    from engine.bots.grandmaster.kernel.search import search

    view = {**next(choices("six-love", [1], 12))[1], "earlier": earlier(*["easy", "club"] * 2)}
    plays = [each["action"] for each in analyse(view, "glance")["options"]]
    question = finish(frame_example(view, *plays[:2]))
    question[layout.MOST_DEALS], question[layout.MOST_PLAYOUTS] = 40, 60
    assert search(question) == answer_to(question)


@pytest.mark.parametrize("game", ["six-love", "cafe", "puerto-rican", "cut-throat", "cuban"])
def test_two_lines_are_legal_from_one_deal_and_favour_the_better_play(game, monkeypatch):
    views = [turn["view"] for seed in range(6) for turn in turns_of(hand_played(game, seed), 1)]
    if game == "cuban":  # it runs as plain Python
        views = views[4:6]
        for effort in ("glance", "example"):
            monkeypatch.setitem(kernel_input._BUDGETS, effort, [80, 12, 1])
    shown = 0
    for view in views:
        options = analyse(view, "glance")["options"]
        if len(options) < 2:
            continue
        plays = options[0]["action"], options[-1]["action"]
        example = read_example(view, answer_to(finish(frame_example(view, *plays))))
        start = imagined(view, example)
        again = seat_view(start, 1)
        assert all(again[key] == view[key] for key in ("tiles", "counts", "moves", "score"))
        for held, lacking in zip(example["held"], view["passed_on"]):
            assert not [n for n in lacking if str(n) in "".join(held)]
        lines = [line_from(start, 1, tiles) for tiles in example["lines"]]
        firsts = [line[1].hand.moves[-1][1:3] for line in lines]
        assert [f"{a}-{b}" for a, b in firsts] == [play[2:5] for play in plays]
        won = [line[-1].result["winner"] == start.rules.sides[1] for line in lines]
        if options[0]["wins"] > options[-1]["wins"] + 100 and game != "cuban":
            assert won == [True, False]
        shown += 1
    assert shown
