"""`knock players`."""

import io
import json
import unicodedata
import zipfile
import zlib
from typing import TYPE_CHECKING, BinaryIO
from xml.etree import ElementTree

import click

from engine.api import RuleError
from server.cli.json_files import decode

if TYPE_CHECKING:
    from engine.lists.types import Doubt, Question, Roster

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
    "answer": "no answer",
    "garbled": "the letters look garbled",
    "joined": "may be one person or two",
    "cut": "too long, so cut short",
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
        (each["name"], each["answer"] or _REASONS[each["doubt"]])
        for each in roster["entries"]
        if each["doubt"]
    ]
    if as_json:
        found = {
            "players": players,
            "unticked": [name for name, _ in doubts],
            "reasons": [reason for _, reason in doubts],
            "pairs": pairs,
            "team_names": [team["name"] for team in teams],
            "skipped": roster["skipped"],
            "questions": roster["questions"],
        }
        click.echo(json.dumps(found))
        return
    click.echo(f"Players ({len(players)})" if players else "No players were found.")
    named = [f"{team['name']}: " * bool(team["name"]) for team in teams]
    for title, lines in [
        ("", players),
        ("Unticked", [f"{name}: {reason}" for name, reason in doubts]),
        ("Questions", [_in_words(question) for question in roster["questions"]]),
        ("Pairs", [name + " & ".join(pair) for name, pair in zip(named, pairs, strict=True)]),
        ("Lines that name nobody", roster["skipped"]),
    ]:
        if title and lines:
            click.echo(title)
        for line in lines:
            click.echo("  " + "".join(letter for letter in line if letter.isprintable()))


def _in_words(question: "Question") -> str:
    answers = [
        f"[{'x' if each['is_ticked'] else ' '}] {each['value'] or 'no answer'} ({each['count']})"
        for each in question["answers"]
    ]
    return "  ".join([question["heading"] or f"Column {question['column'] + 1}", *answers])


class _Xml:
    """The standard library's parser, as a workbook asks for it."""

    def parse(self, text: str) -> ElementTree.Element | None:
        try:
            return ElementTree.fromstring(text)
        except ElementTree.ParseError:
            return None

    def find(self, node: ElementTree.Element, path: str) -> list[ElementTree.Element]:
        return node.findall("{*}" + path.replace("/", "/{*}"))

    def attributes(self, node: ElementTree.Element) -> dict[str, str]:
        return {name.rpartition("}")[2]: value for name, value in node.items()}

    def text(self, node: ElementTree.Element) -> str:
        return unicodedata.normalize("NFC", node.text or "")


def read_list(data: bytes) -> "Roster":
    """Reads a sign-up list from the bytes of a text, CSV or XLSX file. Raises RuleError."""
    from engine.lists.roster import LARGEST_FILE, likeliest_sheet, read_sheet, read_text
    from engine.lists.workbook import Workbook

    if len(data) > LARGEST_FILE:
        raise RuleError("list_too_large", limit=LARGEST_FILE >> 20)
    if not data.startswith(b"PK\x03\x04"):
        try:
            return read_text(unicodedata.normalize("NFC", decode(data)))
        except click.ClickException:
            raise RuleError("unreadable_list") from None
    workbook = Workbook(_unzipped(data), _Xml())
    return read_sheet(workbook, likeliest_sheet(workbook))


def _unzipped(data: bytes) -> dict[str, str]:
    from engine.lists.workbook import LARGEST_UNZIPPED, is_needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if is_needed(part.filename)]
            if sum(part.file_size for part in parts) > LARGEST_UNZIPPED:
                raise RuleError("workbook_too_large", limit=LARGEST_UNZIPPED >> 20)
            return {part.filename: archive.read(part).decode() for part in parts}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
        raise RuleError("unreadable_list") from None
