import pytest
from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.sync.machine import SyncMachine

AT_A_NIGHT = ("removed organiser", "corrected result in a club", "corrected result in History")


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
    for case in ("removal", "restore", "link after a deletion", "shared log", *AT_A_NIGHT):
        assert SyncMachine.reached[case]
