"""The sync state machine, many times over: python -m tests.bench.sync_sequences [N] [SEED]"""

import gc
import sys
import tempfile
import time
import traceback
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.sync.machine import SyncMachine
from tests.sync.world import Server

_AT_A_TIME = 200


def main(sequences=10_000, first_seed=1):
    many = settings(
        max_examples=_AT_A_TIME,
        stateful_step_count=25,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # shrinking takes many minutes, and barely shortens a sequence
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    with tempfile.TemporaryDirectory() as folder:
        SyncMachine.server = Server(Path(folder))
        gc.freeze()
        failed = []
        for number in range(first_seed, first_seed + sequences):
            try:
                run_state_machine_as_test(seed(number)(SyncMachine), settings=many)
            except Exception:  # another seed may find another fault
                traceback.print_exc()
                failed.append(number)
            done = SyncMachine.reached["sequence"]
            print(f"{done} sequences, {time.process_time():.0f} CPU s", flush=True)
            if done >= sequences:
                break
    for case, count in sorted(SyncMachine.reached.items()):
        print(f"{count:6} {case}")
    sys.exit(f"Seeds that failed: {failed}" if failed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
