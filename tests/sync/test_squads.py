"""Club matches and leagues on the real server: roles, codes, removals and restores."""

import json

import pytest

from client.history.saved_logs import check_log, saved_log, store_log
from engine.squads.league import League, result_of
from engine.squads.match import ClubMatch
from engine.squads.roles import founding, roles_of
from server.store import changes
from tests.squads import league_changes, match_changes
from tests.sync.test_linking import settle
from tests.sync.world import Phone, finish

MATCH, LEAGUE = "squads:m", "league:l"


def begin(phone, name, registers, code):
    phone.save(name, {**founding(phone.author, phone.name, code), **registers})
    phone.sync()


def code_of(desk, name, role):
    reply = desk.server.request(desk.secret, "POST", "squads/codes", {"log": name, "roles": [role]})
    return reply.get("error") or reply["codes"][role]


def join(phone, code):
    reply = phone.server.request(phone.secret, "POST", "squads/" + code, {"name": phone.name})
    if "log" in reply:
        phone.add(reply["log"], [])
        phone.sync()
    return reply.get("error")


def tap(phone, table, *winners):
    for won in winners:
        phone.save(MATCH, ClubMatch(phone.log(MATCH)).tap(table, won, 5000))


def public(server, code):
    reply = server.request("", "GET", "squads/" + code)
    return reply.get("event") or reply["error"]


def refusals(phone):
    phone.sync()
    return [(edit["key"], code) for edit, code in phone.local_store.refused]


def say(phone, fixture, party, score, note=""):
    league = League(phone.log(LEAGUE))
    phone.save(LEAGUE, league.say(league.fixture(fixture), party, result_of(score), note))
    phone.sync()


@pytest.fixture
def match(phones):
    desk, one, two = phones
    begin(desk, MATCH, match_changes(), "MMMMMM")
    for table, phone in enumerate([one, two], 1):
        assert join(phone, code_of(desk, MATCH, f"table-{table}")) is None
    return phones


@pytest.fixture
def league(phones):
    organiser, home, away = phones
    begin(organiser, LEAGUE, league_changes(target=3), "LLLLLL")
    join(home, code_of(organiser, LEAGUE, "captain-0"))
    join(away, code_of(organiser, LEAGUE, "captain-3"))
    return phones


def test_an_offline_table_merges_once_even_when_a_reply_is_lost(server, match):
    desk, one, two = match
    tap(one, 1, 0, None, 0)
    tap(two, 2, 1)
    one.mishaps = ["lost"]
    assert not one.sync()
    settle(two, one, desk)
    assert (
        public(server, "MMMMMM")["score"] == ClubMatch(desk.log(MATCH)).board()["score"] == [3, 1]
    )
    assert not one.holdings("club:") and one.author not in json.dumps(public(server, "MMMMMM"))


def test_a_table_writes_only_its_own_hands_and_gets_only_its_own_code(server, match):
    desk, one, _ = match
    tap(one, 2, 0)
    one.save(MATCH, {"ended": 0, "phone/" + one.author: {"name": "", "roles": ["desk"]}})
    one.save(MATCH, {"hand/1/1": {"won": 5}})
    one.save(MATCH, {"hand/1/2": {"won": 1.0, "at": 1, "stamp": 1, "seen": []}})
    codes = [code for _, code in refusals(one)]
    assert codes == ["not_organiser"] * 3 + ["bad_field", "bad_message"]
    assert public(server, "MMMMMM")["score"] == [0, 0]
    assert code_of(one, MATCH, "table-1") == code_of(desk, MATCH, "table-1")
    assert code_of(one, MATCH, "desk") == "not_organiser"


def test_the_public_code_and_the_logs_name_let_nobody_in(server, match):
    stranger = Phone(server, "stranger")
    assert join(stranger, "MMMMMM") == "no_such_code"
    begin(stranger, MATCH, {"ended": 1}, "XXXXXX")
    assert stranger.holdings()[MATCH]["refusal"] == "not_let_in"
    assert public(server, "MMMMMM")["result"] is None
    assert server.request("", "GET", "events/MMMMMM")["error"] == "no_such_code"
    for code in ("MMMMMM", code_of(match[0], MATCH, "table-1")):
        assert server.request("", "GET", "codes/" + code)["kinds"] == ["squads"]


def test_a_public_link_can_be_ended_and_its_followers_hear_of_each_hand(server, match, monkeypatch):
    desk, one, _ = match
    heard, take = set(), changes.take_changes
    monkeypatch.setattr(
        "server.store.database.take_changes", lambda db: heard.update(take(db)) or set()
    )
    tap(one, 1, 0)
    one.sync()
    assert "event:MMMMMM" in heard
    desk.save(MATCH, {"code": "NNNNNN"})
    desk.sync()
    assert (public(server, "MMMMMM"), public(server, "NNNNNN")["score"]) == ("no_such_code", [1, 0])
    begin(one, "squads:other", match_changes(), "NNNNNN")
    assert public(server, one.log("squads:other").value("code"))["score"] == [0, 0]


@pytest.mark.parametrize("restored", [False, True])
def test_a_removed_person_loses_every_phone_and_the_code_that_they_knew(server, match, restored):
    desk, one, two = match
    tablet, code = Phone(server, "tablet"), code_of(desk, MATCH, "table-1")
    tablet.link_to(one)
    settle(one, tablet, desk)
    assert roles_of(tablet.log(MATCH), tablet.author) == ["table-1"]
    backup = server.backup()
    desk.save(MATCH, {"phone/" + one.author: None})
    settle(desk)
    if restored:
        server.restore(backup)
        settle(desk)
    tap(one, 1, 0)
    tap(tablet, 1, 0)
    tap(two, 2, 1)
    settle(one, tablet, two, one)
    assert public(server, "MMMMMM")["score"] == [0, 1]
    assert one.log(MATCH).value("hand/2/1") is None
    assert join(one, code) == "old_code"
    assert join(one, code_of(desk, MATCH, "table-1")) is None
    assert public(server, "MMMMMM")["score"] == [1, 1]


