"""What a person takes from one device to another: their profile, and their logs in a file."""

import json

import pytest

from client.history.saved_logs import check_log, saved_log, store_log
from engine.clubs.club import Club
from engine.edits.log import Log
from engine.errors import RuleError
from engine.profile.registers import changes_between, readable, registers_of, settings_of
from engine.tournament.imports import log_of_key
from tests.club_life import ClubCopy
from tests.nights import Official
from tests.sync.world import Phone, Server, finish

CLUB = "c" * 32


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


def move(old, new):
    for log in old.holdings().values():
        saved = json.loads(json.dumps(finish(saved_log(old.local_store, log))))
        checked = finish(check_log(saved))
        finish(store_log(new.local_store, checked, old.author, new.author, new.new_id))


def test_an_organiser_who_moves_to_a_server_still_runs_their_club_and_events(server):
    offline, moved, again, stranger = [Phone(server, name) for name in "ABCD"]
    club = ClubCopy(offline.author).found(regulars=[f"R{n}" for n in range(250)])
    offline.add("club:" + CLUB, club.log.edits())
    for seed, about in enumerate([{}, {"club": {"id": CLUB, "name": "Café Sol"}}]):
        desk = Official(seed).begin("Ana", "Bo", "Cy", "Di", **about)
        desk_id, key = log_of_key(desk.key)
        offline.add("desk:" + desk_id, desk.log.edits(), key)
        offline.save("desk:" + desk_id, {"began": 1, "official/" + offline.author: {"name": "Ana"}})
    offline.save("pad:p", {"scorer": offline.author}, "k" * 32)
    offline.save("trophies:mine", {"first": 1})

    move(offline, moved)
    move(moved, again)
    move(moved, again)
    again.save("club:" + CLUB, {"club/name": "Café Luna"})
    assert again.sync() and not again.local_store.refused
    roster = Club(again.log("club:" + CLUB)).roster
    assert roster.organisers == [roster.phones[again.author]] == [club.me]
    assert again.log("pad:p").value("scorer") == again.author
    assert again.log("trophies:mine").value("first") == 1
    listed = [
        server.request(again.secret, "GET", f"events/{code}/officials")["officials"]
        for (code,) in server.query("SELECT code FROM events")
    ]
    roles = sorted((each["role"], each["name"], each["is_you"]) for [each] in listed)
    assert roles == [("organiser", "Ana", True), ("owner", "Ana", True)]

    move(again, stranger)  # where the club already is, a file is no way in
    stranger.sync()
    assert stranger.holdings()["club:" + CLUB]["refusal"] == "not_member"


@pytest.mark.parametrize(
    "fault",
    [{"name": "no kind"}, {"name": "pad:" + "p" * 65}, {"keys": ["short"]}, {"edits": [{}]}],
)
def test_a_log_that_would_hold_up_sync_is_refused(fault):
    with pytest.raises(RuleError):
        finish(check_log({"name": "pad:p", "keys": [], "edits": [], **fault}))


def test_two_devices_keep_each_others_presets_and_leave_alone_what_they_cannot_read():
    def preset(title):
        return {"title": title, "game": "cafe", "options": {"target": 100}}

    ids, logs = map(str, range(99)), [Log(), Log()]
    chosen = [
        {"name": "Ana", "secret": "s", "saved_rules": [preset("Sunday")]},
        {"game": "cuban", "saved_rules": [preset("Café")], "options": {"cafe": {"target": 150}}},
    ]
    for log, settings in zip(logs, chosen):
        log.write(registers_of(settings), "", ids.__next__)
    logs[1].write({"face": [1, 2], "theme": 7, "night/e/X": "soon"}, "", ids.__next__)
    both = dict(Log(logs[0].edits() + logs[1].edits()).items())
    found = settings_of(both)
    assert sorted(each["title"] for each in found.pop("saved_rules")) == ["Café", "Sunday"]
    assert found == {"name": "Ana", "game": "cuban", "options": chosen[1]["options"], "nights": []}
    later = registers_of({**found, "saved_rules": [preset("Café")]})
    assert changes_between(readable(both), later) == {"preset/cafe/Sunday": None}
