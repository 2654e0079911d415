"""A few steps of each kind of training. `test_master.py` holds its scoring to the engine's."""

import os
import runpy
import subprocess
import sys

import pytest

from engine.bots.grandmaster.kernel.sight import ROWS
from engine.bots.network import Network
from engine.bots.weights import six_love
from tests.running import ROOT

pytestmark = pytest.mark.slow


def test_training_learns_and_writes_weights_that_the_engine_reads(tmp_path):
    names = ["six_love", "grandmaster", "--hands", "2560", "--into", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", "server.training", *names],
        cwd=ROOT,
        env={**os.environ, "NUMBA_OPT": "0"},  # compiling well costs far more than this run
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr

    master = runpy.run_path(tmp_path / "six_love.py")
    layers = [master[name] for name in ("NUMBERS", "FIRST", "SECOND")]
    assert list(map(len, layers)) == list(
        map(len, (six_love.NUMBERS, six_love.FIRST, six_love.SECOND))
    )
    assert any(Network(*layers).embed([0] * 11))

    pupil = runpy.run_path(tmp_path / "weights.py")
    assert len(pupil["LEVELS"]) == ROWS * len(pupil["HEAD"])
    agreement = [float(line.split()[-3][:-2]) for line in done.stdout.splitlines() if "%" in line]
    assert agreement[-1] > max(70, agreement[0] + 5)
