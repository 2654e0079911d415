import pytest
from hypothesis import HealthCheck, settings

from tests.browser.warm import warm_server
from tests.running import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    with warm_server(tmp_path, "--pace", 0.05, forked=True) as running:
        yield running


@pytest.fixture
def cold_server(tmp_path):
    """Each phone compiles the app for itself, as on a real first visit."""
    with Server(tmp_path, "--pace", 0.05) as running:
        yield running


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out browsers and slow tests.")


def pytest_ignore_collect(collection_path, config):
    return config.getoption("quick") and collection_path.match("tests/browser") or None


def pytest_collection_modifyitems(items, config):
    if config.getoption("quick"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # These go last, so that two workers do not compile the grandmaster's search at once.
    items.sort(key=lambda item: item.path.match("browser/test_coach.py"))
