"""`knock replay`."""

import json
from collections.abc import Iterator
from typing import BinaryIO

import click

from engine.api import RuleError, replay
from engine.records.types import Replayed
from server.cli.json_files import json_values, read_text


@click.command("replay")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def replay_command(file: BinaryIO, as_json: bool) -> None:
    """Referee the records in FILE (- is stdin) and print each hand's result."""
    faults = []
    count = 0
    for count, (line, record) in enumerate(_records_in(file), 1):
        try:
            result = replay(record)
        except RuleError as error:
            faults.append(f"{file.name}, record {count} (line {line}){place_of(error)}: {error}")
            if as_json:
                click.echo(_error_json(error))
        else:
            click.echo(json.dumps(result) if as_json else _in_words(result))
    if not count:
        raise click.ClickException(f"{file.name} holds no record")
    _fail_if_any(faults)


def _records_in(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each record with its line. A Save everything file gives its matches."""
    for line, value in json_values(read_text(file), file.name):
        saved = value.get("matches") if isinstance(value, dict) and "everything" in value else None
        for record in saved if isinstance(saved, list) else [value]:
            yield line, record


def place_of(error: RuleError) -> str:
    known = {"hand": error.hand, "action": error.action}
    return "".join(f", {name} {index}" for name, index in known.items() if index is not None)


def _error_json(error: RuleError) -> str:
    fault = {"error": str(error), "code": error.code, "hand": error.hand, "action": error.action}
    return json.dumps(fault)


def _fail_if_any(faults: list[str]) -> None:
    if faults:
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        raise click.ClickException(faults[0] + more)


def _in_words(result: Replayed) -> str:
    def score(points: list[int]) -> str:
        return "-".join(map(str, points))

    lines = []
    for index, hand in enumerate(result["hands"]):
        words: list[str] = [hand["end"] or "unfinished"]
        if hand["end"] in ("out", "blocked", "noted"):
            words.append("tied" if hand["winner"] is None else f"side {hand['winner']} wins")
        words += filter(None, (hand["bonus"], hand.get("note")))
        lines.append(f"hand {index}: {', '.join(words)}; score {score(hand['score'])}")
    ending = "unfinished" if result["winner"] is None else f"side {result['winner']} wins"
    if result["conceded"] is not None:
        ending = f"side {result['conceded']} concedes, {ending}"
    return "\n".join([*lines, f"match: {ending}; score {score(result['score'])}"])
