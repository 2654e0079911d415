"""`knock season`."""

import json
from typing import BinaryIO

import click

from engine.api import RuleError
from server.cli.json_files import json_values, read_text


@click.command("season")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True)
def season_command(files: tuple[BinaryIO, ...], as_json: bool) -> None:
    """Print the season table of the events in some FILEs (- is stdin)."""
    from server.clubs.season_report import SeasonReport

    report = SeasonReport()
    for file in files:
        events = [event for _, event in json_values(read_text(file), file.name)]
        if not events:
            raise click.ClickException(f"{file.name} holds no event")
        for event in events:
            try:
                is_new = report.add(event)
            except RuleError as error:
                raise click.ClickException(f"{file.name}: {error}") from None
            if not is_new:
                click.echo(f"{file.name}: this event was given twice, and counts once", err=True)
    click.echo(json.dumps({"players": report.players()}) if as_json else report.in_words())
