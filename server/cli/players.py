"""`knock players`."""

import io
import json
import unicodedata
import zipfile
import zlib
from typing import TYPE_CHECKING, BinaryIO

import click

from engine.api import RuleError
from server.cli.json_files import decode

if TYPE_CHECKING:
    from engine.lists.types import Doubt, Roster

_REASONS: "dict[Doubt, str]" = {
    "waiting": "on the waiting list",
    "maybe": "not sure to come",
    "out": "cancelled or not coming",
    "crossed_out": "crossed out",
    "not_playing": "not there to play",
    "hidden": "in a hidden row",
    "no_name": "no name is given",
    "not_a_name": "does not look like a name",
    "outside": "not part of the list itself",
    "silent": "did not say that they are coming",
    "dropped": "missing from the latest copy of the list",
    "twice": "listed twice",
}


@click.command("players")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True)
def players_command(file: BinaryIO, as_json: bool) -> None:
    """Print the players in the sign-up list FILE: text, CSV or XLSX (- is stdin)."""
    from engine.lists.roster import LARGEST_FILE, choose

    try:
        roster = read_list(file.read(LARGEST_FILE + 1))
    except RuleError as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    chosen = choose(roster)
    players, teams = chosen["players"], chosen["teams"]
    pairs = [[players[index] for index in team["members"]] for team in teams]
    doubts = [
        (each["name"], _REASONS[each["doubt"]]) for each in roster["entries"] if each["doubt"]
    ]
    if as_json:
        found = {
            "players": players,
            "unticked": [name for name, _ in doubts],
            "reasons": [reason for _, reason in doubts],
            "pairs": pairs,
            "team_names": [team["name"] for team in teams],
            "skipped": roster["skipped"],
        }
        click.echo(json.dumps(found))
        return
    click.echo(f"Players ({len(players)})" if players else "No players were found.")
    named = [f"{team['name']}: " * bool(team["name"]) for team in teams]
    for title, lines in [
        ("", players),
        ("Unticked", [f"{name}: {reason}" for name, reason in doubts]),
        ("Pairs", [name + " & ".join(pair) for name, pair in zip(named, pairs, strict=True)]),
        ("Lines that name nobody", roster["skipped"]),
    ]:
        if title and lines:
            click.echo(title)
        for line in lines:
            click.echo("  " + "".join(letter for letter in line if letter.isprintable()))


def read_list(data: bytes) -> "Roster":
    """Reads a sign-up list from the bytes of a text, CSV or XLSX file. Raises RuleError."""
    from engine.lists.roster import LARGEST_FILE, likeliest_sheet, read_sheet, read_text
    from engine.lists.workbook import Workbook

    if len(data) > LARGEST_FILE:
        raise RuleError("list_too_large", limit=LARGEST_FILE >> 20)
    if not data.startswith(b"PK\x03\x04"):
        return read_text(_text(data))
    workbook = Workbook(_unzipped(data))
    return read_sheet(workbook, likeliest_sheet(workbook))


def _text(data: bytes) -> str:
    return unicodedata.normalize("NFC", decode(data))


def _unzipped(data: bytes) -> dict[str, str]:
    from engine.lists.workbook import LARGEST_UNZIPPED, is_needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if is_needed(part.filename)]
            if sum(part.file_size for part in parts) > LARGEST_UNZIPPED:
                raise RuleError("workbook_too_large", limit=LARGEST_UNZIPPED >> 20)
            return {part.filename: _text(archive.read(part)) for part in parts}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
        raise RuleError("unreadable_list") from None
