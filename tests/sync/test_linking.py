"""Orders of linking, deleting and importing that once lost something."""

import json
from itertools import permutations

import pytest

from engine.play.noted import noted_action
from engine.sync import devices
from engine.sync.exchange import SyncFailed
from server.sync.cursors import prune_changes
from tests.playing import TABLES, device_head, random_log, random_record, table_name
from tests.sync.kinds import Pads
from tests.sync.world import Phone, finish


def play(phone, match_id, seed=1, hands=1, **more):
    head = device_head(match_id, **more)
    phone.play(head, random_log(head, seed, hands))


def finished(phone, match_id):
    play(phone, match_id, hands=99, options={"target": 50})


def settle(*phones):
    for phone in phones * 2:
        assert phone.sync()


def delete_all(phone):
    for match_id in phone.entries():
        phone.delete(match_id)


def refusal(phone, work):
    with pytest.raises(SyncFailed) as failure:
        phone.attempt(work)
    return failure.value.reply["error"]


@pytest.mark.parametrize("syncs_between", [True, False])
def test_deleting_an_imported_copy_and_then_linking_erases_nothing(phones, syncs_between):
    a, _, f = phones
    play(a, "m")
    a.sync()
    f.import_file(a.export())
    syncs_between and f.sync()
    delete_all(f)
    f.link_to(a)
    settle(a, f)
    assert list(a.entries()) == list(f.entries()) == ["m"]


@pytest.mark.parametrize("deleter", [0, 1])
@pytest.mark.parametrize("has_heard", [True, False])
def test_a_removed_device_that_is_linked_again_erases_nothing(phones, deleter, has_heard):
    a, b, _ = phones
    b.link_to(a)
    play(a, "m")
    settle(a, b)
    a.remove(b)
    has_heard and b.sync()
    delete_all(phones[deleter])
    b.link_to(a)
    settle(a, b)
    assert list(a.entries()) == list(b.entries()) == ["m"]


def test_a_deletion_made_offline_spares_a_backup_that_is_linked_before_it_arrives(phones):
    a, b, f = phones
    b.link_to(a)
    play(a, "kept")
    f.import_file(a.export())
    play(a, "gone")
    settle(a, b)
    delete_all(a)
    f.link_to(b)
    settle(a, b, f)
    assert [list(phone.entries()) for phone in phones] == [["kept"]] * 3


@pytest.mark.parametrize("first", [0, 1, "and then the database is lost"])
@pytest.mark.parametrize("deleter_played", [0, 5])
def test_moves_that_a_deleter_never_saw_outlive_the_deletion(server, phones, first, deleter_played):
    a, b, _ = phones
    b.link_to(a)
    play(a, "m")
    settle(a, b)
    head = device_head("m")
    a.play(head, random_log(head, 2, hands=1)[:deleter_played])
    a.delete("m")
    b.play(head, random_log(head, 3, hands=1)[:1])
    played = b.line("m")["log"]
    phones[bool(first)].sync()
    if isinstance(first, str):
        server.restore()
    settle(a, b)
    assert [phone.line("m")["log"] for phone in (a, b)] == [played] * 2
    a.delete("m")
    settle(a, b)
    assert not a.entries() and not b.entries()


@pytest.mark.parametrize("has_played_on", [True, False])
def test_a_deletion_is_judged_by_what_it_saw_when_a_lost_link_is_remade(
    server, phones, has_played_on
):
    a, b, c = phones
    b.link_to(a)
    c.link_to(a)
    play(a, "m")
    settle(a, b, c)
    server.restore()
    if has_played_on:
        head = device_head("m")
        a.play(head, random_log(head, 3, hands=1)[:1])
    played = a.line("m")["log"]
    # As A knew of no link to C, they are apart until B returns.
    for phone, stranger in ((a, c), (c, a)):
        memory = phone.attempt(phone.local_store.memory())
        devices = memory["account"]["devices"]
        devices[:] = [each for each in devices if each["id"] != stranger.id]
        phone.local_store.put_memory(memory)
    c.delete("m")
    settle(a, c)
    assert "m" in a.entries() and "m" not in c.entries()
    settle(a, b, c)
    found = [phone.line("m")["log"] for phone in phones if "m" in phone.entries()]
    assert found == [played] * 3 * has_played_on


def test_a_deletion_holds_against_moves_that_it_saw_though_their_reply_was_lost(phones):
    a, b, c = phones
    b.link_to(a)
    play(b, "m")
    c.import_file(b.export())
    c.link_to(a)
    settle(a, c)
    b.mishaps = [None, "lost"]
    assert not b.sync()
    c.sync()
    c.delete("m")
    settle(c, b, a)
    assert [phone.entries() for phone in phones] == [{}] * 3


