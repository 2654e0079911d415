"""`knock puzzles`."""

import click


@click.command("puzzles")
@click.option("--each", default=18, type=click.IntRange(1, 1000), help="Of each theme and grade.")
@click.option("--positions", default=100_000, type=click.IntRange(1), help="The most to look at.")
@click.option("--seed", default=0)
def puzzles_command(each: int, positions: int, seed: int) -> None:
    """Mine puzzles from the play of bots, and print them as engine/puzzles/mined.py."""
    from server.kernel.compiled import accelerate
    from server.training.puzzle_miner import as_source, mine

    if not accelerate():
        click.echo("This will take days without requirements-training.txt.", err=True)
    puzzles = mine(each, seed, positions)
    click.echo(as_source(puzzles), nl=False)
    click.echo(", ".join(f"{len(lines)} {theme}" for theme, lines in puzzles.items()), err=True)
