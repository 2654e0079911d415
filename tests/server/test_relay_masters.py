"""Masters fill the empty seats of an online table in every game."""

import pytest

from tests.playing import TABLES, table_name
from tests.server.relay_parlour import Parlour


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_masters_of_the_cast_take_the_empty_seats(head):
    parlour = Parlour(head["rules"], head["options"], bots="master").seat("Ana")
    bots = [player for player in parlour.table.match.head["players"] if player.get("bot")]
    assert {player["bot"] for player in bots} == {"master"}
    assert len({player["character"] for player in bots}) == len(parlour.table.seats) - 1
