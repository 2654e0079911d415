"""Trains the bots' networks and writes them into the engine: python -m server.training"""

import time
from pathlib import Path

import click
import numpy as np

from server.training import distil, network, rewards, selfplay
from server.training.allround.compiled import fast_play_on
from server.training.allround.games import MASTERS
from server.training.allround.sources import club_source, master_source
from server.training.critic import new_critic
from server.training.styles import styles_source
from server.training.text import layers_as_source
from server.training.types import Layers

_WEIGHTS = Path(__file__).parents[2] / "engine/bots/weights"
_PUPIL = _WEIGHTS.parent / "grandmaster/kernel/weights.py"
_BATCH = 512
_FAMILIES = {
    "six_love": (rewards.SIX_LOVE, 12_000_000),
    "cafe": (rewards.CAFE, 5_000_000),
    "cut_throat": (rewards.CUT_THROAT, 1_500_000),
}
_NAMES = (*_FAMILIES, "grandmaster", "styles", "club", *MASTERS)


def _train(family: int, hands: int) -> Layers:
    rng = np.random.default_rng(family)
    selfplay.seed(family)
    weights, critic = network.new_weights(rng), new_critic(rng)
    arrays = (*weights, *critic)
    gradients, means, squares = [tuple(map(np.zeros_like, arrays)) for _ in range(3)]
    results, steps, began = np.zeros((4, 2)), hands // _BATCH, time.monotonic()
    for step in range(1, steps + 1):
        left = 1 - step / steps
        boldness = 0.004 + 0.03 * left
        selfplay.play_hands(
            family, _BATCH, weights, gradients[:3], critic, gradients[3:], boldness, results
        )
        for moments in zip(arrays, gradients, means, squares):
            network.adam(*moments, 0.00003 + 0.0015 * left, step)
        if step % max(steps // 20, 1) == 0:
            heavy, habits = results[1:3, 1] / results[1:3, 0]
            seconds = time.monotonic() - began
            click.echo(
                f"{step * _BATCH} hands, {seconds:.0f} s: {heavy:.3f} against "
                f"heavy, {habits:.3f} against habits"
            )
            results[:] = 0
    return weights


def _distil(hands: int) -> str:
    for pupil, agreement in distil.lessons(hands):
        click.echo("chooses as its teachers do: " + ", ".join(f"{a:.1%}" for a in agreement))
        source = distil.as_source(pupil)
    return source


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
@click.option("--hands", type=click.IntRange(_BATCH), help="Instead of the usual number.")
@click.option("--into", type=click.Path(file_okay=False, exists=True, path_type=Path))
def main(names: tuple[str, ...], hands: int | None, into: Path | None) -> None:
    """Train the networks, and write them into the engine or the folder given as --into."""
    for name in names or _NAMES:
        if name == "grandmaster":
            (into / _PUPIL.name if into else _PUPIL).write_text(_distil(hands or 2_000_000))
            continue
        if name == "styles":
            source = styles_source(hands or 120)
        elif name == "club":
            source = club_source(fast_play_on, hands)
        elif name in MASTERS:
            source = master_source(name, fast_play_on, hands)
        else:
            family, usual = _FAMILIES[name]
            numbers, first, second = _train(family, hands or usual)
            source = layers_as_source(NUMBERS=numbers, FIRST=first, SECOND=second)
        ((into or _WEIGHTS) / f"{name}.py").write_text(source)


if __name__ == "__main__":
    main()
