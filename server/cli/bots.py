"""`knock suggest` and `knock duel`."""

import json
import secrets
import sys

import click

from engine.api import RuleError, suggest
from engine.bots import BOTS, bot_named
from engine.games import GAMES
from server.cli.group import knock
from server.cli.json_files import decode, json_values
from server.cli.replay import place_of

_LONGEST_POSITION = 4 * 2**20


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
                place = f"stdin, line {number}{place_of(error)}"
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
    from server.cli.duel import duel

    if hands and matches:
        raise click.UsageError("give --hands or --matches, not both")
    result = duel(first, second, rules, matches or hands or 1000, bool(matches), seed)
    words = "won {wins} of {decided} decided: {win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    click.echo(json.dumps(result) if as_json else words.format(**result))
