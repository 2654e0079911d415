"""Training to the end, and the modules of weights that come of it."""

import click
import numpy as np

from engine.bots.network import ALPHABET
from server.training.allround.games import CLUBS, MASTERS, Course
from server.training.allround.practice import PlayOn, Practice
from server.training.text import layers_as_source

_BATCH = 256


def _train(name: str, course: Course, play_on: PlayOn, hands: int | None) -> Practice:
    hands = hands or course.hands
    practice = Practice(course, min(hands, _BATCH), play_on)
    steps, decided, won = hands // practice.batch, 0, 0
    for step in range(1, steps + 1):
        more, wins = practice.step(1 - step / steps)
        decided, won = decided + more, won + wins
        if decided and step % max(steps // 10, 1) == 0:
            click.echo(f"{name}: {step * practice.batch} hands, {won / decided:.3f} against club")
            decided = won = 0
    return practice


def as_source(practice: Practice) -> str:
    first, second, head = practice.player.weights
    tells = "".join(ALPHABET[tell] for tell in practice.tells)
    lines = "".join(tells[at : at + 80] + "\n" for at in range(0, len(tells), 80))
    source = layers_as_source(FIRST=first, SECOND=np.vstack([second, head.T]))
    return f'{source}\nTELLS = """\n{lines}"""\n'


def master_source(name: str, play_on: PlayOn, hands: int | None) -> str:
    return as_source(_train(name, MASTERS[name], play_on, hands))


def club_source(play_on: PlayOn, hands: int | None) -> str:
    about = "What each fact is worth to club. `python -m server.training club` fits these afresh."
    source = f'"""{about}"""\n\n'
    for name, course in CLUBS.items():
        practice = _train(name, course, play_on, hands)
        [weights] = practice.player.weights
        source += f"{name} = {tuple(np.rint(100 * weights[:, 0]).astype(int).tolist())}\n"
    return source
