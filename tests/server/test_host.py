"""`knock serve --open`: the host's page."""

import sqlite3
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.browser.warm import warm_server
from tests.running import knock
from tests.sockets import Client, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    """The server, and a function giving the addresses that the browser was told to open."""
    opened = tmp_path / "opened"
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys\nprint(sys.argv[1], file=open({str(opened)!r}, 'a'))")
    opened.touch()
    monkeypatch.setenv("BROWSER", f"{sys.executable} {browser} %s")
    with warm_server(tmp_path, "--open") as server:
        eventually(opened.read_text)
        yield server, lambda: opened.read_text().split()


def test_the_host_sees_the_room_code_takes_a_backup_and_stops(hosted, tmp_path):
    server, opened = hosted
    [page] = opened()
    shown = urlopen(page).read().decode()
    assert "<svg" in shown and server.url in shown and str(server.database) in shown
    spanish = Request(page, headers={"Accept-Language": "es-PR,es;q=0.9"})
    assert "Guardar una copia" in urlopen(spanish).read().decode()

    code = Client(server).do("create", name="Ana", rules="cafe")["state"]["code"]
    (tmp_path / "copy.db").write_bytes(urlopen(page + "backup", b"").read())
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT code FROM tables").fetchall() == [(code,)]

    again = ["--host", "127.0.0.1", "--port", server.port, "--db", server.database]
    assert knock("serve", "--open", *again)[0] == 0
    assert opened() == [page, page]

    with pytest.raises(HTTPError):
        urlopen(server.url + "host/" + "0" * 32 + "/backup", b"")
    assert "has stopped" in urlopen(page + "stop", b"").read().decode()
    assert server.process.wait(30) == 0
