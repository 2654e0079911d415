"""The one version of Brython that the app is built with."""

import re

import click

from server.site.bundle import package_folder

VERSION = "3.15.0"
"""The scripts in `client/static` reach into this version. Check them before changing it."""
_PARSER_BEGINS = b'(function($B){"use strict";\nvar _b_=$B.builtins,NULL=undefined,DOT'
_PARSER_ENDS = b'"use strict";\n(function($B){$B.whenReady'


def whole_brython() -> bytes:
    return checked((package_folder("brython") / "data/brython.js").read_bytes())


def brython_script() -> bytes:
    """Brython as the app gets it: without its parser, since modules are sent already parsed."""
    script = whole_brython()
    return script[: script.index(_PARSER_BEGINS)] + script[script.index(_PARSER_ENDS) :]


def checked(script: bytes) -> bytes:
    stamp = re.search(rb"__BRYTHON__\.implementation\s*=\s*\[(\d+),\s*(\d+),\s*(\d+)", script)
    found = b".".join(stamp.groups()).decode() if stamp else "an unknown version"
    if found != VERSION:
        raise click.ClickException(
            f"Knock is built with Brython {VERSION} alone, and {found} is installed: "
            f"run pip install brython=={VERSION}"
        )
    return script
