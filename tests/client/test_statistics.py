import json
import random

import pytest

from client.statistics.totals import Luck, Totals, most_played, opposition, over_time, shared_hands
from engine.play.noted import noted_action
from tests.browser.inside import entry_for
from tests.playing import device_head


def finished(game, options, winners, viewpoint):
    """A match of marks, from the side that won each hand."""
    head = device_head("m", game, options=options, viewpoint=viewpoint)
    log = [noted_action({"winner": winner}) for winner in winners]
    totals = Totals()
    totals.add(head, entry_for(head, log)["summary"], "2026-03-04")
    return totals


@pytest.mark.parametrize("seat, six_loves", [(0, [1, 0]), (1, [0, 0]), (2, [0, 1])])
def test_only_those_left_on_love_took_a_six_love(seat, six_loves):
    totals = finished("cut-throat", {}, [1, 1, 1, 0, 0, 0, 0, 0, 0], seat)
    assert totals.feats["six_love"] == six_loves
    assert totals.matches == [seat == 0, seat != 0]


def test_hands_and_bruks_are_counted_for_each_side():
    totals = finished("six-love", {}, [0, 0, 1, 0, 0], 2)
    assert (totals.hands, totals.matches, totals.feats["bruk"]) == ([4, 1], [0, 0], [1, 1])


@pytest.mark.parametrize("seat", [0, 1])
def test_the_hands_that_versions_of_a_match_share_count_once(seat):
    head, totals, versions = device_head("m", "six-love", viewpoint=seat), Totals(), []
    for winners in ([0, 1, 0], [0, 1, 1, 1], [0, 1, 1, 0, 0]):
        log = [noted_action({"winner": winner}) for winner in winners]
        versions.append({"head": head, "log": log, "summary": entry_for(head, log)["summary"]})
        totals.add(head, versions[-1]["summary"], "2026-03-04")
    for shared in shared_hands(versions):
        totals.add_hands(*shared, "2026-03-04", -1)
    assert totals.hands == totals.hands_by_day["2026-03-04"] == [[4, 3], [3, 4]][seat]


def test_practice_and_other_peoples_matches_are_left_out():
    assert opposition(device_head("m")) == "bots"
    assert opposition(device_head("m", practice=True)) is None
    assert opposition(device_head("m", viewpoint=None)) is None


def test_too_many_days_become_months_and_then_years():
    days = {
        f"{2020 + n // 12}-{n % 12 + 1:02}-{day}": [1, 2] for n in range(24) for day in (10, 20)
    }
    assert over_time(days, 48)[0] == ("2020-01-10", [1, 2])
    assert over_time(days, 24)[-1] == ("2021-12", [2, 4])
    assert over_time(days, 12) == [("2020", [24, 48]), ("2021", [24, 48])]


def test_totals_that_are_stored_and_taken_from_read_as_if_counted_afresh():
    kept, afresh, played = Totals(), Totals(), []
    for n in range(40):
        head = device_head("m", "six-love", viewpoint=n % 2)
        head["players"][2] = {"name": f"P{n // 2 % 11}"}
        log = [noted_action({"winner": winner}) for winner in [1] * (n % 3) + [0] * 6]
        played.append(
            (head, entry_for(head, log)["summary"], f"2026-{n % 5 + 1:02}-{n % 28 + 1:02}")
        )
        kept.add(*played[-1])
        kept = Totals(json.loads(json.dumps(kept.stored())))
    for n, match in enumerate(played):
        afresh.add(*match) if n % 5 else kept.add(*match, -1)
    assert kept.matches == afresh.matches != [0, 0]
    assert (kept.hands, kept.feats) == (afresh.hands, afresh.feats)
    assert most_played(kept.partners) == most_played(afresh.partners)
    assert over_time(kept.hands_by_day, 12) == over_time(afresh.hands_by_day, 12)
    assert [period for period, _ in over_time(kept.hands_by_day, 12)][0] == "2026-02"


def test_fair_deals_of_mixed_games_are_usual_19_times_in_20():
    rng, usual = random.Random(1), 0
    for _ in range(1000):
        luck = Luck()
        for chance in [(42.0, 7.0), (90.0, 13.0)] * 5:
            luck.add(round(rng.gauss(*chance)), 1, chance)
        usual += luck.usual()[0] <= luck.average() <= luck.usual()[2]
    assert 930 <= usual <= 970
