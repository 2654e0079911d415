"""`knock standings`."""

import json
from typing import BinaryIO

import click

from engine.api import RuleError
from server.cli.json_files import json_values, read_text


@click.command("standings")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True)
def standings_command(file: BinaryIO, as_json: bool) -> None:
    """Print the table of the event in FILE (- is stdin) and the next round's pairings."""
    from engine.tournament.reading import read_event
    from engine.tournament.standings import has_wrong_finalists
    from server.cli.standings_report import in_words, report

    events = [event for _, event in json_values(read_text(file), file.name)]
    if len(events) != 1:
        raise click.ClickException(f"{file.name} must hold one event, not {len(events)}")
    try:
        found = report(events[0])
    except RuleError as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    click.echo(json.dumps(found) if as_json else in_words(events[0]["teams"], found))
    if not as_json and has_wrong_finalists(read_event(events[0])):
        click.echo("warning: a knockout match has a team that the earlier results do not put there")
