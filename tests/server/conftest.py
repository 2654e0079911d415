import random

import pytest

from tests.running import Server


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def hasty(tmp_path):
    with Server(tmp_path, "--pace", 0, "--away", 0.7, "--no-limits") as server:
        yield server
