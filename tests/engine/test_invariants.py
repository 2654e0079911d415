import json
import random
import re
from collections import Counter
from itertools import permutations, product

from hypothesis import given
from hypothesis import strategies as st

from engine.api import replay, seat_view
from engine.games import GAMES, rules_of
from engine.play.actions import is_talk
from engine.play.count import sum_of
from engine.play.deal import Stock
from engine.play.match import MatchAt
from engine.play.tiles import NAMES, names_in, shuffled_deal
from engine.play.view import seat_events
from engine.records.progress import resume
from engine.records.record import write_record
from engine.records.referee import Referee
from tests.playing import random_steps


@st.composite
def plays(draw):
    game = GAMES[draw(st.sampled_from(list(GAMES)))]
    choices = {name: st.sampled_from(game.allowed[name]) for name in game.defaults}
    head = {
        "format": 1,
        "rules": game.id,
        "options": draw(st.fixed_dictionaries({}, optional=choices)),
    }
    return head, list(random_steps(head, draw(st.integers(0, 10**6))))


@given(plays())
def test_every_tile_is_always_accounted_for(play):
    rules = rules_of(play[0])
    for _, progress, _ in play[1]:
        views = [seat_view(progress.match, seat) for seat in range(rules.seat_count)]
        laid = [f"{max(a, b)}-{min(a, b)}" for _, a, b, _ in views[0]["moves"] if a >= 0]
        seen = laid + [tile for view in views for tile in view["tiles"]]
        assert len(set(seen)) == len(seen) == len(rules.tiles.names) - views[0].get("stock", 0)
        if "slept" in views[0]:
            assert sorted(seen + views[0]["slept"]) == sorted(rules.tiles.names)


def with_hidden_tiles_moved(match, seat, rng):
    """The same match, but with every tile that the seat cannot see put somewhere else."""
    hand, tiles = match.hand, match.rules.tiles
    own = 0 if seat is None else hand.held[seat]
    hidden = tiles.names_in(hand.unplayed ^ own)
    rng.shuffle(hidden)
    held = [
        own if other == seat else tiles.group_of([hidden.pop() for _ in range(group.bit_count())])
        for other, group in enumerate(hand.held)
    ]
    # Tiles that the others drew earlier are secret too.
    drawn = hand.stock.boneyard[: len(hand.stock.boneyard) - hand.stock.left]
    drawers = [move[0] for move in hand.moves if move[3] == "draw"]
    drawn = [name if drawer == seat else "0-0" for name, drawer in zip(drawn, drawers)]
    boneyard = drawn + hidden if match.rules.draws else []
    stock = Stock(tiles, tiles.group_of(hidden), boneyard, hand.stock.left)
    moved = match.rules.layout(held, hand.unplayed, hand.ends, hand.turn, hand.moves, stock)
    return MatchAt(match.rules, match.standing, moved, match.talk)


@given(plays())
def test_views_and_events_are_the_same_wherever_the_hidden_tiles_lie(play):
    rng = random.Random(0)
    for _, progress, events in play[1][::2]:
        match = progress.match
        if match.result is None and (match.hand.ends or match.talk.unconfirmed):
            assert not re.search(r"\d-\d", json.dumps(events))
            for seat in (*range(match.rules.seat_count), None):
                moved = with_hidden_tiles_moved(match, seat, rng)
                assert seat_view(moved, seat) == seat_view(match, seat)
                assert seat_events(moved, events, seat) == seat_events(match, events, seat)


@given(plays())
def test_nobody_holds_a_number_that_they_are_said_to_lack(play):
    for _, progress, _ in play[1]:
        for seat in range(progress.match.rules.seat_count):
            view = seat_view(progress.match, seat)
            assert not set(map(str, view["passed_on"][seat])) & set("".join(view["tiles"]))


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
        for seat in range(progress.match.rules.seat_count):
            assert seat_view(resumed.match, seat) == seat_view(progress.match, seat)


@given(plays())
def test_the_lines_of_a_count_add_up_to_the_score(play):
    for _, progress, _ in play[1]:
        result = progress.match.result
        if result and result["end"] != "redeal":
            rows = [row["points"] for row in sum_of(progress.match.rules, result)]
            assert [sum(column) for column in zip(result["before"], *rows)] == result["score"]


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
