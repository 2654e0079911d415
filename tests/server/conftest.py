import random

import pytest

from tests.browser.warm import warm_server


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def hasty(tmp_path):
    with warm_server(tmp_path, "--pace", 0, "--away", 0.7, "--no-limits") as server:
        yield server
