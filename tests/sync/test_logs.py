"""Logs between phones and the server: reach, refusals, paging and quotas."""

import pytest

from engine.clubs.club import Club
from engine.edits.edit import fixed_edit
from engine.pad.table_ids import table_key
from engine.sync.exchange import Exchange
from engine.sync.logs import is_apart
from server import limits
from server.refusal import Refusal
from server.store.connection import Policy
from server.sync import quotas
from tests.playing import device_head
from tests.sync.kinds import Desks, Pads
from tests.sync.machine import SyncMachine
from tests.sync.night import Night
from tests.sync.test_linking import play, settle
from tests.sync.world import Phone

KEY = "a key of twelve"


class Guarded(Policy):
    barred = None

    def admit(self, db, asker, edits):
        if asker.device == self.barred:
            raise Refusal("removed")

    def check(self, db, asker, edit):
        if edit["value"] == "forbidden":
            raise Refusal("not_now")


@pytest.fixture
def guard(server):
    server.store.reader.wiring.policies["guarded"] = policy = Guarded()
    return policy


def test_a_log_is_private_until_it_has_a_key_and_is_united_by_linking(phones):
    a, b, c = phones
    for phone in phones:
        phone.save("puzzles:mine", {phone.name: 1})
        phone.save("puzzles:ours", {phone.name: 1}, KEY if phone is not c else KEY.upper())
    settle(*phones)
    assert [phone.log("puzzles:mine").keys() for phone in phones] == [["A"], ["B"], ["C"]]
    assert [sorted(p.log("puzzles:ours").keys()) for p in phones] == [["A", "B"], ["A", "B"], ["C"]]
    c.link_to(a)
    settle(*phones)
    assert sorted(c.log("puzzles:mine").keys()) == ["A", "C"]
    assert sorted(b.log("puzzles:ours").keys()) == ["A", "B", "C"]


def test_a_forgotten_log_still_delivers_its_last_edit_and_goes_with_its_last_holder(server, phones):
    a, b, _ = phones
    for phone in (a, b):
        phone.save("puzzles:ours", {"first": 1}, KEY)
    settle(a, b)
    a.save("puzzles:ours", {"last": 1})
    a.forget("puzzles:ours")
    settle(a, b)
    assert (len(a.log("puzzles:ours")), b.log("puzzles:ours").value("last")) == (0, 1)
    b.forget("puzzles:ours")
    b.sync()
    assert server.query("SELECT count(*) FROM log_edits") == [(0,)]


def test_a_refused_edit_is_set_aside_and_a_refused_log_holds_nothing_up(phones, guard):
    a, b, _ = phones
    a.save("guarded:x", {"a": "forbidden", "b": "fine", "c": 1.5}, KEY)
    guard.barred = b.id
    b.save("guarded:x", {"d": "waits"}, KEY)
    play(b, "m")
    settle(a, b)
    assert a.log("guarded:x").keys() == ["b"]
    assert [(edit["key"], code) for edit, code in a.local_store.refused] == [
        ("a", "not_now"),
        ("c", "not_whole"),
    ]
    assert (b.holdings()["guarded:x"]["refusal"], b.entries()["m"]["sync"]) == ("removed", "synced")
    assert b.log("guarded:x").keys() == ["d"]
    guard.barred = None
    settle(b, a)
    assert sorted(a.log("guarded:x").keys()) == ["b", "d"]


def test_long_logs_travel_in_pages_and_anyone_can_bring_back_a_lost_one(server, phones):
    a, b, c = phones
    large = [fixed_edit(f"large{n}", "x" * 30_000, n) for n in range(40)]
    a.add("puzzles:x", large + [fixed_edit(f"a{n}", n, n) for n in range(600)], KEY)
    b.add("puzzles:x", [fixed_edit(f"b{n}", n, n) for n in range(450)])
    b.link_to(a)
    settle(a, b)
    server.restore()
    c.add("puzzles:x", [], KEY)
    settle(c, b)
    assert len(c.log("puzzles:x")) == 1090


def test_a_full_account_is_refused_more_but_can_delete_and_go_on(server, phones, monkeypatch):
    a = phones[0]
    play(a, "first", hands=4, options={"target": 1000})
    a.sync()
    [(stored,)] = server.query("SELECT stored FROM accounts")
    monkeypatch.setattr(quotas, "ACCOUNT_BYTES", stored + 500)
    play(a, "second")
    a.save("puzzles:mine", {"a": "x" * 1000})
    a.sync()
    assert a.entries()["second"]["reason"]["error"] == "over_quota"
    assert a.holdings()["puzzles:mine"]["refusal"] == "over_quota"
    a.delete("first")
    settle(a)
    assert a.holdings()["puzzles:mine"]["refusal"] is None


