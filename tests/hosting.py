"""`knock serve --open`, with a browser that only notes what it is told to open."""

import sys
from contextlib import contextmanager

from tests.browser.warm import warm_server
from tests.sockets import eventually


@contextmanager
def hosting(folder):
    """Yields the server, and a function giving the addresses that have been opened."""
    opened, browser = folder / "opened", folder / "browser.py"
    browser.write_text(f"import sys\nprint(sys.argv[1], file=open({str(opened)!r}, 'a'))")
    opened.touch()
    env = {"BROWSER": f"{sys.executable} {browser} %s"}
    with warm_server(folder, "--open", env=env) as server:
        eventually(opened.read_text)
        yield server, lambda: opened.read_text().split()
