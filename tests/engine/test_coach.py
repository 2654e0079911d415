"""Everything that the coach says is checked against the position, by the engine and by hand."""

from collections import Counter
from typing import get_args

import pytest

from engine.api import seat_view, step
from engine.bots.grandmaster import kernel_input
from engine.bots.grandmaster.kernel_input import analyse
from engine.bots.knowledge import bounds_in
from engine.coach import can_coach
from engine.coach.inference import readings
from engine.coach.reasons import THEMES, compare, percent
from engine.coach.review import account_of, is_mark, judge, mark_for, trend_of, turns_of
from engine.coach.story import Story
from engine.coach.types import Clue, ReasonCode
from engine.games import rules_for
from engine.play.tiles import names_in
from engine.play.view import distinct_plays
from server.kernel.compiled import accelerate
from tests.coaching import choices, every_deal, hand_played
from tests.playing import TABLES, table_name

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _machine_code():
    assert accelerate(), "these tests need requirements-training.txt"


def carrying(number, tiles):
    return [tile for tile in tiles if str(number) in tile]


def pips(tiles):
    return sum(int(tile[0]) + int(tile[2]) for tile in tiles)


def laid(view):
    """Each tile as its seat, the number it covered, the one it left, its arm, and the other end."""
    ends = {}
    for seat, touching, leaving, end in view["moves"]:
        if end == "open":
            ends = {"L": touching, "R": leaving}
            yield seat, None, touching, "L", None
            yield seat, None, leaving, "R", None
        elif end != "pass":
            ends[end] = leaving
            yield seat, touching, leaving, end, ends["R" if end == "L" else "L"]


def bringer(view, arm):
    return [seat for seat, a, b, end, _ in laid(view) if end == arm and a != b][-1]


class After:
    """A play, as the engine makes it."""

    def __init__(self, match, view, analysis, action):
        self.match = step(match, action)[0]
        self.action, self.view = action, seat_view(self.match, view["seat"])
        self.ends, self.kept = self.view["ends"], self.view["tiles"]
        self.touching, self.is_double = int(action[2]), action[2] == action[4]
        asleep = match.rules.tiles.names_in(match.hand.stock.group)
        could_go_on = any(carrying(end, asleep) for end in self.ends)
        self.blocks = self.match.result is not None and not could_go_on
        [self.option] = [each for each in analysis["options"] if each["action"] == action]


def is_true(reason, match, view, analysis, ours, theirs):
    """Of our play and not of theirs. A code with no check here is a failure."""
    me, counts, knocked = view["seat"], view["counts"], view["passed_on"]
    n, seat, a, b = [reason.get(name) for name in ("number", "seat", "a", "b")]
    unseen = match.rules.tiles.names_in(match.hand.unplayed ^ match.hand.held[me])
    is_partner = seat is not None and seat == match.rules.partner_of(me)
    is_opponent = seat in range(4) and match.rules.sides[seat] != match.rules.sides[me]
    is_next = seat == (me + 1) % 4
    ours_alone = n in ours.ends and n not in theirs.ends
    theirs_alone = n in theirs.ends and n not in ours.ends

    def likelier(field, turned=False):
        chances = [1000 - p.option[field] if turned else p.option[field] for p in (ours, theirs)]
        return [a, b] == [percent(chance) for chance in chances] and a > b + 10

    def brought():
        did = any(who == seat and left == n != covered for who, covered, left, *_ in laid(view))
        return did and analysis["holds_number"][seat][n] >= 500

    def owns_the_end():
        down = sum(n in move[1:3] for move in ours.view["moves"])
        is_counted = [a, b] == [len(carrying(n, ours.kept)), down]
        return ours_alone and is_counted and a > 0 and not carrying(n, unseen)

    def dead(play):
        return all(end in knocked[seat] or not carrying(end, unseen) for end in play.ends)

    def alone(play):
        return play.is_double and not carrying(play.touching, play.kept)

    def answers_both(play):
        return all(carrying(end, play.kept) for end in play.ends)

    checks = {
        "blocks": lambda: ours.blocks > theirs.blocks and [a, b] == [pips(ours.kept), pips(unseen)],
        "avoids_block": lambda: (
            theirs.blocks > ours.blocks and [a, b] == [pips(theirs.kept), pips(unseen)]
        ),
        "heads_for_block": lambda: likelier("blocks"),
        "sets_up_bonus": lambda: likelier("bonuses") and match.rules.bonuses(),
        "stops_last_tile": lambda: is_next and counts[seat] == 1 and likelier("next_knocks"),
        "denies_last_tile": lambda: (
            is_opponent
            and counts[seat] == 1
            and theirs_alone
            and a == percent(analysis["holds_number"][seat][n])
        ),
        "sends_partner_out": lambda: is_partner and counts[seat] <= 2 and likelier("partner_outs"),
        "holds_off": lambda: (
            seat == (me + 3) % 4
            and counts[seat] == 1
            and a < b
            and [a, b] == [percent(p.option["previous_outs"]) for p in (ours, theirs)]
        ),
        "holds_the_rest": lambda: owns_the_end() and n == int(ours.action[4]),
        "keeps_own_end": lambda: owns_the_end() and n != int(ours.action[4]) and n in view["ends"],
        "shuts_out": lambda: (
            is_next and not ours.match.hand.plays_for(seat) and dead(ours) > dead(theirs)
        ),
        "reads_knock": lambda: is_next and likelier("next_knocks"),
        "spares_partner": lambda: is_partner and n in knocked[seat] and theirs_alone,
        "keeps_partner_in": lambda: is_partner and likelier("partner_knocks", turned=True),
        "awkward": lambda: is_opponent and n in knocked[seat] and ours_alone,
        "partners_number": lambda: is_partner and brought() and ours_alone,
        "their_number": lambda: (
            is_opponent
            and seat == bringer(view, ours.action[-1])
            and n == ours.touching
            and brought()
            and theirs_alone
        ),
        "withholds_number": lambda: (
            is_opponent and brought() and theirs_alone and n not in view["ends"]
        ),
        "stranded_double": lambda: (
            alone(ours)
            and n == ours.touching
            and a == len(carrying(n, unseen))
            and not (alone(theirs) and 0 < len(carrying(theirs.touching, unseen)) <= a)
        ),
        "scarcer_double": lambda: (
            ours.is_double
            and theirs.is_double
            and len(carrying(ours.touching, unseen)) == a < b
            and b == len(carrying(theirs.touching, unseen))
        ),
        "long_suit": lambda: (
            ours_alone and [a, b] == [len(carrying(n, ours.kept)), len(carrying(n, unseen))]
        ),
        "both_ends": lambda: answers_both(ours) > answers_both(theirs),
        "variety": lambda: (
            a > b and [a, b] == [len(set("".join(p.kept)) - {"-"}) for p in (ours, theirs)]
        ),
        "double": lambda: ours.is_double > theirs.is_double,
        "sheds_pips": lambda: a < b and [a, b] == [pips(ours.kept), pips(theirs.kept)],
    }
    return checks[reason["code"]]()