def test_one_address_cannot_store_without_end_by_changing_device(server, monkeypatch):
    secrets = [f"{number:032}" for number in range(5)]
    for secret in secrets:
        server.request(secret, "PUT", "device", {"stint": 0, "label": "?"})
    monkeypatch.setattr(server.limits, "_enabled", True)
    monkeypatch.setitem(limits._RATES, "stored", (6000, 0.0))
    page = {"stint": 0, "matches": [{"head": device_head("m", unknown="x" * 1000), "log": ""}]}
    errors = [server.request(secret, "POST", "matches", page).get("error") for secret in secrets]
    assert errors == [None, None, "too_fast", "too_fast", "too_fast"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_result_outlives_the_deletion_of_a_desk_that_never_saw_it(phones, first):
    a, b, official = phones
    b.link_to(a)
    name = Desks().edit(a, 0)[0]
    Desks().invite(a, official, name)
    settle(*phones)
    result = Desks().edit(b, 1)[1][0]
    a.forget(name)
    settle(phones[first], a, b)
    assert a.log(name).value(result["key"]) == b.log(name).value(result["key"]) == result["value"]
    Desks().edit(official, 6)  # who keeps a copy, so needs nobody else to
    a.forget(name)
    settle(official, a, b)
    assert [list(phone.holdings()) for phone in phones] == [[], [], [name]]


@pytest.mark.parametrize("first", [0, 1])
def test_a_hand_written_offline_outlives_a_deletion_that_never_saw_it(phones, first):
    a, b, _ = phones
    b.link_to(a)
    pad_id = Pads().edit(a, 4)[0].removeprefix("pad:")
    settle(a, b)
    Pads().edit(b, 5)
    a.delete(pad_id)
    settle(phones[first], a, b)
    assert [phone.entries()[pad_id]["summary"]["score"] for phone in (a, b)] == [[14, 15]] * 2
    a.delete(pad_id)
    settle(a, b)
    assert not b.entries() and not b.holdings()


def test_a_deleted_pad_that_is_scanned_again_leaves_no_mirror_behind(phones):
    a, b, _ = phones
    b.link_to(a)
    name = Pads().edit(a, 4)[0]
    key = a.live_key(name)
    settle(a, b)
    a.delete(name.removeprefix("pad:"))
    a.sync()
    b.attempt(Exchange(b).run(with_matches=False))
    a.add(name, [], key)
    settle(a, b)
    assert a.entries() == b.entries() == {}


def test_a_removed_device_no_longer_writes_to_a_shared_log(phones):
    a, lost, _ = phones
    lost.link_to(a)
    a.save("puzzles:ours", {"score": 1}, KEY)
    settle(a, lost)
    a.remove(lost)
    lost.save("puzzles:ours", {"score": 2})
    settle(lost, a)
    assert [phone.log("puzzles:ours").value("score") for phone in (a, lost)] == [1, 2]


@pytest.mark.parametrize("kind", [Pads(), Desks()], ids=["pad", "desk"])
@pytest.mark.slow
def test_a_removed_devices_key_lets_nobody_in_and_everyone_else_goes_on(server, phones, kind):
    a, lost, official = phones
    name, late = kind.edit(a, 0)[0], Phone(server, "late")
    kind.invite(a, official, name)
    for _ in range(10):  # more keys than a log's holder keeps
        old_key = a.live_key(name)
        lost.link_to(a)
        settle(*phones)
        entered = kind.edit(official, 6)[1]
        a.remove(lost)
        assert not is_apart(lost.holdings()[name])
        lost.sync()
        assert is_apart(lost.holdings()[name])
        lost.add(name, [], old_key)
        stray = kind.edit(lost, 6)[1]
        settle(lost, official, a)
        assert entered[0] in a.log(name).edits() and entered[0] not in lost.log(name).edits()
        assert stray[0] not in a.log(name).edits()
    late.add(name, a.log(name).edits(), old_key)
    entered = kind.edit(late, 6)[1]
    late.sync()
    assert late.holdings()[name]["refusal"] == "old_code"
    kind.invite(official, late, name)
    settle(official, late, a)
    assert entered[0] in a.log(name).edits()
    server.restore()
    entered = kind.edit(late, 6)[1]
    settle(late, a, official)
    assert entered[0] in a.log(name).edits()


def test_the_pad_on_an_events_table_stays_open_to_whoever_scans_it(phones):
    a, lost, player = phones
    lost.link_to(a)
    name = Pads().edit(a, 4)[0]
    for phone in (a, player):
        phone.add(name, [], table_key("CDFHJK", "token"))
    a.remove(lost)
    player.sync()
    assert player.log(name).edits() == a.log(name).edits()


def test_after_a_loss_a_persons_accepted_edit_stays_but_the_servers_own_may_go(
    server, phones, guard, monkeypatch
):
    a, theirs = phones[0], fixed_edit("person", "forbidden", 1)
    with monkeypatch.context() as earlier:
        earlier.setattr(guard, "check", lambda *_: None)
        a.add("guarded:x", [theirs, {**theirs, "id": "s", "key": "server", "by": "server"}])
        a.sync()
    server.restore()
    a.sync()
    assert a.log("guarded:x").keys() == ["person"]


def test_an_organisers_late_result_reaches_a_night_whose_desk_they_had_deleted(server):
    SyncMachine.server = server
    machine = SyncMachine()
    (a, b, _), night = machine.phones, Night(machine)
    b.link_to(a)
    settle(a, b)
    night.correct(a)
    b.forget(night.desk)
    night.remove_deputy(b, True)  # which ends the key that `a` has
    settle(a, b)
    assert len(Club(b.log(night.club)).night(night.id)["matches"]) == 2
