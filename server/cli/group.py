"""The command that the others join, and the options that they share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.types import T


def setting(flag: str, **details: Any) -> Callable[[T], T]:
    """An option that can also be given as a KNOCK_ variable."""
    variable = "KNOCK_" + flag[2:].split("/")[0].upper().replace("-", "_")
    option: Any = click.option(flag, envvar=variable, show_envvar=True, **details)
    return option


database_setting = setting(
    "--db", default="knock.db", type=click.Path(dir_okay=False, path_type=Path), help="SQLite file."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
def knock() -> None:
    """Caribbean partner dominoes."""
