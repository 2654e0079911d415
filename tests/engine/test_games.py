"""What the worked cases leave out: refusals, views, deals and the facts that screens ask for."""

import hashlib
import random
from collections import Counter
from statistics import mean, pstdev

import pytest

from engine.api import RuleError, new_match, replay, seat_view, step, suggest
from engine.codes import tidy_code
from engine.games import GAMES, rules_for, rules_of
from engine.play.count import block_of, given_love, shaker_of, sum_of, wiped_in
from engine.play.tiles import shuffled_deal
from engine.play.view import awaited, distinct_plays, seat_events
from engine.records.luck import by_chance
from engine.records.record import split_record, write_record
from engine.records.referee import Referee
from engine.records.release import can_read
from engine.records.shuffle import derived_deal
from tests.playing import TABLES, case_record, position_in, random_steps, table_name
from tests.running import ROOT

FRENCH = (
    "deal 0-0 6-6 6-5 6-4 6-3 6-2 2-0/1-0 1-1 5-5 5-4 5-3 5-2 5-1"
    "/3-0 6-0 4-4 4-3 4-2 4-1 3-3/4-0 5-0 6-1 3-2 3-1 2-2 2-1"
)
ARMS_STARTED = ["0 0-0", "1 0-1", "2 0-3", "3 0-4", "0 0-2"]
DRAW = (
    "deal 6-6 6-5 6-4 6-3 6-2 6-1 0-0/5-5 5-4 5-3 5-2 5-1 4-4 4-3"
    "|1-0 0-6 5-0 4-2 4-1 4-0 3-3 3-2 3-1 3-0 2-2 2-1 2-0 1-1"
)


def after(game, *actions, options=None, start=None):
    match = new_match(game, options, start)
    for action in actions:
        match = step(match, action)[0]
    return match


def refusal(*given, **setup):
    with pytest.raises(RuleError) as caught:
        after(*given, **setup)
    assert str(caught.value)
    return caught.value.code


@pytest.mark.parametrize(
    "actions, code",
    [
        (["0 6-6"], "blank_opens"),
        (["0 0-0", "1 0-1", "2 0-3", "3 3-1"], "arms_first"),
        (["0 0-0", "1 0-1 U", "2 0-3 U"], "wrong_end"),
        ([*ARMS_STARTED, "1 1-5"], "double_first"),
        ([*ARMS_STARTED, "1 5-5"], "no_arm"),
        ([*ARMS_STARTED, "1 pass"], "must_play"),
        ([*ARMS_STARTED, "1 draw"], "nothing_to_draw"),
    ],
)
def test_french_refusals(actions, code):
    assert refusal("french", FRENCH, *actions) == code


def test_a_cross_says_what_each_arm_takes():
    view = seat_view(after("french", FRENCH, "0 0-0", "1 1-0 U"), 2)
    assert (view["ends"], view["takes"]) == ([0, 0, 1, 0], ["any", "any", "nothing", "any"])
    assert distinct_plays(view) == ["2 0-6 R", "2 0-3 R"]
    view = seat_view(after("french", FRENCH, *ARMS_STARTED, "1 1-1"), 2)
    assert (view["ends"], view["takes"]) == ([1, 3, 4, 2], ["any", "double", "double", "double"])
    assert view["legal"] == ["2 1-4 L", "2 3-3 R", "2 4-4 U"]


def test_a_french_winner_opens_with_a_double():
    start = {"openers": [1]}
    assert seat_view(after("french", FRENCH, start=start), 1)["legal"] == ["1 5-5", "1 1-1"]
    assert refusal("french", FRENCH, "1 5-4", start=start) == "double_opens"


def test_conceding_french_gives_the_match_to_the_lowest_of_the_others():
    assert after("french", "0 concede", start={"score": [0, 50, 20, 30]}).winner == 2


@pytest.mark.parametrize(
    "actions, code",
    [
        (["0 6-5"], "highest_opens"),
        (["1 6-6"], "may_not_open"),
        (["1 5-5"], "may_not_open"),
        (["0 6-6", "1 pass"], "must_draw"),
        (["0 6-6", "0 draw"], "out_of_turn"),
        (["0 6-6", "1 draw", "1 draw", "1 draw"], "need_not_draw"),
        (["0 6-6", "2 pass"], "no_such_seat"),
        (["0 6-6", "3 concede"], "no_such_seat"),
        (["0 6-6", "1 draw", "1 draw", "1 6-0 U"], "no_such_end"),
        (["0 9-9"], "bad_tile"),
    ],
)
def test_draw_refusals(actions, code):
    assert refusal("draw", DRAW, *actions) == code


