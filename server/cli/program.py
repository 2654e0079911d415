"""What the double-clickable program runs: `knock serve --open`, with its data in the user's folder.

Given arguments, it is the ordinary `knock` command.
"""

import os
import sys

from platformdirs import user_data_path

from server.cli.entry import main

_PORT = 8642
"""Rarely taken. It must stay the same, since a browser keeps its storage by port."""


def run() -> None:
    folder = user_data_path("Knock", appauthor=False, ensure_exists=True)
    os.environ.setdefault("KNOCK_DB", str(folder / "knock.db"))
    os.environ.setdefault("KNOCK_PORT", str(_PORT))
    if len(sys.argv) > 1:
        main()
        return
    sys.argv += ["serve", "--open"]
    try:
        main()
    except SystemExit as stop:
        if stop.code and sys.stdin and sys.stdin.isatty():  # the window would close on the reason
            input(f"{stop.code if isinstance(stop.code, str) else ''}\nPress Enter to close.")
        raise


if __name__ == "__main__":
    run()
