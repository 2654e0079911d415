"""Learning a game by actor-critic play, with a critic that sees every hand and is thrown away."""

from collections.abc import Callable

import numpy as np

from engine.api import new_match, seat_view
from engine.bots.allround import board as b
from engine.bots.allround import odds
from engine.bots.allround.ahead import AHEAD_SIZE
from engine.bots.allround.setting import new_board
from engine.bots.counter import weights_for
from engine.bots.grandmaster.kernel_input import house_rules
from engine.bots.network import ALPHABET
from engine.play.rules import Rules
from server.training.allround import tables as t
from server.training.allround.games import Course
from server.training.allround.learner import Learner
from server.training.types import Floats, Lessons, Scratch, Tables, Wholes

PlayOn = Callable[[Tables, Lessons, Scratch, int, int], int]

_RATE, _BOLDNESS = 0.006, 0.006
_TRACE = 0.55
"""How much of a later result, against the critic's estimate, is credited to a play."""
_MOST_CHOICES, _MOST_ROWS = 40, 400
"""The room for one hand's choices, and for all their plays."""
_SWING = 40
"""About how many points a hand moves one side against another."""


def setting_for(rules: Rules) -> tuple[list[int], list[int]]:
    """A table with no deal on it yet, and the kernel's form of its house rules."""
    table = new_board(rules) + [0] * (t.TABLE_SIZE - b.BOARD_SIZE)
    table[t.WINNER], table[t.HAND_SIZE] = t.PLAYING, rules.hand_size
    tiles = [int(name[0] + name[2]) for name in rules.tiles.names]
    table[t.TILES : t.TILES + len(tiles)] = tiles
    view = seat_view(new_match(rules.id, rules.options), 0)
    return table, house_rules(view) if rules.has_partners else [0] * 14


