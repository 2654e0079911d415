"""Club matches and leagues, on phones that merge their logs when they can."""

import random
from itertools import count, product

import pytest

from engine.edits.log import Log
from engine.errors import RuleError
from engine.squads.hands import count_each
from engine.squads.league import League, result_of, walkover
from engine.squads.match import ClubMatch
from engine.squads.roles import may_write
from engine.squads.values import check_value
from engine.tournament.standings import standings
from tests.squads import SQUADS, league_changes, match_changes

MINUTE = 60_000
HOME, AWAY, DERBY = 0, 1, None
_ids, _clock = count(), count(MINUTE, 1000)


class Phone:
    kind = "squads"

    def __init__(self, changes=None, like=None):
        self.log = Log(like.log.edits() if like else [])
        self.save(changes or {})

    def save(self, changes):
        for key, value in changes.items():
            check_value(self.kind, key, value)
        self.log.write(changes, "", lambda: f"e{next(_ids)}")

    def hear(self, *others):
        for other in others:
            self.log.add(other.log.edits())

    @property
    def match(self):
        return ClubMatch(self.log)

    @property
    def board(self):
        return self.match.board()

    def tap(self, table, *winners, at=None, **more):
        for won in winners:
            self.save(self.match.tap(table, won, at or next(_clock), **more))


def race(**given):
    return Phone(match_changes(**given))


def test_every_table_adds_to_one_score_and_a_derby_raises_only_its_own_tables_next_hand():
    desk = race()
    desk.tap(1, HOME, DERBY, DERBY)
    desk.tap(2, AWAY)
    assert [line["worth"] for line in desk.board["tables"]] == [3, 1, 1]
    desk.tap(1, AWAY, HOME)
    assert desk.board["score"] == [2, 4]  # and no bruk
    assert [line["score"] for line in desk.board["tables"]] == [[2, 3], [0, 1], [0, 0]]


def test_a_table_is_silent_once_another_is_four_hands_further_on():
    desk = race()
    desk.tap(2, AWAY)
    desk.tap(1, HOME, HOME, DERBY)
    desk.tap(3, AWAY)
    assert desk.match.play.silent_tables() == []
    desk.tap(1, HOME)
    assert desk.match.silent_tables() == [2]


def test_a_win_may_change_while_a_table_is_silent_until_the_desk_says_that_all_is_in():
    desk = race(target=4)
    desk.tap(2, AWAY)
    desk.tap(1, HOME, HOME, HOME, HOME)
    assert desk.board["result"] and desk.board["has_questions"]
    desk.save(desk.match.play.settle(desk.match.play.cuts()))
    assert not desk.board["has_questions"] and not desk.match.silent_tables()


def test_half_time_comes_at_half_the_target_and_lasts_until_play_goes_on():
    desk = race(target=7)
    desk.tap(1, HOME, HOME, HOME, AWAY)
    assert desk.board["phase"] == "playing"
    desk.tap(1, HOME)
    desk.tap(2, AWAY)  # a hand that was being played
    assert (desk.board["phase"], desk.board["half_time"]) == ("half-time", [4, 1])
    resumed = Phone({"resumed": True}, desk)
    desk.tap(2, AWAY)
    assert desk.board["phase"] == resumed.board["phase"] == "playing"


def test_a_correction_changes_what_later_hands_were_worth_and_can_reopen_the_match():
    desk = race(target=3)
    desk.tap(1, HOME, DERBY, HOME)
    assert desk.board["result"] == {"score": [3, 0], "winner": HOME}
    assert not desk.match.is_open(2)
    desk.save(desk.match.correct(desk.match.hands[0][1], AWAY))
    assert (desk.board["score"], desk.board["result"]) == ([2, 1], None)


def test_two_phones_at_one_table_count_each_hand_once():
    one = race()
    other = Phone(like=one)
    for won in (HOME, DERBY, AWAY):
        one.tap(1, won)
        other.tap(1, won)
    one.tap(1, HOME)
    one.save({"hand/1/4": None})  # a slip, taken back
    one.tap(1, AWAY)
    other.tap(1, AWAY)
    one.hear(other)
    assert one.board["score"] == [1, 3] and not one.board["has_questions"]


