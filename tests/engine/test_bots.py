import random

import pytest

from engine.api import RuleError, seat_view, suggest
from engine.bots import BOTS, decide
from engine.bots.names import levels_for
from engine.games import rules_of
from engine.play.view import awaited
from engine.records.referee import Referee
from server.cli.duel import duel
from tests.playing import TABLES, case_record, position_in, random_record, random_steps, table_name
from tests.running import knock


def below(seed=0):
    return random.Random(seed).randrange


def opening(tiles, rules="six-love", openers=(0,), seat=0):
    deal = [tiles if other == seat else None for other in range(4)]
    hands = [{"deal": deal, "actions": []}]
    return {"rules": rules, "start": {"openers": list(openers)}, "seat": seat, "hands": hands}


QUICK_BOTS = [bot for bot in BOTS if bot != "grandmaster"]  # which has tests of its own


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("engine.bots.baselines.PLAYOUTS", 16)


@pytest.mark.parametrize("bot", QUICK_BOTS)
@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_bots_only_ever_act_legally(bot, head):
    for _, progress, _ in random_steps(head, 3, hands=2):
        for seat in awaited(progress.match):
            view = seat_view(progress.match, seat)
            assert decide(bot, view, below()) in view["legal"]


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_swapping_the_hidden_tiles_changes_no_choice(head):
    """`suggest` plays on a deal of its own making, in which the hidden tiles lie elsewhere."""
    for seed, bot in enumerate(QUICK_BOTS):
        record = random_record(head, seed, hands=1 + seed % 2)
        *earlier, last = record["hands"]
        for played in range(0 if seed % 2 == 0 else 1, len(last["actions"])):
            position = position_in(record, played)
            true_hand = {**last, "actions": last["actions"][:played]}
            match = Referee({**record, "hands": [*earlier, true_hand]}).follow().progress.match
            seen = seat_view(match, position["seat"])
            if seen["phase"] == "play":
                assert suggest(position, bot, below(seed)) == decide(bot, seen, below(seed))


def test_club_opens_with_the_double_of_its_long_suit():
    assert suggest(opening("6-5 4-4 4-3 4-1 4-0 2-1 0-0"), "club", below()) == "0 4-4"


def test_club_leaves_what_the_next_player_passed_on_and_spares_its_partner():
    def choice(passer):
        view = {
            "rules": "six-love",
            "seat": 0,
            "phase": "play",
            "tiles": ["4-2", "1-0"],
            "ends": [4, 2],
            "legal": ["0 4-2 L", "0 2-4 R"],
            "moves": [[3, 4, 2, "open"]],
            "passed_on": [[4] if seat == passer else [] for seat in range(4)],
        }
        return decide("club", view, below())

    assert choice(passer=1) == "0 2-4 R"
    assert choice(passer=2) == "0 4-2 L"


def test_answers_before_the_first_tile():
    doubles, ragged = "6-6 5-5 4-4 3-3 2-2 1-0 2-0", "6-5 6-1 5-2 4-3 3-0 2-1 4-0"
    assert suggest(opening(doubles, "cafe", [1]), "club", below()) == "0 redeal"
    assert suggest(opening(ragged, "cafe", [1]), "club", below()) == "keep"
    assert suggest(opening(ragged, openers=[0, 2]), "club", below()) == "defer"
    assert suggest(opening(doubles, openers=[]), "club", below()) == "0 6-6"


def test_a_position_is_refereed():
    position = position_in(case_record("cafe/capicu"), 5)
    position["hands"][0]["actions"][4] = "2 pass"
    position["hands"][0]["actions"][1] = "0 1-6"
    with pytest.raises(RuleError) as caught:
        suggest(position, "club", below())
    assert (caught.value.code, caught.value.action) == ("out_of_turn", 1)


def test_a_seat_that_is_not_to_play_gets_no_suggestion():
    with pytest.raises(RuleError, match="seat 0 has nothing to decide"):
        suggest(opening("6-5 6-1 5-2 4-3 3-0 2-1 4-0", openers=[1]), "club", below())


@pytest.mark.parametrize("head", TABLES[6:], ids=table_name)
@pytest.mark.slow
def test_club_is_clearly_better_than_easy_where_it_counts(head):
    rules = rules_of(head)
    assert levels_for(rules, on_device=True) == ("easy", "club", "master")
    assert duel((["club"] * 2, ["easy"] * 2), rules, 300, False, 1, 1)["low"] > 0.5


def test_a_duel_refuses_a_level_that_the_game_lacks():
    status, _, error = knock("duel", "grandmaster", "club", "--rules", "cuban")
    assert status and "grandmaster does not play this game: choose easy or club or master" in error
