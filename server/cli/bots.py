"""`knock suggest`, `knock duel` and `knock cast`."""

import json
import secrets
import sys

import click

from engine.api import RuleError, suggest
from engine.bots import bot_named
from engine.bots.names import ALL_LEVELS, levels_for
from engine.bots.seats import plays
from engine.cast import CAST
from engine.cast.ratings import RATINGS
from engine.errors import quoted
from engine.games import GAMES, rules_for
from server.cli.duel import duel, prepare_for
from server.cli.json_files import decode, json_values
from server.cli.replay import place_of

_LONGEST_POSITION = 4 * 2**20


def _bot(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    try:
        bot_named(name)
    except RuleError as error:
        raise click.BadParameter(str(error)) from None
    return name


@click.command("suggest")
@click.option("--bot", default="club", callback=_bot, help="A bot, or an id from `knock cast`.")
def suggest_command(bot: str) -> None:
    """Read one position per line on stdin and print one action per line."""
    prepare_for([bot])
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
                place = f"stdin, line {number}{place_of(error)}"
                raise click.ClickException(f"{place}: {error}") from None


def _team(context: click.Context, parameter: click.Parameter, text: str) -> list[str]:
    names = [_bot(context, parameter, name) for name in text.split("+", 1)]
    return [names[0], names[-1]]


def _options(
    _context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]
) -> dict[str, object]:
    options: dict[str, object] = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"write it as NAME=VALUE, not {quoted(text)}")
        try:
            options[name] = json.loads(value[:40])
        except ValueError:
            options[name] = value
    return options


@click.command("duel")
@click.argument("first", metavar="BOT", callback=_team)
@click.argument("second", metavar="BOT", callback=_team)
@click.option("--rules", default="six-love", type=click.Choice(list(GAMES)))
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_options,
    help="A house rule, such as players=3. May be repeated.",
)
@click.option("--hands", type=click.IntRange(1, 10**7), help="Single hands.  [default: 1000]")
@click.option("--matches", type=click.IntRange(1, 10**6), help="Whole matches, instead.")
@click.option("--seed", default=0)
@click.option("--jobs", type=click.IntRange(1, 61), help="Processes.  [default: one a core]")
@click.option("--json", "as_json", is_flag=True)
def duel_command(
    first: list[str],
    second: list[str],
    rules: str,
    options: dict[str, object],
    hands: int | None,
    matches: int | None,
    seed: int,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Print the first bot's win rate. A+B is a team of two bots, or of ids from `knock cast`."""
    if hands and matches:
        raise click.UsageError("give --hands or --matches, not both")
    try:
        game = rules_for(rules, options)
    except RuleError as error:
        raise click.UsageError(str(error)) from None
    offered = levels_for(game, on_device=True)
    for name in first + second:
        if name in ALL_LEVELS and name not in offered:
            raise click.UsageError(f"{name} does not play this game: choose {' or '.join(offered)}")
        if name in CAST and not plays(CAST[name], game):
            raise click.UsageError(f"{name} does not play this game: see `knock cast --json`")
    result = duel((first, second), game, matches or hands or 1000, bool(matches), seed, jobs)
    words = "won {wins} of {decided} decided: {win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    click.echo(json.dumps(result) if as_json else words.format(**result))


@click.command("cast")
@click.option("--json", "as_json", is_flag=True)
def cast_command(as_json: bool) -> None:
    """List the characters, weakest first, with ratings that come from duels."""
    cast = [
        {
            "id": each.id,
            "name": each.name,
            "rating": RATINGS[each.id],
            "island": each.island,
            "level": each.level,
            "habit": each.habit,
            "weakness": each.weakness or None,
            "games": [game for game in GAMES if plays(each, rules_for(game))],
        }
        for each in sorted(CAST.values(), key=lambda each: RATINGS[each.id])
    ]
    row = "{id:12}{name:14}{rating:<6}{island:4}{level:13}{habit}"
    lines = [row.format(**each) for each in cast]
    click.echo(json.dumps({"cast": cast}) if as_json else "\n".join(lines))