def test_phones_that_disagree_are_asked_and_nobody_wins_meanwhile():
    one = race(target=2)
    other = Phone(like=one)
    one.tap(1, HOME, HOME)
    other.tap(1, HOME, AWAY)
    one.hear(other)
    [hand] = one.match.questions
    assert (one.board["phase"], one.board["result"]) == ("unsettled", None)
    one.save({hand.key: hand.versions[1]})
    assert one.board["score"] == [1, 1] and one.match.is_open(1)


@pytest.mark.parametrize("at_once", [1, 2])
def test_a_phone_that_took_over_from_a_silent_one_loses_no_hand(at_once):
    flat = race()
    spare = Phone(like=flat)
    for minute, won in enumerate([HOME, DERBY], 1):
        flat.tap(1, won, at=4 * minute * MINUTE)
    for minute, won in enumerate([HOME, AWAY, AWAY], 3):
        spare.tap(1, won, at=4 * minute * MINUTE)
    spare.hear(flat)
    while questions := spare.match.questions:
        spare.save(count_each(questions[:at_once], spare.match.hands[0]))
    assert [hand.won for hand in spare.match.hands[0]] == [HOME, DERBY, HOME, AWAY, AWAY]
    assert spare.board["score"] == [3, 2]


def neck_and_neck():
    desk = race(target=3)
    desk.tap(1, HOME, AWAY, HOME, AWAY)
    offline = Phone(like=desk)
    desk.tap(1, HOME)
    offline.tap(2, AWAY)
    assert desk.board["result"] == {"score": [3, 2], "winner": HOME}
    desk.hear(offline)
    return desk


@pytest.mark.parametrize("winner", [HOME, AWAY])
def test_the_desk_settles_which_came_first_when_a_table_was_offline(winner):
    desk = neck_and_neck()
    assert (desk.board["phase"], desk.board["result"]) == ("unsettled", None)
    play = desk.match.play
    [(hand, other_way)] = play.alternatives()
    assert (hand.table, other_way) == (2, [4, 1, 0])
    desk.save(play.settle(other_way if winner else play.cuts()))
    assert desk.board["result"] == {"score": [3 - winner, 2 + winner], "winner": winner}
    assert not desk.board["has_questions"]
    assert sum(share["played"] for share in desk.board["shares"][0]) == 5


def test_a_finish_must_be_possible_and_a_later_arrival_is_asked_about():
    desk = neck_and_neck()
    third = race(target=3)
    third.tap(3, AWAY)
    for cuts in ([5, 1, 0], [4, 0, 0]):
        with pytest.raises(RuleError, match="just to 3"):
            desk.match.play.settle(cuts)
    desk.save(desk.match.play.settle([5, 0, 0]))
    desk.log.add([edit for edit in third.log.edits() if edit["key"].startswith("hand/")])
    assert desk.board["has_questions"] and desk.board["result"] is None


def test_a_late_hand_that_cannot_change_the_winner_leaves_the_result_standing():
    desk = race(target=3)
    slow = Phone(like=desk)
    desk.tap(1, HOME, HOME, HOME)
    slow.tap(2, AWAY)
    desk.hear(slow)
    assert desk.board["result"] == {"score": [3, 0], "winner": HOME}
    assert desk.board["has_questions"]


def finishes(match):
    """The counted hands of every order that agrees with what each phone had heard."""
    tables, found, tried = match.hands, set(), set()

    def go(cuts):
        if cuts in tried:
            return
        tried.add(cuts)
        if max(match.play.score_at(cuts)) >= match.terms["target"]:
            found.add(frozenset(e.key for t, cut in zip(tables, cuts) for e in t[:cut] if e.worth))
            return
        heads = [t[cut] for t, cut in zip(tables, cuts) if cut < len(t)]
        for hand in heads:
            if not any(other.is_within(hand.tap["seen"]) for other in heads):
                go(tuple(cut + (n == hand.table) for n, cut in enumerate(cuts, 1)))

    go((0,) * len(tables))
    return found


