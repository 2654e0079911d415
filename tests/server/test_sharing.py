"""Several processes on one database."""

import sqlite3

import click
import pytest

from server.store.sharing import can_share, claiming
from tests.running import knock


def test_which_versions_of_sqlite_are_safe():
    safe = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    unsafe = [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 46, 1), (3, 50, 6), (3, 51, 2)]
    assert list(filter(can_share, safe + unsafe)) == safe


def test_a_database_is_shared_only_if_every_process_is_safe(tmp_path, monkeypatch):
    def claim(minor):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, minor, 0))
        return claiming(tmp_path / "knock.db")

    monkeypatch.setattr("server.store.sharing._SECONDS_FOR_THE_LAST_TO_STOP", 0)
    for first, second in [(40, 40), (40, 53), (53, 40)]:
        with claim(first), pytest.raises(click.ClickException, match="another Knock"):
            with claim(second):
                pass
    with claim(53), claim(53):
        pass


@pytest.mark.skipif(can_share(sqlite3.sqlite_version_info), reason="this SQLite is safe")
def test_a_second_server_is_refused(relay):
    status, _, error = knock("serve", "--host", "127.0.0.1", "--port", 0, "--db", relay.database)
    assert status == 1 and "SQLite 3.51.3" in error