def test_every_reason_is_true_of_its_play_and_not_of_the_rival():
    seen, explained = Counter(), []
    for game, hands in (("six-love", 60), ("cafe", 45), ("cut-throat", 15)):
        for match, view in choices(game, range(hands)):
            analysis = analyse(view, "glance")
            for option in analysis["options"][:3]:
                found = compare(view, analysis, option["action"])
                plays = [After(match, view, analysis, found[key]) for key in ("action", "rival")]
                for reason in found["reasons"]:
                    assert is_true(reason, match, view, analysis, *plays), (reason, found, view)
                    seen[reason["code"]] += 1
                if option is analysis["options"][0] and not found["is_close"]:
                    explained.append(bool(found["reasons"]))
    assert set(seen) == set(get_args(ReasonCode)) == {c for t in THEMES.values() for c in t}
    assert sum(explained) > 0.9 * len(explained)


def test_the_cuban_coach_says_only_what_is_true(monkeypatch):
    monkeypatch.setitem(kernel_input._BUDGETS, "glance", [80, 12, 1])  # it runs as plain Python
    seen = set()
    for match, view in list(choices("cuban", range(4), most_tiles=30))[::2]:
        analysis, hand = analyse(view, "glance"), match.hand
        assert sorted(each["action"] for each in analysis["options"]) == sorted(
            distinct_plays(view)
        )
        for option in analysis["options"]:
            found = compare(view, analysis, option["action"])
            plays = [After(match, view, analysis, found[key]) for key in ("action", "rival")]
            for reason in found["reasons"]:
                assert is_true(reason, match, view, analysis, *plays), (reason, found, view)
                seen.add(reason["code"])
        for reading in readings(view, analysis):
            seat = reading["seat"]
            held = match.rules.tiles.names_in(hand.held[seat])
            assert {tile for tile, chance in reading["tiles"] if chance == 100} <= set(held)
            assert set(held) <= set(reading["possible"])
            assert sum(analysis["holds_tile"][seat]) == 1000 * len(held)
            assert not any(analysis["holds_number"][seat][n] for n in reading["impossible"])
    assert len(seen) > 8


def test_a_tile_that_may_be_asleep_is_never_called_certain():
    moves = [[0, a, b, "R"] for a in range(10) for b in range(a + 1) if b > 1 or a == 0]
    view = {"rules": "cuban", "seat": 0, "tiles": ["1-0"], "moves": moves, "counts": [1, 1, 1, 1]}
    tiles, big = rules_for("cuban").tiles, list(range(2, 10))
    possible, certain = bounds_in({**view, "passed_on": [[], big, [], []]})
    assert certain == [0, tiles.bits["1-1"], 0, 0] and not possible[2] & certain[1]
    possible, certain = bounds_in({**view, "passed_on": [[], big[1:], [], []]})
    assert tiles.names_in(possible[1]) == ["2-1", "2-0", "1-1"] and not any(certain)