def test_a_deleted_match_comes_back_by_import_under_its_own_id(phones):
    a, b, _ = phones
    head = device_head("m", "six-love")
    a.play(head, [*random_log(head, 1, hands=1), "2 concede"])
    first = a.export()
    assert a.import_file(first) == 0
    a.sync()
    delete_all(a)
    a.sync()
    assert a.import_file(first) == 1
    a.sync()
    assert [b.import_file(text) for text in (first, a.export())] == [1, 0]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_first_releases_files_from_around_a_deletion_give_the_match_once(phones, order):
    a = phones[0]
    # As that release names a match that it imports after deleting it, once and then twice.
    ids = ["m", "688ba9e830a54d81efb0af8df3b7", "a2d900f3e8540cd81d9000c788247a2"]
    files = [json.dumps([random_record(device_head(each), 1, hands=1)]) for each in ids]
    assert [a.import_file(files[index]) for index in order] == [1, 0, 0]
    assert a.import_file(json.dumps([random_record(device_head(ids[order[1]]), 1, hands=2)])) == 1
    assert list(a.entries()) == [ids[order[0]]]
    others = [(ids[order[2]], 2), ("twin", 1)]  # a fork, and a match that is not related
    for match_id, seed in others:
        record = random_record(device_head(match_id), seed, hands=1)
        assert a.import_file(json.dumps([record])) == 1
    assert len(a.entries()) == 3


def test_a_record_with_stray_spaces_resumes_from_its_latest_deal(phones):
    record = random_record(device_head("m"), 1, hands=2)
    last = record["hands"][-1]
    last["actions"] = [" " + action for action in last["actions"][:5]]
    phones[0].import_file(json.dumps([record]))
    line = phones[0].line("m")
    assert line["log"][line["summary"]["checkpoint"]["position"]].startswith("deal ")


@pytest.mark.parametrize("table", TABLES, ids=table_name)
def test_every_game_syncs_and_goes_through_a_file_unchanged(phones, table):
    a, b, c = phones
    b.link_to(a)
    play(a, "m", hands=2, **table)
    as_played = a.line("m")
    settle(a, b)
    assert a.entries()["m"].get("edition", 0) == 0  # so an open table can play on
    assert (a.import_file(b.export()), c.import_file(b.export())) == (0, 1)
    assert b.line("m") == c.line("m") == as_played


def test_a_play_that_is_spelt_another_way_is_no_fork(phones):
    a, head = phones[0], device_head("m")
    log = random_log(head, 1, hands=1)
    a.play(head, [action.lower() for action in log])
    settle(a)
    assert (a.import_file(a.export()), list(a.entries())) == (0, ["m"])


def test_forks_end_under_the_same_ids_whichever_way_they_meet(server):
    head = device_head("m")
    start = random_log(head, 1, hands=1)
    deals = [random_log(head, seed, hands=1)[0] for seed in (2, 3, 4)]
    outcomes = []
    for order in ([0, 1, 2], [2, 1, 0], [1, 2, 0]):
        server.restore()
        phones = [Phone(server, name) for name in "ABC"]
        for phone, index in zip(phones, order):
            phone.play(head, [*start, deals[index]])
        phones[0].import_file(phones[1].export())
        phones[2].link_to(phones[0])
        settle(*phones)
        outcomes.append({key: phones[2].line(key)["log"][-1] for key in phones[2].entries()})
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert sorted(outcomes[0].values()) == sorted(deals)


def test_both_recovery_phrases_work_after_linking_until_a_new_one_is_made(server, phones):
    a, b, _ = phones
    play(a, "m")
    phrases = [phone.attempt(devices.recovery_phrase(phone)) for phone in (a, b)]
    b.link_to(a)
    for number, phrase in enumerate(phrases):
        new_phone = Phone(server, f"new{number}")
        new_phone.attempt(devices.claim(new_phone, phrase))
        new_phone.sync()
        assert list(new_phone.entries()) == ["m"]
    backup = server.backup()
    latest = a.attempt(devices.recovery_phrase(a))
    server.restore(backup)
    a.sync()
    c = phones[2]
    assert refusal(c, devices.claim(c, phrases[1])) == "no_such_code"
    assert c.attempt(devices.claim(c, latest))