@pytest.mark.parametrize("seed", range(60))
def test_the_desk_is_asked_whenever_the_order_matters_and_any_answer_ends_it(seed):
    luck, desk = random.Random(seed), race(target=6)
    phones = [Phone(like=desk) for _ in range(3)]
    skew, signal = [luck.randrange(-20_000, 20_000) for _ in phones], luck.choice([0.3, 0.8, 1])
    for _ in range(40):
        table = luck.randrange(3)
        phone, is_online = phones[table], luck.random() < signal
        if is_online:
            phone.hear(desk)
        if phone.match.is_open(table + 1):
            phone.tap(
                table + 1, luck.choice([HOME, AWAY] * 3 + [DERBY]), at=next(_clock) + skew[table]
            )
        if is_online:
            desk.hear(phone)
    desk.hear(*phones)
    shuffled = ClubMatch(Log(luck.sample(desk.log.edits(), len(desk.log))))
    assert shuffled.board() == desk.board
    possible = finishes(desk.match)
    assert bool(desk.match.play.in_doubt) == (len(possible) > 1)
    if result := desk.board["result"]:
        worth = {e.key: e for hands in desk.match.hands for e in hands}
        for keys in possible:
            assert sum(worth[k].worth for k in keys if worth[k].won == result["winner"]) >= 6
    play = desk.match.play
    for cuts in [play.cuts(), *[cuts for _, cuts in play.alternatives()]]:
        settled = Phone(play.settle(cuts), desk).board
        assert settled["result"]["score"] == play.score_at(cuts) and not settled["has_questions"]


def test_a_pairs_share_follows_it_through_changes_and_corrected_names():
    desk = race()
    desk.tap(1, HOME, DERBY, HOME)
    desk.save(desk.match.name_pair(1, HOME, ["Ivy", "Winston"], False))
    desk.save(desk.match.name_pair(1, HOME, ["Cy", "Dell"], True))
    desk.tap(1, AWAY, HOME)
    desk.save(desk.match.name_pair(1, HOME, ["Cy", "Del"], False))
    desk.save(desk.match.name_pair(2, HOME, ["Winston", "Ivy"], True))
    desk.tap(2, HOME)
    home, away = desk.board["shares"]
    assert home == [
        {"names": ["Ivy", "Winston"], "tables": [1, 2], "played": 4, "won": 3, "points": 4},
        {"names": ["Cy", "Del"], "tables": [1], "played": 2, "won": 1, "points": 1},
    ]
    assert [(share["tables"], share["points"]) for share in away] == [([1], 1), ([2], 0)]


def test_by_tables_each_plays_its_games_own_rules():
    desk = race(format="tables", tables=1)
    desk.tap(1, *[AWAY] * 5, HOME)
    assert desk.board["tables"][0]["score"] == [1, 0]  # bruk
    desk.tap(1, HOME, bonus="key")
    desk.tap(1, HOME, HOME, HOME, AWAY)
    assert desk.board["result"] == {"score": [1, 0], "winner": HOME}
    assert not desk.match.hands[0][-1].counts
    with pytest.raises(RuleError):
        desk.tap(1, HOME, points=[30, 0])


@pytest.mark.parametrize("second, winner", [([0, 250], HOME), ([0, 290], AWAY), ([0, 260], None)])
def test_level_tables_go_to_the_differential_and_then_to_a_hand_at_table_one(second, winner):
    desk = race(format="tables", tables=2, game="cafe")
    desk.tap(1, HOME, points=[260, 0])
    assert desk.board["phase"] == "playing" and not desk.match.is_open(1)
    desk.tap(2, AWAY, points=second)
    if winner is None:
        assert desk.board["phase"] == "decider"
        assert (desk.match.is_open(1), desk.match.is_open(2)) == (True, False)
        desk.tap(1, DERBY, winner := AWAY)
    assert desk.board["result"] == {"score": [1, 1], "winner": winner}


def test_the_desk_can_end_a_match_early_with_its_true_score():
    desk = race()
    desk.tap(1, HOME)
    desk.save({"ended": AWAY})
    assert desk.board["result"] == {"score": [1, 0], "winner": AWAY}


class Organiser(Phone):
    kind = "league"

    @property
    def league(self):
        return League(self.log)

    def fixture(self, name="0-3"):
        return self.league.fixture(name)

    def say(self, party, score, note=""):
        self.save(self.league.say(self.fixture(), party, result_of(score), note))

    def table(self):
        rows = standings(self.league.view()["event"])
        return [
            (SQUADS[row["team"]], row["wins"], row["differential"]) for row in rows if row["played"]
        ]


