"""The `knock` command."""

import json
import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import click

from engine.api import RuleError, replay, suggest
from engine.bots import BOTS, bot_named
from engine.rules import GAMES
from engine.types import Json, T
from server.json_files import decode, json_values, read_text
from server.settings import Settings

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LONGEST_POSITION = 4 * 2**20


def _setting(flag: str, **details: Any) -> Callable[[T], T]:
    """An option that can also be given as a KNOCK_ variable."""
    variable = "KNOCK_" + flag[2:].split("/")[0].upper().replace("-", "_")
    option: Any = click.option(flag, envvar=variable, show_envvar=True, **details)
    return option


_database_setting = _setting(
    "--db", default="knock.db", type=click.Path(dir_okay=False, path_type=Path), help="SQLite file."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
def knock() -> None:
    """Caribbean partner dominoes."""


@knock.command("serve")
@_setting("--host", default="0.0.0.0", help="Address to listen on.")
@_setting("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free one.")
@_database_setting
@_setting("--cert", type=_EXISTING_FILE, help="PEM certificate, to serve HTTPS.")
@_setting("--key", type=_EXISTING_FILE, help="The certificate's private key.")
@_setting("--proxies", default=0, type=click.IntRange(0, 9), help="Trusted proxies in front.")
@_setting("--redis", help="Redis URL, shared by several processes that serve one site.")
@_setting("--pace", default=0.9, type=click.FloatRange(0, 60), help="Seconds before a bot plays.")
@_setting("--away", default=90.0, type=click.FloatRange(0), help="Seconds before a bot covers.")
@_setting("--keep-days", default=30.0, type=click.FloatRange(0), help="Life of an idle table.")
@_setting("--limits/--no-limits", default=True, help="Rate limits; off only for load tests.")
def _serve(**settings: Any) -> None:
    """Run the app."""
    if settings["key"] and not settings["cert"]:
        raise click.UsageError("--key needs --cert")
    from gevent import monkey

    monkey.patch_all()
    from server.serving import serve

    serve(Settings(**settings))


@knock.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_database_setting
def _backup(file: Path, db: Path) -> None:
    """Copy the database to FILE, safely, even while the server is running."""
    from server.store.backup import back_up

    back_up(db, file)
    click.echo(f"Copied {db} to {file}")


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


def _team(_context: click.Context, _parameter: click.Parameter, text: str) -> list[str]:
    names = text.split("+", 1)
    try:
        for name in names:
            bot_named(name)
    except RuleError as error:
        raise click.BadParameter(str(error)) from None
    return [names[0], names[-1]]


@knock.command("duel")
@click.argument("first", metavar="BOT", callback=_team)
@click.argument("second", metavar="BOT", callback=_team)
@click.option("--rules", default="six-love", type=click.Choice(list(GAMES)))
@click.option("--hands", type=click.IntRange(1, 10**7), help="Single hands.  [default: 1000]")
@click.option("--matches", type=click.IntRange(1, 10**6), help="Whole matches, instead.")
@click.option("--seed", default=0)
@click.option("--json", "as_json", is_flag=True)
def _duel(
    first: list[str],
    second: list[str],
    rules: str,
    hands: int | None,
    matches: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Print the first bot's win rate. A+B is a team of two different bots."""
    from server.duel import duel

    if hands and matches:
        raise click.UsageError("give --hands or --matches, not both")
    result = duel(first, second, rules, matches or hands or 1000, bool(matches), seed)
    words = "won {wins} of {decided} decided: {win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    click.echo(json.dumps(result) if as_json else words.format(**result))


@knock.command("standings")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True)
def _standings(file: BinaryIO, as_json: bool) -> None:
    """Print the table of the event in FILE (- is stdin) and the next round's pairings."""
    from server.standings import in_words, report

    events = [event for _, event in json_values(read_text(file), file.name)]
    if len(events) != 1:
        raise click.ClickException(f"{file.name} must hold one event, not {len(events)}")
    try:
        found = report(events[0])
    except RuleError as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    click.echo(json.dumps(found) if as_json else in_words(events[0]["teams"], found))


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