def test_a_removed_device_loses_its_role_and_its_owner_keeps_it(server, league):
    organiser, home, _ = league
    lost, code = Phone(server, "lost"), code_of(organiser, LEAGUE, "captain-0")
    lost.link_to(home)
    settle(home, lost)
    home.remove(lost)
    settle(home, lost)
    say(lost, "0-3", "home", [3, 0])
    assert public(server, "LLLLLL")["fixtures"][0]["result"] is None
    assert join(lost, code) == "old_code"
    say(home, "0-3", "home", [3, 1])
    assert public(server, "LLLLLL")["fixtures"][0]["result"]["score"] == [3, 1]


def test_a_second_official_cannot_remove_whoever_began_it(server, league):
    organiser, home, _ = league
    join(home, code_of(organiser, LEAGUE, "desk"))
    home.save(LEAGUE, {"phone/" + organiser.author: None})
    assert refusals(home) == [("phone/" + organiser.author, "not_organiser")]


def test_a_captain_enters_and_disputes_only_their_own_fixtures(server, league):
    organiser, home, away = league
    say(home, "1-2", "home", [3, 0])
    say(home, "0-3", "away", [3, 0])
    home.save(LEAGUE, {"ruled/0-3": {"result": result_of([3, 0]), "seen": []}})
    assert refusals(home) == [
        (key, "not_organiser") for key in ("said/1-2/home", "said/0-3/away", "ruled/0-3")
    ]
    say(home, "0-3", "home", [3, 0])
    away.sync()
    say(away, "0-3", "away", [3, 2], "Two are missing")
    shown = public(server, "LLLLLL")
    assert shown["fixtures"][0]["is_disputed"] and "missing" not in json.dumps(shown)


def play_live(captain):
    link = {"id": "l", "fixture": "0-3", "party": "home"}
    captain.save(MATCH, {**founding(captain.author, "", "MMMMMM"), **match_changes(target=3)})
    captain.save(MATCH, {"league": link})
    captain.save(LEAGUE, {"live/0-3/home": "m"})
    tap(captain, 1, 0, 1, 0, 0)
    captain.sync()


def correct(phone, index, won):
    match = ClubMatch(phone.log(MATCH))
    phone.save(MATCH, match.correct(match.hands[0][index], won))
    phone.sync()


def first_fixture(server):
    return public(server, "LLLLLL")["fixtures"][0]


def test_a_live_result_and_its_correction_reach_the_table(server, league):
    organiser, home, away = league
    play_live(home)
    assert first_fixture(server)["result"] == {"score": [3, 1], "winner": 0}
    correct(home, 0, 1)
    assert (first_fixture(server)["result"], first_fixture(server)["code"]) == (None, "MMMMMM")
    correct(home, 2, 1)
    away.sync()
    assert League(away.log(LEAGUE)).fixture("0-3")["result"] == {"score": [0, 3], "winner": 1}
    organiser.sync()
    organiser.save(LEAGUE, {"phone/" + home.author: None})
    organiser.sync()
    correct(home, 1, 0)  # a removed captain's match speaks no more
    home.forget(MATCH)
    home.sync()
    assert first_fixture(server)["result"] == {"score": [0, 3], "winner": 1}


def test_a_live_match_is_called_off_by_its_captain_or_the_organiser(server, league):
    organiser, home, _ = league
    play_live(home)
    organiser.sync()
    found = League(organiser.log(LEAGUE))
    calls = [found.call_off(found.fixture("0-3"), party) for party in ("away", "home", "desk")]
    assert calls == [{}, {"live/0-3/home": None}, {"live/0-3/home": None}]
    organiser.save(LEAGUE, calls[2])
    organiser.sync()
    correct(home, 1, 0)
    assert (first_fixture(server)["result"], first_fixture(server)["code"]) == (None, "")


def test_a_match_cannot_speak_for_a_fixture_that_did_not_name_it(server, league):
    play_live(Phone(server, "stranger"))
    assert first_fixture(server)["result"] is None


@pytest.mark.parametrize("first", range(3))
def test_the_phones_bring_a_league_back_to_an_empty_server(server, league, first):
    organiser, home, away = league
    play_live(home)
    say(away, "3-2", "home", [3, 2])
    settle(*league)
    before = public(server, "LLLLLL")
    server.restore()
    settle(league[first], *league, *league)
    assert public(server, "LLLLLL") == before
    say(away, "1-2", "home", [3, 0])
    say(away, "1-3", "away", [1, 3])
    assert len([each for each in public(server, "LLLLLL")["fixtures"] if each["result"]]) == 3


def test_save_everything_takes_a_match_to_a_new_phone_and_a_new_server(server, match):
    desk, one, _ = match
    tap(one, 1, 0, 0)
    settle(one, desk)
    saved = json.loads(json.dumps(finish(saved_log(desk.local_store, desk.holdings()[MATCH]))))
    new = Phone(server, "new")
    finish(
        store_log(new.local_store, finish(check_log(saved)), desk.author, new.author, new.new_id)
    )
    server.restore()
    tap(new, 2, 1)
    assert not refusals(new) and public(server, "MMMMMM")["score"] == [2, 1]
    assert "desk" in roles_of(new.log(MATCH), new.author)
