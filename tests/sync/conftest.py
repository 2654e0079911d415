import pytest

from tests.sync.world import Phone, Server


@pytest.fixture(scope="session")
def only_server(tmp_path_factory):
    return Server(tmp_path_factory.mktemp("sync"))


@pytest.fixture
def server(only_server):
    only_server.restore()
    return only_server


@pytest.fixture
def phones(server):
    return [Phone(server, name) for name in "ABC"]
