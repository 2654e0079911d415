import pytest
from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.sync.machine import SyncMachine
from tests.sync.night import Night


@pytest.mark.slow
def test_no_order_of_playing_linking_deleting_and_restoring_loses_anything(server):
    SyncMachine.server = server
    few = settings(
        max_examples=50,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(SyncMachine, settings=few)
    for case in ("removal", "restore", "link after a deletion", "shared log", "dropped edit"):
        assert SyncMachine.reached[case]


@pytest.mark.parametrize("stays_a_member", [True, False])
def test_a_night_follows_its_host_and_not_a_removed_organiser(server, stays_a_member):
    SyncMachine.server = server
    machine = SyncMachine()
    machine.night = Night(machine)
    machine.score_at_the_table(1)
    machine.sync_the_deputy()
    machine.correct(3)
    machine.remove_organiser(0, stays_a_member)
    machine.teardown()
    assert machine.seen >= {
        "removed organiser who wrote on",
        "corrected result in a club",
        "corrected result in History",
    }


def test_a_removed_device_that_restores_a_club_first_still_keeps_its_desk(server):
    SyncMachine.server = server
    machine = SyncMachine()
    machine.night = night = Night(machine)
    machine.link(2, 0, None)
    machine.sync_everyone()
    machine.unlink(0, 2)
    machine.sync_everyone()
    machine.restore(is_lost=True)
    for who in (2, 2):
        machine.sync(who)
    assert night.held_by(machine.phones[2], night.desk) == night.log_on_server()
    machine.teardown()
    assert night.held_by(machine.phones[2], night.desk) not in (None, night.log_on_server())


def test_a_lost_database_may_give_an_organiser_a_deleted_desk_again(server):
    SyncMachine.server = server
    machine = SyncMachine()
    night, host = Night(machine), machine.phones[0]
    host.forget(night.desk)
    host.sync()
    server.restore()
    night.deputy.sync()
    server.request(host.secret, "PUT", "device", {"label": "phone", "stint": 0})
    night.deputy.save(night.club, {"role/" + night.member: None})
    for phone in (night.deputy, host):
        phone.sync()
    assert night.desk in host.holdings()
    host.forget(night.desk)
    machine.settle()
    assert night.desk not in host.holdings()


def test_a_pad_that_the_server_lost_and_will_not_take_back_offers_no_link(server):
    SyncMachine.server = server
    machine = SyncMachine()
    machine.night, player = Night(machine), machine.phones[2]
    machine.score_at_the_table(2)
    machine.share(2, 0, True)
    (pad,) = player.entries().values()
    assert pad["links"]["live"]
    machine.remove_organiser(0, stays_a_member=False)
    machine.sync_everyone()
    machine.restore(is_lost=True)
    machine.settle()
    (pad,) = player.entries().values()
    assert (pad["reason"], pad["summary"]["score"]) == ({"error": "old_code"}, [0, 130])
    assert not pad["links"]["live"]
