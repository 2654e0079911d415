import itertools

import pytest

from engine.api import seat_view, step
from engine.bots.base import finish
from engine.bots.grandmaster.kernel_input import analyse
from engine.coach.review import judge, same_play, turns_of
from engine.edits.log import Log
from engine.play.view import awaited, distinct_plays, legal_actions
from engine.puzzles.collection import GAMES, SHELVES, attempt, mined, next_up, on_shelf, standing
from engine.puzzles.mistakes import from_mistake
from engine.puzzles.notation import set_up
from engine.puzzles.proof import sure_play, sure_plays
from server.kernel.compiled import accelerate
from tests.coaching import every_deal, hand_played, redealt
from tests.running import knock

THEMES = SHELVES[:-1]
PUZZLES = [puzzle for theme in THEMES for puzzle in mined(theme)]


def answer_to(puzzle, view):
    return same_play("0 " + puzzle["answers"][0], distinct_plays(view))


def test_there_are_plenty_of_each_theme_and_grade():
    assert len({puzzle["id"] for puzzle in PUZZLES}) == len(PUZZLES) >= 200
    for theme, grade in itertools.product(THEMES, (1, 2, 3)):
        assert sum(puzzle["grade"] == grade for puzzle in mined(theme)) >= 10


def test_each_has_one_sure_play_among_several():
    for puzzle in PUZZLES:
        view = seat_view(set_up(puzzle), 0)
        assert len(distinct_plays(view)) > 1
        assert finish(sure_plays(view, puzzle["theme"])) == [answer_to(puzzle, view)]


def always_succeeds(match, action, theme):
    """By the engine itself, against every play by the other three."""
    match = step(match, action)[0]
    if match.result:
        has_bonus = match.result["by"] == 0 and match.result["bonus"] in ("key", "capicu")
        return match.result["winner"] == 0 and (has_bonus or theme != "bonus")
    [seat] = awaited(match)
    replies = (
        legal_actions(match, seat) if seat else [finish(sure_play(seat_view(match, 0), theme))]
    )
    return all(always_succeeds(match, reply, theme) for reply in replies)


def test_the_proofs_agree_with_playing_out_every_deal():
    checked = set()
    for puzzle in PUZZLES:
        match = set_up(puzzle)
        view, theme = seat_view(match, 0), puzzle["theme"]
        if sum(view["counts"][1:]) <= 7:
            deals = [redealt(match, held) for held in every_deal(view)]
            plays = distinct_plays(view)
            sure = [p for p in plays if all(always_succeeds(deal, p, theme) for deal in deals)]
            assert sure == [answer_to(puzzle, view)]
            checked.add(theme)
    assert checked == set(THEMES)


@pytest.mark.slow
def test_the_command_mines_sound_puzzles_like_those_that_ship():
    status, printed, _ = knock("puzzles", "--positions", 300)
    found = [line for line in printed.splitlines() if line[:1].isdigit()]
    assert status == 0 and len(found) > 2
    # The sieve is the search, so a close call may fall the other way once that has been refitted.
    shipped = {puzzle["position"] for puzzle in PUZZLES}
    assert sum(line[4:] in shipped for line in found) > len(found) / 2
    for line in found:
        puzzle = {**PUZZLES[0], "rules": GAMES[int(line[0])], "position": line[4:]}
        view = seat_view(set_up(puzzle), 0)
        answer = answer_to({"answers": [f"{line[2]}-{line[3]}"]}, view)
        assert [answer] in [finish(sure_plays(view, theme)) for theme in THEMES]


@pytest.mark.slow
def test_a_mistake_comes_back_as_the_position_that_was_faced():
    accelerate()
    mistakes = 0
    for seed, (game, start) in enumerate(
        [("six-love", {}), ("cafe", {"score": [40, 200], "openers": [1]}), ("cut-throat", None)] * 4
    ):
        states, seat = hand_played(game, seed, ("random",) * 4, start=start), seed % 4
        for turn in turns_of(states, seat):
            judgement = judge(turn, analyse(turn["view"], "glance"))
            if judgement["cost"]:
                mistakes += 1
                puzzle = from_mistake(judgement, states[turn["move"]])
                view = seat_view(set_up(puzzle), 0)
                assert view["tiles"] == turn["view"]["tiles"]
                assert view["score"][0] == turn["view"]["score"][states[0].rules.sides[seat]]
                again = judge(
                    {**turn, "view": view, "action": "0" + turn["action"][1:]},
                    analyse(view, "glance"),
                )
                assert again["cost"] == judgement["cost"]
                assert [action[2:5] for action in again["good"]] == puzzle["answers"]
    assert mistakes > 8


def test_progress_made_on_two_devices_adds_up():
    ids = (f"e{number}" for number in itertools.count())
    here, there, (first, second, third) = Log(), Log(), PUZZLES[:3]
    for log, puzzle, is_right in [
        (here, first, False),
        (there, first, True),
        (here, second, False),
        (here, second, True),
        (here, second, True),
        (there, third, False),
    ]:
        log.write(attempt(log, puzzle, is_right), "", ids.__next__)
    here.add(there.edits())
    assert [standing(here, each) for each in PUZZLES[:4]] == ["perfect", "solved", "missed", "new"]
    assert not here.clashes()
    assert next_up(here, PUZZLES[:3]) == third and next_up(here, PUZZLES[:3], third["id"]) is None


def test_a_strange_value_in_the_log_is_not_a_puzzle():
    log = Log()
    log.write({"mistake/a": 7, "mistake/b": {"id": "b"}}, "", iter("xy").__next__)
    assert on_shelf(log, "own") == []
