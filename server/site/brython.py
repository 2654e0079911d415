"""The one version of Brython that the app is built with."""

import re

import click

from server.site.bundle import package_folder

VERSION = "3.15.0"
"""`compiler.js` and `shortcuts.js` reach into this version. Check both before changing it."""


def brython_script() -> bytes:
    return checked((package_folder("brython") / "data/brython.js").read_bytes())


def checked(script: bytes) -> bytes:
    stamp = re.search(rb"__BRYTHON__\.implementation\s*=\s*\[(\d+),\s*(\d+),\s*(\d+)", script)
    found = b".".join(stamp.groups()).decode() if stamp else "an unknown version"
    if found != VERSION:
        raise click.ClickException(
            f"Knock is built with Brython {VERSION} alone, and {found} is installed: "
            f"run pip install brython=={VERSION}"
        )
    return script