def test_links_outlive_linking_and_a_loss_and_a_withdrawal_outlives_a_restore(server, phones):
    a, b, _ = phones

    def is_public(token):
        return "error" not in server.request("", "GET", "shared/" + token)

    finished(a, "m")
    b.import_file(a.export())
    for phone in (a, b):
        phone.attempt(devices.set_sharing(phone, "m", True))
    b.link_to(a)
    settle(a, b)
    server.restore()
    settle(a, b)
    tokens = a.entries()["m"]["links"]["live"]
    assert tokens == b.entries()["m"]["links"]["live"]
    assert [is_public(token) for token in tokens] == [True, True]
    backup = server.backup()
    a.attempt(devices.set_sharing(a, "m", False))
    server.restore(backup)
    a.sync()
    assert [is_public(token) for token in tokens] == [False, False]


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_link_that_one_device_knew_is_remade(server, phones, is_lost):
    a, b, _ = phones
    b.link_to(a)
    finished(a, "m")
    settle(a, b)
    backup = server.backup()
    a.attempt(devices.set_sharing(a, "m", True))
    [token] = a.entries()["m"]["links"]["live"]
    server.restore(None if is_lost else backup)
    settle(b, a)
    assert server.request("", "GET", "shared/" + token)["id"] == "m"
    assert b.entries()["m"]["links"]["live"] == [token]


def test_old_changes_are_pruned_and_only_a_device_left_in_mid_match_starts_over(server, phones):
    a, b, _ = phones
    b.link_to(a)
    head = device_head("m")
    for number, action in enumerate(random_log(head, 1, hands=1)):
        a.play(head, [action])
        (b if number == 3 else a).sync()
    a.sync()
    rounds = [finish(phone.local_store.memory())["round"] for phone in (a, b)]
    prune_changes(server.store, 0)
    assert server.query("SELECT count(*) FROM changes")[0][0] <= 2
    settle(a, b)
    assert [finish(phone.local_store.memory())["round"] for phone in (a, b)] == [
        rounds[0],
        rounds[1] + 1,
    ]
    assert b.line("m") == a.line("m")


def test_a_code_works_for_a_second_tap_but_not_for_its_maker_or_after_a_removal(phones):
    a, b, c = phones
    code = a.attempt(devices.link_code(a))[0]
    assert refusal(a, devices.claim(a, code)) == "already_linked"
    assert b.attempt(devices.claim(b, code)) and b.attempt(devices.claim(b, code))
    assert refusal(c, devices.claim(c, code)) == "no_such_code"
    made_earlier = b.attempt(devices.link_code(b))[0]
    a.remove(b)
    for old in (code, made_earlier):
        assert refusal(b, devices.claim(b, old)) == "no_such_code"


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_restore_does_not_bring_a_removed_device_back(server, phones, is_lost):
    a, stale, stolen = phones
    for phone in (stale, stolen):
        phone.link_to(a)
    settle(*phones)
    backup = server.backup()
    a.remove(stolen)
    server.restore(None if is_lost else backup)
    settle(stolen, stale, a)
    play(a, "later")
    settle(*phones)
    assert [list(phone.entries()) for phone in phones] == [["later"], ["later"], []]


def test_a_link_outlives_two_restores_while_one_device_is_away(server, phones):
    a, b, _ = phones
    a.sync()
    backup = server.backup()
    b.link_to(a)
    for _ in range(2):
        a.sync()
        server.restore(backup)
    play(a, "m")
    settle(a, b)
    assert list(b.entries()) == ["m"]


def test_a_device_can_be_removed_while_a_lost_server_has_yet_to_hear_from_it(server, phones):
    a, stolen, _ = phones
    stolen.link_to(a)
    settle(a, stolen)
    server.restore()
    a.remove(stolen)
    play(a, "later")
    settle(stolen, a)
    assert (len(a.account()["devices"]), stolen.entries()) == (1, {})


def test_an_exported_pad_merges_with_its_later_life(phones):
    a, b, _ = phones
    name, _ = Pads().edit(a, 4)
    b.import_file(a.export())
    Pads().edit(a, 5)
    Pads().edit(b, 6)
    assert a.import_file(b.export()) == 1
    assert a.import_file(b.export()) == 0
    assert a.entries()[name[4:]]["summary"]["score"] == [30, 15]


def test_two_files_of_a_pad_from_before_logs_lose_no_hand(phones):
    a = phones[0]

    def copy(revision, *points):
        hands = [{"noted": {"winner": 0, "points": [each, 0]}} for each in points]
        return json.dumps([{**device_head("p", venue="pad", revision=revision), "hands": hands}])

    a.import_file(copy(9, 10))
    a.import_file(copy(2, 10, 20))
    assert a.line("p")["log"][-1] == noted_action({"winner": 0, "points": [20, 0]})


def test_a_move_made_while_its_upload_is_on_the_way_still_goes_up(phones):
    a, b, _ = phones
    b.link_to(a)
    head = device_head("m")
    log = random_log(head, 1, hands=1)
    a.play(head, log[:-1])
    a.mishaps = [None, lambda: a.play(head, log[-1:])]
    settle(a, b)
    assert b.line("m")["log"][-1] == log[-1]
    assert finish(a.local_store.waiting_entries(1)) == []
