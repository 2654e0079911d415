"""The real `knock` command, in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.nursery import CAN_FORK, Forked

ROOT = Path(__file__).parents[1]
KNOCK = [sys.executable, "-m", "server"]


def knock(*arguments, stdin=b""):
    done = subprocess.run(
        [*KNOCK, *map(str, arguments)], cwd=ROOT, input=stdin, capture_output=True, timeout=120
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def needs(program, is_there):
    """Skips a test for want of a program. In CI, where all must be there, it fails the test."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {program}")


class Server:
    def __init__(self, folder, *flags, command=KNOCK, cwd=ROOT, env=None, forked=False, inside=()):
        """With `inside`, the command that enters a network namespace, it listens as by default."""
        self._open = Forked if forked and CAN_FORK else subprocess.Popen
        self.folder = Path(folder)
        self.database = self.folder / "knock.db"
        self.flags = [str(flag) for flag in flags]
        self.command, self.cwd, self.env = [*inside, *command], cwd, env or {}
        self.port, self._is_inside = 0, bool(inside)

    def start(self):
        """On the same port as before, if it has run before."""
        address = [] if self._is_inside else ["--host", "127.0.0.1", "--port", str(self.port)]
        with open(self.folder / "server.log", "ab") as log:
            self.process = self._open(
                [*self.command, "serve", *address, *self.flags],
                cwd=self.cwd,
                env={**os.environ, "KNOCK_DB": str(self.database), **self.env},
                stdout=subprocess.PIPE,
                stderr=log,
            )
        announced = re.search(r"(https?://\S+:(\d+)/)", self.process.stdout.readline().decode())
        assert announced, self.log()
        self.url, self.port = announced[1], int(announced[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def log(self):
        return (self.folder / "server.log").read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