def test_a_score_that_the_terms_make_unlikely_is_doubted():
    race, tables = [Organiser(league_changes(format=each)).league for each in ("race", "tables")]
    scores = [[150, 0], [149, 151], [510, 131], [15, 131], [150, 151], [2, 1], [2, 2]]
    assert [each for each in scores if not race.is_unlikely(each)] == [[150, 0], [149, 151]]
    assert [each for each in scores if not tables.is_unlikely(each)] == [[2, 1]]


def test_fixtures_follow_the_berger_tables_a_week_apart_and_can_be_moved():
    desk = Organiser(league_changes())
    assert [e["id"] for e in desk.league.fixtures[:8]] == "0-3 1-2 3-2 0-1 1-3 2-0 3-0 2-1".split()
    assert [e["when"]["date"][5:] for e in desk.league.fixtures[::2]] == [
        *["01-29", "02-05", "02-12", "02-19", "02-26", "03-05"]
    ]
    desk.save(
        {"ground/0": "Ivy's bar", "moved/0-3": {"date": "2027-04-01", "time": "", "place": ""}}
    )
    assert desk.fixture()["when"] == {"date": "2027-04-01", "time": "", "place": "Ivy's bar"}
    assert desk.fixture()["moved_from"] == "2027-01-29"
    odd = Organiser(league_changes(SQUADS[:3], legs=1)).league
    assert [each["id"] for each in odd.fixtures] == ["1-2", "0-1", "2-0"]


def test_a_dispute_counts_for_nobody_until_a_captain_gives_way():
    desk = Organiser(league_changes())
    desk.say("home", [150, 140])
    assert desk.table() == [("Eradication", 1, 10), ("Old Harbour", 0, -10)]
    desk.say("away", [150, 144], "Four hands are missing")
    assert desk.fixture()["is_disputed"] and desk.table() == []
    assert "missing" not in str(desk.league.public())
    desk.save(desk.league.accept(desk.fixture(), "home", result_of([150, 144])))
    desk.say("away", [150, 145])  # and what home accepted does not hold up a correction
    assert desk.table()[0] == ("Eradication", 1, 5)


def test_the_organisers_ruling_counts_and_can_itself_be_disputed():
    desk = Organiser(league_changes())
    desk.say("home", [150, 140])
    desk.say("away", [150, 140], "They played a ringer")
    assert desk.fixture()["is_disputed"]
    desk.save(desk.league.rule(desk.fixture(), walkover(AWAY)))
    assert not desk.fixture()["is_disputed"] and desk.table()[0][:2] == ("Old Harbour", 1)
    desk.say("home", [150, 140], "He is on our list")
    assert desk.fixture()["is_disputed"] and desk.table()[0][:2] == ("Old Harbour", 1)


def test_a_withdrawn_squad_keeps_its_results_and_forfeits_the_rest():
    desk = Organiser(league_changes(SQUADS, legs=1))
    desk.say("away", [100, 150])
    desk.save({"withdrawn/3": True, "withdrawn/2": True})
    assert not desk.league.view()["is_over"]
    desk.save(desk.league.rule(desk.fixture("0-1"), result_of([2, 2], AWAY)))
    assert [row[:2] for row in desk.table()][0] == ("Waterhouse", 3)
    assert ("Old Harbour", 1) in [row[:2] for row in desk.table()]
    assert desk.league.view()["is_over"]


def test_each_role_writes_only_its_own():
    keys = "hand/1/1 hand/2/1 pair/1/0/1 finish said/0-3/home said/0-3/away said/1-2/home"
    keys += " live/3-0/away moved/0-3 moved/1-2 ruled/0-3 played/0-3/home ground/0 phone/ab terms"
    allowed = {
        role: [key for key in keys.split() if may_write([role], key)]
        for role in ("table-1", "captain-0")
    }
    assert allowed["table-1"] == ["hand/1/1", "pair/1/0/1"]
    assert allowed["captain-0"] == ["said/0-3/home", "live/3-0/away", "moved/0-3", "ground/0"]


def test_bad_input_is_refused_by_name():
    with pytest.raises(RuleError, match="two squads are called 'ballers'"):
        league_changes(["Ballers", "ballers"])
    with pytest.raises(RuleError, match="level"):
        result_of([3, 3])
    keys = ["terms", "hand/1/1", "hand/x/1", "finish", "about", "said/0-1/home", "moved/0-1", "x"]
    for kind, key, value in product(["squads", "league"], keys, [7, "x", [], {}, {"won": 2}]):
        with pytest.raises(RuleError):
            check_value(kind, key, value)