def test_a_drawn_tile_reaches_only_the_drawer():
    match, events = step(after("draw", DRAW, "0 6-6", "1 draw"), "1 draw")
    public = [{"code": "drew", "seat": 1, "left": 12}]
    assert events == seat_events(match, events, 0) == seat_events(match, events, None) == public
    assert seat_events(match, events, 1) == [{**public[0], "tile": "6-0"}]
    assert seat_view(match, 1)["legal"] == ["1 6-0 L", "1 6-0 R"]
    assert (seat_view(match, 0)["stock"], seat_view(match, 0)["counts"]) == (12, [6, 9])


@pytest.mark.parametrize(
    "name, change, words",
    [
        ("more-draw/out", {"stock": None}, "stock must be"),
        ("more-draw/out", {"stock": "6-6"}, "the 14 tiles that were not dealt"),
        ("more-draw/out", {"deal": ["", "", ""]}, "deal must be a list of 2"),
        ("more-cuban/match-won", {"stock": "9-9"}, "the 15 tiles that were not dealt"),
        ("more-cut-throat/out", {"deal": ["0-0"] * 3}, "'0-0' is not a tile in this game"),
        ("cafe/capicu", {"deal": ["6-6/6-5"] * 4}, "'6-6/6-5' is not a tile"),
    ],
)
def test_a_bad_deal_names_the_cause(name, change, words):
    record = case_record(name)
    record["hands"][0].update(change)
    with pytest.raises(RuleError, match=words):
        replay(record)


def test_sleeping_tiles_may_be_left_out_of_a_record():
    record = case_record("more-cuban/only-sleeping-tiles-fit")
    stock = record["hands"][0].pop("stock")
    view = seat_view(Referee(record).follow().progress.match, None)
    assert view["result"]["end"] == "blocked"
    assert view["slept"] == sorted(stock.split(), reverse=True)


def test_a_position_must_name_its_own_draws():
    record = write_record({"rules": "draw"}, [DRAW, "0 6-6", "1 draw", "1 draw", "1 6-0"])
    position = position_in(record, 3)
    assert suggest(position, "heavy", lambda _: 0) == "1 6-0 L"
    position["hands"][0]["actions"][2] = "1 draw"
    with pytest.raises(RuleError, match="names the tile that its own seat drew") as caught:
        suggest(position, "club", lambda _: 0)
    assert (caught.value.hand, caught.value.action) == (0, 2)


