import random

import pytest

from tests.sockets import relay_server


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def hasty(server_folder):
    flags = ("--pace", 0, "--away", 0.7, "--no-limits")
    with relay_server(server_folder, *flags, forked=True) as server:
        yield server


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """One server for the tests that need no more than tables of their own."""
    folder = tmp_path_factory.mktemp("shared")
    with relay_server(folder, "--pace", 0, "--away", 0.7, "--no-limits", forked=True) as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
def relay(server_folder):
    with relay_server(server_folder, "--pace", 0.05, forked=True) as server:
        yield server
        assert "Traceback" not in server.log()
