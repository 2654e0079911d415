"""Nothing that a reader is sent depends on a tile that it may not see."""

import itertools
import json
import random
import re

import pytest

from engine.errors import RuleError
from engine.games import rules_of
from engine.play.view import legal_actions
from server.relay import table as table_module
from server.relay.announcements import Announcement
from server.relay.table_lists import line_of
from tests.playing import TABLES, table_name
from tests.server.relay_parlour import DAY, Parlour

NAMES = ("Ana", "Bo", "Cy", "Di")
TILE = re.compile(r"\d-\d")


def dealt(head, deal, monkeypatch):
    """The same table every time, but for its tiles. Ed is watching."""
    numbers = itertools.count()
    monkeypatch.setattr("secrets.token_hex", lambda size: f"{next(numbers):0{2 * size}x}")
    monkeypatch.setattr(table_module, "derived_deal", lambda *_: deal)
    parlour = Parlour(head["rules"], head["options"], timer=DAY)
    parlour.come("Ed")
    return parlour.seat(*NAMES[: len(parlour.table.seats)])


def act(parlour, action):
    """Answers with what the rules make public of the position."""
    parlour.table.act(action, parlour.now)
    parlour.settle()
    return parlour.table.phase, parlour.table.match.awaited()


def all_told_to(name, parlour):
    line = line_of(parlour.table, [name], 0, parlour.now)
    return json.dumps([parlour.frames[name], parlour.state(name), line])


def with_two_swapped(deal, hidden, rng):
    one, other = rng.sample(hidden, 2)
    return TILE.sub(lambda tile: {one: other, other: one}.get(tile[0], tile[0]), deal)


def differences(head, monkeypatch):
    """For some positions and readers: whether swapping two hidden tiles changed what was told."""
    rng, rules = random.Random(table_name(head)), rules_of(head)
    for _ in range(10):
        deal, actions, public = rules.deal(rng.randrange), [], []
        parlour = dealt(head, deal, monkeypatch)
        match, first = parlour.table.match, parlour.table.match.awaited()
        for _ in range(rng.randrange(24)):
            actions.append(legal_actions(match.state, rng.choice(match.awaited()))[0])
            public.append(act(parlour, actions[-1]))
            if not parlour.table.is_in_hand:
                break
        else:
            reader = rng.choice(list(parlour.visitors))
            told, view = all_told_to(reader, parlour), parlour.state(reader)["view"]
            assert match.shuffle["seed"] not in told and parlour.table.seed not in told
            played = {f"{max(move[1:3])}-{min(move[1:3])}" for move in view["moves"]}
            hidden = [tile for tile in rules.tiles.names if tile not in {*played, *view["tiles"]}]
            for _ in range(4 if len(hidden) > 1 else 0):
                twin = dealt(head, with_two_swapped(deal, hidden, rng), monkeypatch)
                try:
                    if twin.table.match.awaited() == first:
                        if all(act(twin, each) == was for each, was in zip(actions, public)):
                            yield all_told_to(reader, twin) != told
                except RuleError:  # someone could not have knocked, holding that tile
                    pass


@pytest.mark.parametrize("head", TABLES, ids=table_name)
@pytest.mark.slow
def test_swapping_hidden_tiles_changes_nothing_that_a_reader_is_told(head, monkeypatch):
    found = list(differences(head, monkeypatch))
    assert len(found) >= 10 and not any(found)


def test_the_comparison_would_notice_a_drawn_tile_told_to_everyone(monkeypatch):
    def careless(told, seat):
        return told.private[0][1] if told.private else told.event

    monkeypatch.setattr(Announcement, "for_seat", careless)
    assert any(differences({"rules": "draw", "options": {}}, monkeypatch))
