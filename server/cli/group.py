"""The command that the others join, and the options that they share."""

import tomllib
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

import click

from engine.types import T

_PACKAGE = "knock-dominoes"


def setting(flag: str, **details: Any) -> Callable[[T], T]:
    """An option that can also be given as a KNOCK_ variable."""
    variable = "KNOCK_" + flag[2:].split("/")[0].upper().replace("-", "_")
    option: Any = click.option(flag, envvar=variable, show_envvar=True, **details)
    return option


database_setting = setting(
    "--db", default="knock.db", type=click.Path(dir_okay=False, path_type=Path), help="SQLite file."
)


def _print_version(context: click.Context, _option: click.Parameter, is_asked: bool) -> None:
    """Prints the version in pyproject.toml, which an installed package keeps in its metadata."""
    if is_asked:
        source = Path(__file__).parents[2] / "pyproject.toml"
        text = source.read_text("utf-8") if source.exists() else ""
        project = tomllib.loads(text).get("project", {})
        is_clone = project.get("name") == _PACKAGE
        click.echo(f"knock {project['version'] if is_clone else metadata.version(_PACKAGE)}")
        context.exit()


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_print_version, help="Show the version."
)
def knock() -> None:
    """Caribbean partner dominoes."""
