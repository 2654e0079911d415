import json
import random

import pytest

from engine.api import replay, seat_view, step
from engine.bots import decide
from engine.bots.base import finish
from engine.bots.certainty import Prover
from engine.bots.knowledge import Deals
from engine.games import rules_for
from engine.play.view import awaited, legal_actions
from server.training import rewards
from tests.coaching import every_deal, redealt
from tests.playing import CASES, random_steps
from tests.running import knock


def decisions(game, seeds, most_tiles=28):
    for seed in seeds:
        for _, progress, _ in random_steps({"rules": game}, seed, hands=1):
            match = progress.match
            for seat in awaited(match) if match.hand.ends else ():
                view = seat_view(match, seat)
                if len(view["legal"]) > 1 and sum(view["counts"]) <= most_tiles:
                    yield match, view


def test_the_chances_of_unseen_tiles_are_exact():
    for _, view in decisions("cafe", range(25), most_tiles=9):
        deals, all_deals = Deals(view), list(every_deal(view))
        for tile, found in zip(deals.tiles, deals.percentages()):
            for seat in range(4):
                share = 100 * sum(held[seat] >> tile & 1 for held in all_deals) / len(all_deals)
                assert abs(found[seat] - share) <= 1
        assert deals.sample(random.Random(1).randrange) in all_deals


def always_wins(match, me, action):
    """The master plays my seat, against every play by the other three."""
    match = step(match, action)[0]
    if match.result:
        return match.result["winner"] == match.rules.sides[me]
    [seat] = awaited(match)
    if seat == me:
        return always_wins(match, me, decide("master", seat_view(match, me), lambda _: 0))
    return all(always_wins(match, me, each) for each in legal_actions(match, seat))


@pytest.mark.parametrize("game", ["six-love", "cafe", "cut-throat"])
def test_a_certain_win_is_never_thrown_away(game):
    mattered = 0
    for match, view in decisions(game, range(120), most_tiles=9):
        certain = [finish(Prover(view, 10**6).wins(action)) for action in view["legal"]]
        if any(certain):
            mattered += not all(certain)
            choice = decide("master", view, lambda _: 0)
            for held in every_deal(view):
                assert always_wins(redealt(match, held), view["seat"], choice)
    assert mattered > 0


def is_trained_on(rules):
    games = ("cafe", "dominican", "six-love", "cut-throat", "venezuelan")
    usual = set(rules.options) == set(rules_for(rules.id).options)
    return rules.id in games and usual and rules.options.get("bruk") != "off"


def test_training_scores_hands_as_the_engine_does():
    families = {"six-love": rewards.SIX_LOVE, "cut-throat": rewards.CUT_THROAT}
    for record in (case["record"] for case in CASES if "score" in case["expect"]):
        rules = rules_for(record["rules"], record.get("options"))
        if not is_trained_on(rules):
            continue
        family, options = families.get(rules.id, rewards.CAFE), rules.options
        for hand in replay(record)["hands"]:
            if "pips" not in hand or options.get("partner_tie") == "wins":
                continue
            seat = rewards.winning_seat(
                family, hand["pips"], hand["by"] if hand["end"] == "out" else -1
            )
            assert (None if seat < 0 else rules.sides[seat]) == hand["winner"]
            if family == rewards.CAFE and seat >= 0:
                house = [
                    0,
                    0,
                    options["count"] == "losers",
                    options["capicu_points"],
                    options["chuchazo_points"],
                ]
                bonuses = hand["bonus"] == "capicu", hand["bonus"] == "chuchazo"
                assert rewards.cafe_points(house, hand["pips"], seat, *bonuses) == sum(
                    t["points"] for t in hand["terms"]
                )


def duel(*arguments):
    return json.loads(knock("duel", *arguments, "--json", "--seed", 1)[1])


@pytest.mark.slow
def test_the_levels_are_clearly_apart():
    assert duel("club", "easy", "--hands", 600)["low"] > 0.57
    assert duel("master", "club", "--hands", 800)["win_rate"] > 0.57


@pytest.mark.slow
def test_a_duel_is_seeded_and_fair():
    assert duel("search", "random", "--hands", 4) == duel("search", "random", "--hands", 4)
    even = duel("heavy", "heavy", "--rules", "cafe", "--matches", 100)
    assert even["low"] < 0.5 < even["high"]
