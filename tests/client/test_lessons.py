"""The lessons' hands teach what their words say."""

import pytest

from client.learn.hands import position_for, reply_in
from engine.play.match import step
from engine.play.view import awaited, distinct_plays, legal_actions, seat_view


def winners(match):
    """Who wins the hand, over every way of playing it out."""
    if match.result:
        return {match.result["winner"]}
    actions = legal_actions(match, awaited(match)[0])
    return {side for action in actions for side in winners(step(match, action)[0])}


@pytest.mark.parametrize("game", ["six-love", "cafe"])
@pytest.mark.parametrize(
    "lesson, right, wrong",
    [
        ("choosing", "0 5-5 L", "0 5-4 L"),
        ("knocks", "0 3-5 L", "0 3-2 L"),
        ("partner", "0 5-6 L", "0 4-3 R"),
    ],
)
def test_a_choice_decides_the_hand_whatever_is_played_after_it(game, lesson, right, wrong):
    match = position_for(game, lesson)
    outcomes = {play: winners(step(match, play)[0]) for play in legal_actions(match, 0)}
    assert outcomes == {right: {0}, wrong: {1}}


@pytest.mark.parametrize("game, bonus", [("six-love", "key"), ("cafe", "capicu")])
def test_the_guided_hands_end_in_the_bonus_and_in_a_block(game, bonus):
    for lesson, ending in (("first", ("out", bonus)), ("block", ("blocked", None))):
        match = position_for(game, lesson)
        while not match.result:
            own = distinct_plays(seat_view(match, 0))
            assert len(own) <= 1 or match.hand.held[0].bit_count() == 1
            match = step(match, reply_in(match, lesson) or own[0])[0]
        assert (match.result["end"], match.result["bonus"], match.result["winner"]) == (*ending, 0)
