"""The `knock` command, and the list of its subcommands."""

import tomllib
from importlib import metadata
from pathlib import Path

import click

from server.cli import bots, players, puzzles, replay, season, serve, standings

_PACKAGE = "knock-dominoes"
_COMMANDS = [
    bots.suggest_command,
    bots.duel_command,
    bots.cast_command,
    players.players_command,
    puzzles.puzzles_command,
    replay.replay_command,
    season.season_command,
    serve.serve_command,
    serve.backup_command,
    serve.build_command,
    standings.standings_command,
]


def _print_version(context: click.Context, _option: click.Parameter, is_asked: bool) -> None:
    """Prints the version in pyproject.toml, which an installed package keeps in its metadata."""
    if is_asked:
        source = Path(__file__).parents[2] / "pyproject.toml"
        text = source.read_text("utf-8") if source.exists() else ""
        project = tomllib.loads(text).get("project", {})
        is_clone = project.get("name") == _PACKAGE
        click.echo(f"knock {project['version'] if is_clone else metadata.version(_PACKAGE)}")
        context.exit()


@click.group(
    commands=_COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_print_version, help="Show the version."
)
def knock() -> None:
    """Caribbean partner dominoes."""
