"""The `knock` command."""

import json
import os
import secrets
import sys
from pathlib import Path
from typing import BinaryIO

import click

from engine.api import RuleError, replay, suggest
from engine.bots import BOTS
from engine.types import Json
from server.json_files import decode, json_values, read_text

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LONGEST_POSITION = 4 * 2**20


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
def knock() -> None:
    """Caribbean partner dominoes."""


@knock.command("serve")
@click.option("--host", default="0.0.0.0", help="Address to listen on.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--cert", type=_EXISTING_FILE, help="PEM certificate, to serve HTTPS.")
@click.option("--key", type=_EXISTING_FILE, help="The certificate's private key.")
def _serve(host: str, port: int, cert: Path | None, key: Path | None) -> None:
    """Run the app."""
    if key and not cert:
        raise click.UsageError("--key needs --cert")
    from gevent import monkey

    monkey.patch_all()
    from server.serving import serve

    serve(host, port, cert, key)


@knock.command("build")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def _build(folder: Path) -> None:
    """Write the offline app as static files for any HTTPS host."""
    from server.site import build_site, write_site

    site = build_site(relay=False)
    write_site(site, folder)
    click.echo(f"Wrote {len(site)} files to {folder}")


@knock.command("replay")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def _replay(file: BinaryIO, as_json: bool) -> None:
    """Referee the records in FILE (- is stdin) and print each hand's result."""
    faults = []
    count = 0
    for count, (line, record) in enumerate(json_values(read_text(file), file.name), 1):
        try:
            result = replay(record)
        except RuleError as error:
            faults.append(f"{file.name}, record {count} (line {line}){_place(error)}: {error}")
            if as_json:
                click.echo(_error_json(error))
        else:
            click.echo(json.dumps(result) if as_json else _in_words(result))
    if not count:
        raise click.ClickException(f"{file.name} holds no record")
    _fail_if_any(faults)


@knock.command("suggest")
@click.option("--bot", default="club", type=click.Choice(list(BOTS)))
def _suggest(bot: str) -> None:
    """Read one position per line on stdin and print one action per line."""
    number = 0
    while data := sys.stdin.buffer.readline(_LONGEST_POSITION + 1):
        number += 1
        if len(data) > _LONGEST_POSITION:
            limit = _LONGEST_POSITION >> 20
            raise click.ClickException(f"stdin, line {number}: over the limit of {limit} MB")
        for _, position in json_values(decode(data), "stdin", number):
            try:
                click.echo(suggest(position, bot, secrets.randbelow))
            except RuleError as error:
                place = f"stdin, line {number}{_place(error)}"
                raise click.ClickException(f"{place}: {error}") from None


def _place(error: RuleError) -> str:
    known = {"hand": error.hand, "action": error.action}
    return "".join(f", {name} {index}" for name, index in known.items() if index is not None)


def _error_json(error: RuleError) -> str:
    fault = {"error": str(error), "code": error.code, "hand": error.hand, "action": error.action}
    return json.dumps(fault)


def _fail_if_any(faults: list[str]) -> None:
    if faults:
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        raise click.ClickException(faults[0] + more)


def _in_words(result: Json) -> str:
    def score(points: list[int]) -> str:
        return "-".join(map(str, points))

    lines = []
    for index, hand in enumerate(result["hands"]):
        words = [hand["end"] or "unfinished"]
        if hand["end"] in ("out", "blocked"):
            words.append("tied" if hand["winner"] is None else f"side {hand['winner']} wins")
        words += filter(None, (hand["bonus"], hand.get("note")))
        lines.append(f"hand {index}: {', '.join(words)}; score {score(hand['score'])}")
    ending = "unfinished" if result["winner"] is None else f"side {result['winner']} wins"
    if result["conceded"] is not None:
        ending = f"side {result['conceded']} concedes, {ending}"
    return "\n".join([*lines, f"match: {ending}; score {score(result['score'])}"])


def main() -> None:
    """Every failure that input can cause ends as one line on stderr."""
    try:
        knock.main(prog_name="knock", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        click.echo("knock: " + " ".join(error.format_message().split()), err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(f"knock: {error.filename or 'error'}: {error.strerror}")