class Practice:
    """One learner's training: club's against itself, or a master's against a mix of players."""

    def __init__(self, course: Course, batch: int, play_on: PlayOn, seed: int = 0) -> None:
        houses, sizes, _, self._match_worth, self._with_club = course
        self._rules, self.batch, self._play_on = houses[0], batch, play_on
        self._is_master = len(sizes) > 1
        rng = self._rng = np.random.default_rng(seed)
        self._settings = [np.array(part, np.int64) for part in zip(*map(setting_for, houses))]
        self._clubs = np.array([weights_for(rules) for rules in houses], np.int64)
        unit = odds.SURE if self._is_master else 1
        self.player = Learner(sizes, unit, _MOST_ROWS * batch, rng)
        self._critic = Learner([t.SECRETS, 64, 32], odds.SURE, _MOST_CHOICES * batch, rng)
        self._choices = np.zeros((_MOST_CHOICES * batch, 5), np.int64)
        self._scores = np.zeros(len(self.player.inputs), np.float32)
        self._tells = np.full(odds.TELL_KINDS, float(odds.NO_TELL))
        self._tally = np.zeros(2 * odds.TELL_KINDS, np.int64)

    @property
    def tells(self) -> Wholes:
        return np.rint(self._tells).astype(np.int64)

    def deal(self) -> Tables:
        rng, rules, batch, seats = self._rng, self._rules, self.batch, self._rules.seat_count
        house = rng.integers(len(self._clubs), size=batch)
        boards, houses = [part[house] for part in self._settings]
        tiles = boards[:, t.TILES : t.TILES + len(rules.tiles.names)]
        tiles[:] = rng.permuted(tiles, axis=1)
        boards[:, t.TURN] = rng.integers(seats, size=batch)
        boards[:, t.LUCK] = rng.integers(1, 1 << 30, batch)
        if self._is_master:
            luck = (rng.random((batch, 1)) - self._with_club) / (1 - self._with_club)
            alternate = (np.arange(4) + rng.integers(2, size=(batch, 1))) % 2 * t.CLUB
            anyone = rng.choice([t.LEARNER, t.LEARNER, t.CLUB, t.EASY], (batch, 4))
            styles = np.where(luck < 0, alternate, np.where(luck < 4 / 7, anyone, t.LEARNER))
            boards[:, t.STYLES : t.STYLES + 4] = styles
        if not rules.in_marks:
            middle = np.maximum(rng.uniform(-0.3, 0.8, (batch, 1)), 0)
            shares = middle + rng.normal(0, 0.4, (batch, rules.side_count)) * middle**0.5
            points = np.clip(shares, 0, 0.99)[:, rules.sides] * boards[:, [b.GOAL]]
            boards[:, b.POINTS : b.POINTS + seats] = points
        likely = np.full((batch, odds.LIKELY_SIZE), odds.EVEN, np.int64)
        plays = np.zeros((batch, b.MOST_PLAYS), np.int64)
        return boards, likely, houses, self._clubs[house], plays, self.tells, self._tally

    def _match_chances(self, boards: Wholes) -> Floats:
        """Roughly each side's chance of winning the match, where points are counted."""
        points = boards[:, b.POINTS : b.POINTS + self._rules.side_count]
        short = boards[:, [b.GOAL]] - points.max(axis=1, keepdims=True)
        spread = np.where(short > 0, _SWING * (0.5 + np.abs(short) / 30) ** 0.5, 2)
        leads = (-1.7 if self._rules.low_wins else 1.7) * points / spread
        chances = np.exp(leads - leads.max(axis=1, keepdims=True))
        return chances / chances.sum(axis=1, keepdims=True)

    def step(self, left: float) -> tuple[int, int]:
        """Learns from a batch of hands, with that share of the training left.

        Returns how many were decided against club players in alternate seats, and how many won.
        """
        tables, sides = self.deal(), np.array(self._rules.sides)
        boards, chances = tables[0], self._match_chances(tables[0])
        stops, logits = self.play(tables)
        winners = boards[:, t.WINNER]
        won = np.arange(self._rules.side_count) == sides[winners][:, None]
        worths = np.where(winners[:, None] < 0, 0, won - 1 / self._rules.side_count)
        worths += self._match_worth * (self._match_chances(boards) - chances)

        choices, values = self._choices[: stops[-1]], self._critic.forward(0, stops[-1])
        advantages = np.zeros_like(values)
        for start, stop in zip(stops[-2::-1], stops[::-1]):
            whose = choices[start:stop, t.TABLE], sides[choices[start:stop, t.SEAT]]
            advantages[start:stop] = worths[whose] - values[start:stop]
            worths[whose] = values[start:stop] + _TRACE * advantages[start:stop]
        rate = _RATE * (0.01 + left)
        self._critic.learn(advantages, _RATE * (0.1 + 0.7 * left))
        pull = _pull(choices, logits, advantages, _BOLDNESS * (0.1 + left))
        self.player.learn(pull, rate if self._is_master else 10 * rate)
        self._correct_tells(left)

        styles = boards[:, t.STYLES : t.STYLES + len(sides)]
        counted = (styles[:, 1:] + styles[:, :-1] == t.CLUB).all(axis=1) & (winners >= 0)
        return counted.sum(), (styles[counted, winners[counted]] == t.LEARNER).sum()

    def play(self, tables: Tables, daring: float = 1) -> tuple[list[int], Floats]:
        """Plays the hands out. With no `daring`, the learner always makes its favourite play.

        Returns where each round of choices stops, and the plays' logits.
        """
        lessons = self._choices, self.player.inputs, self._scores, self._critic.inputs
        scratch = np.zeros(odds.ODDS_SIZE, np.int64), np.zeros(AHEAD_SIZE, np.int64)
        stops, row = [0, 0], 0
        logits: list[Floats] = []
        while True:
            stop = self._play_on(tables, lessons, scratch, *stops[-2:])
            if stop == stops[-1]:
                return stops[1:], np.concatenate(logits)
            stops.append(stop)
            last = self._choices[stop - 1, t.FIRST_ROW] + self._choices[stop - 1, t.ROW_COUNT]
            logits.append(self.player.forward(row, last))
            self._scores[row:last] = logits[-1] + daring * self._rng.gumbel(size=last - row)
            row = last

    def _correct_tells(self, left: float) -> None:
        held, expected = self._tally.reshape(-1, 2).T / odds.SURE
        self._tells *= np.exp((0.002 + 0.05 * left) * (held - expected) / (3 + expected))
        np.clip(self._tells, 1, len(ALPHABET) - 1, out=self._tells)
        self._tally[:] = 0


def _pull(choices: Wholes, logits: Floats, advantages: Floats, boldness: float) -> Floats:
    """The policy gradient for each play's logit. `boldness` rewards keeping choices open."""
    firsts, counts = choices[:, t.FIRST_ROW], choices[:, t.ROW_COUNT]
    logs = np.maximum(logits - np.maximum.reduceat(logits, firsts).repeat(counts), -30)
    logs -= np.log(np.add.reduceat(np.exp(logs), firsts)).repeat(counts)
    chances = np.exp(logs)
    entropy = -np.add.reduceat(chances * logs, firsts).repeat(counts)
    pull = -chances * (advantages.repeat(counts) + boldness * (logs + entropy))
    pull[choices[:, t.CHOSEN_ROW]] += advantages
    return pull
