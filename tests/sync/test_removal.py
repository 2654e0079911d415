"""A removed device, however it behaves, keeps nothing that lets it back in."""

import pytest

from engine.sync import devices, logs
from tests.sync.kinds import Desks, Pads
from tests.sync.test_linking import refusal, settle
from tests.sync.world import Phone, finish

KINDS = pytest.mark.parametrize("kind", [Pads(), Desks()], ids=["pad", "desk"])


def phrase_of(phone):
    return phone.attempt(devices.recovery_phrase(phone)).replace(" ", "").upper()


def is_refused(phone, code):
    return refusal(phone, devices.claim(phone, code)) == "no_such_code"


def test_a_phrase_that_it_made_ends_and_stays_ended_after_a_restore(server, phones):
    owner, lost, thief = phones
    lost.link_to(owner)
    phrase = phrase_of(lost)
    backup = server.backup()
    owner.remove(lost)
    assert is_refused(lost, phrase) and is_refused(thief, phrase)
    assert owner.account()["recovery"] is None
    for earlier in (backup, None):
        server.restore(earlier)
        settle(owner, lost)
        assert is_refused(thief, phrase)


def test_a_phrase_that_it_typed_ends(phones):
    owner, lost, _ = phones
    phrase = phrase_of(owner)
    lost.attempt(devices.claim(lost, phrase))
    owner.remove(lost)
    assert is_refused(lost, phrase)


def test_a_phrase_that_it_never_knew_goes_on_working(phones):
    owner, lost, new = phones
    lost.link_to(owner)
    phrase = phrase_of(owner)
    owner.remove(lost)
    new.attempt(devices.claim(new, phrase))
    assert {each["id"] for each in new.account()["devices"]} == {owner.id, new.id}


def test_a_link_code_that_it_made_ends(phones):
    owner, lost, thief = phones
    lost.link_to(owner)
    code, _ = lost.attempt(devices.link_code(lost))
    owner.remove(lost)
    assert is_refused(thief, code)


def shared_and_removed(kind, owner, lost, follower):
    name = kind.edit(owner, 0)[0]
    kind.invite(owner, follower, name)
    lost.link_to(owner)
    settle(owner, lost, follower)
    owner.remove(lost)
    settle(owner, lost, follower)
    return name


def assert_apart(kind, name, insider, lost):
    inside, outside = kind.edit(insider, 6)[1][0], kind.edit(lost, 6)[1][0]
    settle(insider, lost, insider)
    assert inside not in lost.log(name).edits() and outside not in insider.log(name).edits()


@KINDS
@pytest.mark.parametrize("has_synced_first", [True, False])
def test_its_own_link_opened_by_an_insider_joins_nothing(phones, kind, has_synced_first):
    owner, lost, follower = phones
    name = shared_and_removed(kind, *phones)
    finish(logs.share(lost.local_store, lost.holdings()[name], "a key of its own"))
    if has_synced_first:
        lost.sync()
    follower.add(name, [], "a key of its own")
    settle(follower, lost, owner)
    assert_apart(kind, name, owner, lost)
    assert "a key of its own" not in logs.live_keys(follower.holdings()[name])


@KINDS
@pytest.mark.parametrize("way_in", ["a code", "linking"])
def test_someone_who_took_its_copy_first_does_not_carry_it_in(server, phones, kind, way_in):
    owner, lost, _ = phones
    name, guest = shared_and_removed(kind, *phones), Phone(server, "guest")
    finish(logs.share(lost.local_store, lost.holdings()[name], "a key of its own"))
    lost.sync()
    guest.add(name, [], "a key of its own")
    guest.sync()
    if way_in == "linking":
        guest.link_to(owner)
    else:
        key = owner.live_key(name)
        owner.sync()
        guest.add(name, [], key)
    settle(guest, owner, lost)
    assert_apart(kind, name, owner, lost)
    latest = kind.edit(owner, 6)[1][0]
    settle(owner, guest)
    assert latest in guest.log(name).edits()