def test_the_double_six_shuffle_has_not_changed():
    deal = derived_deal("00", ["", "a", "", ""])
    assert deal == (
        "deal 6-5 5-5 4-3 3-2 2-1 2-0 1-1/6-3 6-2 6-0 5-4 5-2 5-0 3-0"
        "/5-3 5-1 4-2 4-0 3-3 3-1 0-0/6-6 6-4 6-1 4-4 4-1 2-2 1-0"
    )
    assert derived_deal("00", ["", "a", "", ""], rules=rules_for("cafe")) == deal
    assert rules_for("french").deal(lambda n: n // 2) == shuffled_deal(lambda n: n // 2)


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_a_shuffle_is_checked_in_every_game(head):
    rules, shares = rules_of(head), ["1", "2", "3", "4"][: rules_of(head).seat_count]
    shuffle = {"seed": "ab", "commitment": hashlib.sha256(b"ab").hexdigest(), "shares": shares}
    record = write_record(head, [derived_deal("ab", shares, rules=rules)])
    record["hands"][0]["shuffle"] = shuffle
    referee = Referee(record).follow()
    assert split_record(record)[1] == referee.log
    if rules.draws:
        record["hands"][0]["stock"] = " ".join(record["hands"][0]["stock"].split()[::-1])
    else:
        record["hands"][0]["deal"].reverse()
    with pytest.raises(RuleError, match="not the one that its shuffle gives"):
        replay(record)


def test_every_double_nine_tile_is_as_likely_to_be_dealt():
    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()

    rules, deals = rules_for("cuban"), 2200
    first_hands = [derived_deal(str(n), [], digest, rules)[5:].split("/")[0] for n in range(deals)]
    counts = Counter(" ".join(first_hands).split())
    assert sum((counts[name] - 400) ** 2 / 400 for name in rules.tiles.names) < 92  # 54 degrees


@pytest.mark.parametrize("game", ["cafe", "cuban"])
def test_the_luck_of_a_deal_is_what_dealing_gives(game):
    rules, rng = rules_for(game), random.Random(1)
    hands = [rng.sample(rules.tiles.names, rules.hand_size) for _ in range(4000)]
    pips = [sum(int(name[0]) + int(name[2]) for name in hand) for hand in hands]
    doubles = [sum(name[0] == name[2] for name in hand) for hand in hands]
    for key, values in (("pips", pips), ("doubles", doubles)):
        assert by_chance(rules)[key] == pytest.approx((mean(values), pstdev(values)), rel=0.04)


def test_later_options_are_named_only_when_they_differ():
    assert list(seat_view(new_match("cafe", {"block": "teams"}), 0)["options"]) == [
        *("target", "pass_points", "partner_pass", "count"),
        *("capicu_points", "chuchazo_points", "redeal_doubles"),
    ]
    assert rules_for("cut-throat").options == {"target": 6, "tie_doubles": False}
    assert rules_for("cut-throat", {"players": 3}).options["players"] == 3


def test_changing_one_tables_options_changes_no_others():
    rules_for("cafe").options["target"] = 1
    seat_view(new_match("cafe"), 0)["options"]["target"] = 1
    assert rules_for("cafe").options["target"] == 250
    rules_for("six-love", {"one_all": True})
    assert refusal("six-love", options={"one_all": 1}) == "bad_field"


def test_a_match_of_an_unknown_game_or_house_rule_cannot_be_read():
    assert can_read({"rules": "cafe", "options": {"block": "teams"}})
    assert not can_read({"rules": "mexican-train"})
    assert not can_read({"rules": "cafe", "options": {"spinner": True}})


def first_result(name):
    record = case_record(name)
    return rules_of(record), replay(record)["hands"][0]


def test_a_block_shows_whose_counts_were_compared():
    assert block_of(*first_result("more-cafe/block-by-next")) == {
        "rule": "next",
        "seats": [[0], [1]],
        "counts": [10, 6],
        "lowest": [1],
        "tie_to": None,
    }
    assert block_of(*first_result("more-cafe/tied-block-to-opener"))["tie_to"] == "opener"
    assert block_of(*first_result("cafe/capicu")) is None
    assert shaker_of(*first_result("more-cafe/block-by-next")) == 0


def test_a_bruk_is_a_line_of_the_sum_and_is_counted():
    record = {"rules": "six-love", "start": {"score": [5, 0]}, "hands": [{"noted": {"winner": 1}}]}
    referee = Referee(record).follow()
    result, summary = referee.results[0], referee.progress.summary
    assert sum_of(rules_of(record), result) == [
        {"code": "hand", "points": [0, 1]},
        {"code": "bruk", "points": [-5, 0]},
    ]
    assert (wiped_in(result), summary["bruks"], summary["bruked"]) == ([0], [0, 1], [1, 0])


@pytest.mark.parametrize(
    "game, options, score, loved",
    [
        ("six-love", {}, [6, 0], [1]),
        ("six-love", {"bruk": "off"}, [6, 2], []),
        ("six-love", {"target": 3}, [3, 0], []),
        ("cut-throat", {}, [6, 3, 0, 1], [2]),
        ("cafe", {}, [250, 0], []),
    ],
)
def test_only_a_side_left_on_nothing_is_given_six_love(game, options, score, loved):
    match = new_match(game, options, {"score": score})
    assert given_love(match.rules, seat_view(match, None)) == loved


@pytest.mark.parametrize("game", GAMES)
def test_a_short_match_takes_a_few_hands(game):
    head = {"rules": game, "options": rules_for(game).shortened()}
    lengths = [list(random_steps(head, seed, 99))[-1][1].summary["hands"] for seed in range(15)]
    assert 2 <= sorted(lengths)[7] <= 5


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_the_short_cut_in_step_agrees_with_the_layout(head):
    before = None
    for action, progress, events in random_steps(head, 1):
        if events[0]["code"] == "played":
            match, same_events = step(before, " " + action)  # an untidy spelling goes the long way
            assert same_events == events and awaited(match) == awaited(progress.match)
            assert seat_view(match, 1) == seat_view(progress.match, 1)
        before = progress.match


def test_every_game_and_house_rule_is_documented():
    page = (ROOT / "docs/players/rules.md").read_text()
    names = [name for game in GAMES for name in (game, *GAMES[game].defaults)]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    "typed",
    [
        " cdf-hjk ",
        "#CDFHJK",
        "https://x.test/t/CDFHJK/",
        "https://x.test/t/CDFHJK?utm_source=a/b",
        "https://x.test/t/CDFHJK#section",
        "https://x.test/t/CDFHJK/tv",
        "https://x.test/#/t/CDFHJK?fbclid=1",
        "https://x.test/?fbclid=1#/t/CDFHJK",
    ],
)
def test_a_code_is_found_in_whatever_was_pasted(typed):
    assert tidy_code(typed) == "CDFHJK"
