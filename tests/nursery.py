"""A process that has imported the server once, and forks a real one whenever a test asks.

Importing is nine tenths of a server's start, and the tests start hundreds.
"""

import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from functools import cache

import psutil

CAN_FORK = sys.platform == "linux"


@cache
def _line_to_the_nursery(cwd, preloaded):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command, env = [sys.executable, "-m", __name__], {**os.environ, "LD_PRELOAD": preloaded}
        return ours, subprocess.Popen(command, cwd=cwd, env=env, stdin=theirs)


class Forked(psutil.Process):
    """Like `Popen` for `python -m`, except that its exit status cannot be had."""

    def __init__(self, command, cwd, env, stdout, stderr):
        assert command[:2] == [sys.executable, "-m"] and stdout == subprocess.PIPE
        line, _ = _line_to_the_nursery(cwd, env.get("LD_PRELOAD", ""))
        reading, writing = os.pipe()
        socket.send_fds(line, [json.dumps([command[2:], env]).encode()], [writing, stderr.fileno()])
        os.close(writing)
        self.stdout, self.returncode = os.fdopen(reading, "rb"), None
        super().__init__(int(line.recv(32)))

    def communicate(self):
        self.wait()
        self.stdout.close()
        self.returncode = -signal.SIGKILL


def _fork_on_request():
    """Ends with the tests. Returns only in a child, with the command that it is to run."""
    line = socket.socket(fileno=os.dup(0))
    import ifaddr  # noqa: F401  It runs a program, after which gevent would take over SIGCHLD.

    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    from gevent import monkey

    monkey.patch_all()
    from gevent.os import fork_gevent

    import server.cli
    import server.host.launcher
    import server.http_server  # noqa: F401
    import tests.running  # noqa: F401

    gc.freeze()  # or each child's first collection would copy every page
    while True:
        request, outputs, _, _ = socket.recv_fds(line, 1 << 20, 2)
        if not request:
            sys.exit()
        if not (child := fork_gevent()):
            break
        for output in outputs:
            os.close(output)
        line.send(str(child).encode())
    line.close()
    monkey.get_original("signal", "signal")(signal.SIGCHLD, signal.SIG_DFL)
    for number, output in enumerate([os.open(os.devnull, os.O_RDONLY), *outputs]):
        os.dup2(output, number)
        os.close(output)
    command, env = json.loads(request)
    os.environ.update(env)
    return command


if __name__ == "__main__":
    sys.argv = _fork_on_request()
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
