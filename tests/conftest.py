import pytest
from hypothesis import HealthCheck, settings

from tests.browser.warm import warm_server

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
def server_folder(tmp_path):
    """Where a server of one test's own keeps its files. --quick leaves such tests out."""
    return tmp_path


@pytest.fixture
def server(server_folder):
    with warm_server(server_folder, "--pace", 0.05, forked=True) as running:
        yield running


@pytest.fixture
def cold_server(server_folder):
    """Each phone compiles the app for itself, as on a real first visit."""
    with warm_server(server_folder, "--pace", 0.05, guise="cold", forked=True) as running:
        yield running


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out browsers and slow tests.")


def pytest_ignore_collect(collection_path, config):
    return config.getoption("quick") and collection_path.match("tests/browser") or None


def _is_slow(item):
    return item.get_closest_marker("slow") or "server_folder" in item.fixturenames


def pytest_collection_modifyitems(items, config):
    if config.getoption("quick"):
        items[:] = [item for item in items if not _is_slow(item)]
    # The longest go first, so that no worker is left with one at the end.
    longest = ("test_packaging.py", "test_training.py", "test_other_browsers.py", "test_lan.py")
    items.sort(key=lambda item: item.path.name not in longest)
    # These go last, so that two workers do not compile the grandmaster's search at once.
    items.sort(key=lambda item: item.path.match("browser/test_coach.py"))
