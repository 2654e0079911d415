import random

import pytest

from tests.sockets import relay_server


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def hasty(tmp_path):
    with relay_server(tmp_path, "--pace", 0, "--away", 0.7, "--no-limits", forked=True) as server:
        yield server


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """One server for the tests that need no more than tables of their own."""
    folder = tmp_path_factory.mktemp("shared")
    with relay_server(folder, "--pace", 0, "--away", 0.7, "--no-limits", forked=True) as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
def relay(tmp_path):
    with relay_server(tmp_path, "--pace", 0.05, forked=True) as server:
        yield server
        assert "Traceback" not in server.log()