def test_a_forced_opening_is_no_evidence():
    for seed in range(3):
        match = hand_played("six-love", seed, start={})[1]
        opener = match.hand.moves[0][0]
        story = Story(seat_view(match, (opener + 2) % 4))
        assert not any(story.brought[opener]) and opener not in story.brought_by


def test_what_is_called_impossible_or_certain_is_exactly_that():
    certainties = 0
    for _, view in choices("cafe", range(40), most_tiles=9):
        deals = list(every_deal(view))
        for reading in readings(view, analyse(view, "odds")):
            hands = [names_in(held[reading["seat"]]) for held in deals]
            never = [n for n in range(7) if not any(carrying(n, hand) for hand in hands)]
            always = {tile for tile in hands[0] if all(tile in hand for hand in hands)}
            assert reading["impossible"] == never
            assert set(reading["possible"]) == {tile for hand in hands for tile in hand}
            assert {tile for tile, chance in reading["tiles"] if chance == 100} == always
            certainties += len(always)
    assert certainties > 10


def test_every_clue_happened():
    seen = set()
    for match, view in choices("six-love", range(40)):
        for reading in readings(view, analyse(view, "odds")):
            seat, moves = reading["seat"], list(laid(view))
            for clue in reading["clues"]:
                n, times = clue["number"], Counter()
                owners = {}
                for who, covered, left, arm, other in moves:
                    if who == seat and covered is None:
                        times["brought"] = max(times["brought"], left == n)
                    elif who == seat:
                        times["brought"] += left == n != covered
                        times["covered"] += covered == n != left
                        spared = other == n and n not in (covered, left)
                        times["spared"] += spared
                        times["spared_mine"] += spared and owners["RL"[arm == "R"]] == view["seat"]
                    if covered != left:
                        owners[arm] = who
                seen.add(clue["code"])
                if clue["code"] in ("knocked", "counted_out"):
                    assert (n in view["passed_on"][seat]) == (clue["code"] == "knocked")
                    assert not carrying(n, names_in(match.hand.held[seat]))
                else:
                    assert clue["times"] == times[clue["code"]] > 0
    assert seen == set(get_args(Clue.__annotations__["code"]))


def _reviews(bot):
    for seed in range(30):
        states = hand_played("six-love", seed, (bot, "club", "club", "club"))
        judged = [judge(turn, analyse(turn["view"], "glance")) for turn in turns_of(states, 0)]
        # As in the app, a play that looks wrong at a glance gets the full search.
        judged = [
            judge(j["turn"], analyse(j["turn"]["view"], "study")) if j["cost"] else j
            for j in judged
        ]
        result = {0: 100, None: 50, 1: 0}[states[-1].result["winner"]]
        account = account_of(judged, result)
        assert 50 + account["deal"] + account["play"] + account["luck"] == result
        yield account, mark_for(judged)


def test_a_review_blames_bad_play_on_the_player_and_the_rest_on_luck():
    good, bad = list(_reviews("grandmaster")), list(_reviews("random"))
    assert {account["verdict"] for account, _ in good} <= {"earned", "unlucky", "tied"}
    assert {account["verdict"] for account, _ in bad} >= {"lucky", "outplayed"}
    assert sum(mark["cost"] for _, mark in bad) > 10 * max(1, sum(mark["cost"] for _, mark in good))
    marks = [[mark for _, mark in each] for each in (bad, good)]
    assert all(map(is_mark, marks[0])) and not is_mark({"choices": 1, "mistakes": ["new kind"]})
    assert trend_of(marks[0] + marks[1])["direction"] == "better"
    assert trend_of(marks[1] + marks[0])["direction"] == "worse"
    assert trend_of(marks[0] * 2)["direction"] == "level"
    assert trend_of(marks[0][:5])["direction"] == trend_of([])["direction"] == "unknown"
    kinds = Counter(kind for mark in marks[0] for kind in mark["mistakes"])
    assert trend_of(marks[0])["mistakes"][0][1] == kinds.most_common(1)[0][1]


@pytest.mark.parametrize("start", [{}, {"openers": [2, 0]}])
def test_the_opening_is_reviewed_whoever_had_the_right_to_it(start):
    states = hand_played("cafe", 3, start=start)
    turn = turns_of(states, states[-1].hand.moves[0][0])[0]
    judgement = judge(turn, analyse(turn["view"], "glance"))
    assert turn["move"] == 0 and (judgement["comparison"] is None) == (not start)


def test_the_coach_is_absent_where_it_cannot_search():
    uncoached = {table_name(head) for head in TABLES if not can_coach(head)}
    assert uncoached == {"french", "draw", "draw-3", "draw-asleep", "cut-throat-2", "cut-throat-3"}
