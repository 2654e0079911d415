import json
import random
import re
from collections import Counter
from itertools import permutations, product

from hypothesis import given
from hypothesis import strategies as st

from engine.api import replay, seat_view
from engine.games import GAMES
from engine.play.actions import is_talk
from engine.play.tiles import NAMES, TILE, names_in, shuffled_deal
from engine.records.progress import resume
from engine.records.record import write_record
from engine.records.referee import Referee
from tests.playing import random_steps


@st.composite
def plays(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    choices = {name: st.sampled_from(game.allowed[name]) for name in game.defaults}
    head = {
        "format": 1,
        "rules": game.id,
        "options": draw(st.fixed_dictionaries({}, optional=choices)),
    }
    return head, list(random_steps(head, draw(st.integers(0, 10**6))))


@given(plays())
def test_all_28_tiles_are_always_accounted_for(play):
    for _, progress, _ in play[1]:
        views = [seat_view(progress.match, seat) for seat in range(4)]
        laid = [f"{a}-{b}" for _, a, b, end in views[0]["moves"] if end != "pass"]
        held = [tile for view in views for tile in view["tiles"]]
        assert sorted(TILE[name] for name in laid + held) == list(range(28))


@given(plays())
def test_a_view_holds_no_hidden_tile(play):
    for _, progress, events in play[1]:
        match = progress.match
        if match.result and match.result["end"] != "redeal":
            continue
        shown = set(match.result["doubles"]) if match.result else set()
        for seat in (0, 1, 2, 3, None):
            text = json.dumps([seat_view(match, seat), events])
            named = {NAMES[TILE[name]] for name in re.findall(r"\d-\d", text)}
            own = set() if seat is None else set(names_in(match.hand.held[seat]))
            assert named <= own | shown


@given(plays())
def test_a_record_round_trips(play):
    head, steps = play
    log = [action for action, _, _ in steps]
    record = json.loads(json.dumps(write_record(head, log)))
    referee = Referee(record).follow()
    assert referee.log == [action for action in log if not is_talk(action)]
    assert write_record(referee.head, referee.log) == record
    assert replay(record)["score"] == steps[-1][1].summary["score"]


@given(plays())
def test_resuming_from_a_summary_gives_the_same_views(play):
    head, steps = play
    log = [action for action, _, _ in steps]
    for _, progress, _ in steps[::3]:
        recent = log[progress.summary["checkpoint"]["position"] : progress.position]
        resumed = resume(head, json.loads(json.dumps(progress.summary)), recent)
        assert resumed.position == progress.position
        for seat in range(4):
            assert seat_view(resumed.match, seat) == seat_view(progress.match, seat)


@given(plays())
def test_the_terms_of_a_count_add_up_to_the_score(play):
    for _, progress, _ in play[1]:
        result = progress.match.result
        if result and result["winner"] is not None and result["note"] != "restart":
            side = result["winner"]
            gained = result["pass_points"][side] + sum(term["points"] for term in result["terms"])
            assert result["before"][side] + gained == result["score"][side]


def test_every_tile_is_as_likely_to_reach_every_seat():
    below, deals = random.Random(1).randrange, 4000
    counts = Counter(
        (seat, tile)
        for _ in range(deals)
        for seat, tiles in enumerate(shuffled_deal(below)[5:].split("/"))
        for tile in tiles.split()
    )
    chi_squared = sum((counts[key] - 1000) ** 2 / 1000 for key in product(range(4), NAMES))
    assert chi_squared < 130  # 81 degrees of freedom; chance passes this 999 times in 1,000


def test_who_holds_six_six_is_secret_while_hands_are_being_kept():
    _, progress, _ = next(random_steps({"rules": "cafe"}, 1))
    deal = [" ".join(names_in(group)) for group in progress.match.hand.held]
    views = set()
    for seats in permutations(deal):
        record = {"rules": "cafe", "hands": [{"deal": list(seats)}]}
        views.add(json.dumps(seat_view(Referee(record).follow().progress.match, None)))
    assert len(views) == 1
