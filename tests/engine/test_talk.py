"""Each thing that a bot says is checked against the whole hand, hidden tiles and all."""

import runpy
import sys
from string import Formatter
from types import SimpleNamespace

import pytest

from engine.api import seat_view
from engine.bots.seats import table_of
from engine.cast import CAST
from engine.cast.facts import facts_of
from engine.cast.memories import memories_of
from engine.cast.talk import TOPICS, remark
from engine.games import rules_for
from engine.play.noted import noted_action
from engine.play.tiles import tiles_in
from tests.browser.inside import entry_for
from tests.playing import TABLES, device_head, random_steps
from tests.running import ROOT

PLAYERS = table_of(rules_for("six-love"), {"name": "Ana"}, 0, "ivy", "errol+ramon")


class Truth:
    """A finished hand, from the match after each of its moves."""

    def __init__(self, states, me, you):
        self.me, self.you, self.match = me, you, states[-1]
        self.rules, self.result = self.match.rules, self.match.result
        # Each move, with the hand before it.
        self.moves = [(b.hand.moves[-1], a.hand) for a, b in zip(states, states[1:])]
        self.mine = [self.rules.tiles.halves[tile] for tile in tiles_in(self.match.hand.held[me])]
        self.my_side, self.your_side = self.rules.sides[me], self.rules.sides[you]
        self.together = self.my_side == self.your_side
        self.top = self.rules.tiles.top

    def won(self, seat):
        return self.result["winner"] == self.rules.sides[seat]

    def lost(self, seat):
        return self.result["winner"] is not None and not self.won(seat)

    def holds(self, tile):
        return self.match.hand.held[self.me] & self.rules.tiles.bits[tile] and self.lost(self.me)

    def went_out(self, seat, tile):
        bit = self.rules.tiles.bits[tile]
        return not self.match.hand.held[seat] and self.moves[-1][1].held[seat] == bit

    def fitted_both(self, seat, tile):
        ends = sorted(self.moves[-1][1].ends, reverse=True)
        return self.went_out(seat, tile) and tile == "{}-{}".format(*ends)

    def blocked_by(self, seat):
        return all(self.match.hand.held) and self.result["by"] == seat

    def follows(self, first, second, number):
        """The moves with which the second seat played on a number that the first had left."""
        owners, found = {}, []
        for move, _ in self.moves:
            if move[:2] == (second, number) and owners.get(move[3]) == first:
                found.append(move)
            if move[1] >= 0:
                owners.update(dict.fromkeys("LRUD" if move[3] == "open" else move[3], move[0]))
        return found

    def fed(self, first, second, number):
        is_last = self.moves[-1][0] in self.follows(first, second, number)
        return self.together and is_last and not self.match.hand.held[second]

    def cut(self, number):
        covered = any(move[2] != number for move in self.follows(self.me, self.you, number))
        return covered and self.lost(self.me) and any(number in tile for tile in self.mine)

    def pressed(self, first, second, number):
        knocks = [hand for move, hand in self.moves if move == (second, -1, -1, "pass")]
        again = [hand.moves[-1] for hand in knocks if number in hand.ends][1:]
        return not self.together and any(move[::2] == (first, number) for move in again)

    def killed(self, tile):
        number = int(tile[0])
        others = self.rules.tiles.carrying[number] ^ self.rules.tiles.bits[tile]
        last = [move for move, hand in self.moves if hand.unplayed & others][-1]
        is_gone = not self.match.hand.unplayed & others
        return self.holds(tile) and is_gone and last[:2] == (self.you, number)

    def count(self, seat, is_counted):
        return sum(move[0] == seat and is_counted(move) for move, _ in self.moves)

    def took_match(self, side, loved=None):
        score = self.result["score"]
        is_love = loved is None or (score[side] >= 6 and not score[loved] and self.rules.in_marks)
        return self.match.winner == side and is_love

    def wiped(self, side):
        return self.result["before"][side] and not self.result["score"][side]


CHECKS = {
    "love_ours": lambda h: h.together and h.took_match(h.my_side, 1 - h.my_side),
    "love_yours": lambda h: h.took_match(h.your_side, h.my_side),
    "love_mine": lambda h: h.took_match(h.my_side, h.your_side),
    "match_ours": lambda h: h.together and h.took_match(h.my_side),
    "match_theirs": lambda h: h.together and h.took_match(1 - h.my_side),
    "match_yours": lambda h: not h.together and h.took_match(h.your_side),
    "match_mine": lambda h: not h.together and h.took_match(h.my_side),
    "bruk_taken": lambda h: h.wiped(h.my_side) and h.lost(h.me),
    "bruk_given": lambda h: h.wiped(h.your_side) and h.won(h.me) and not h.together,
    "tie": lambda h: h.result["winner"] is None,
    "your_block": lambda h: h.blocked_by(h.you) and h.won(h.you),
    "your_block_lost": lambda h: h.blocked_by(h.you) and h.lost(h.you),
    "my_block": lambda h: h.blocked_by(h.me) and h.won(h.me),
    "my_block_lost": lambda h: h.blocked_by(h.me) and h.lost(h.me),
    "your_key": lambda h, tile: h.fitted_both(h.you, tile),
    "my_key": lambda h, tile: h.fitted_both(h.me, tile),
    "you_out": lambda h, tile: h.went_out(h.you, tile),
    "i_out": lambda h, tile: h.went_out(h.me, tile),
    "you_fed": lambda h, number: h.fed(h.you, h.me, number),
    "i_fed": lambda h, number: h.fed(h.me, h.you, number),
    "heavy": lambda h, n: h.lost(h.me) and n == h.result["pips"][h.me] > 4 * h.top,
    "one_left": lambda h, tile: h.holds(tile) and len(h.mine) == 1,
    "double_left": lambda h, tile: h.holds(tile) and tile[0] == tile[2],
    "double_killed": lambda h, tile: h.killed(tile) and not h.together,
    "cut": lambda h, number: h.cut(number) and not h.together,
    "cut_partner": lambda h, number: h.cut(number) and h.together,
    "i_knocked": lambda h, n: n == h.count(h.me, lambda move: move[3] == "pass") > 1,
    "never_stuck": lambda h: not h.count(h.you, lambda move: move[3] in ("pass", "draw")),
    "i_pressed": lambda h, number: h.pressed(h.me, h.you, number),
    "you_pressed": lambda h, number: h.pressed(h.you, h.me, number),
    "your_suit": lambda h, number, n: n == h.count(h.you, lambda move: number in move[1:3]) > 3,
    "saying": lambda h: h.won(h.me),
}


def hands_of(head, seed, count):
    """Yields each finished hand, as the match at its deal and after each move."""
    for _, progress, events in random_steps(head, seed, count):
        if events[0]["code"] == "dealt":
            states = [progress.match]
        elif progress.match.hand.moves:
            states.append(progress.match)
            if progress.match.result:
                yield states


@pytest.fixture
def words(monkeypatch):
    monkeypatch.setitem(sys.modules, "client.platform.language", SimpleNamespace(N_=str))
    found = [runpy.run_path(ROOT / f"client/cast/{name}.py") for name in ("lines", "portrayal")]
    return SimpleNamespace(**{**found[0], **found[1]})


def test_all_that_is_said_of_a_hand_is_true_and_has_its_words(words):
    nearly_over = {"rules": "six-love", "start": {"score": [5, 0]}}
    yard = {"rules": "six-love", "options": {"bruk": "restart", "one_all": True}}
    details = {topic: {"when"} for topic in TOPICS if topic.startswith(("old_", "last_"))}
    for head in [*TABLES, nearly_over, yard]:
        for states in (hand for seed in range(6) for hand in hands_of(head, seed, 5)):
            seats = range(states[0].rules.seat_count)
            for me, you in ((me, you) for me in seats for you in seats if me != you):
                facts, truth = (
                    facts_of(seat_view(states[-1], None), me, you),
                    Truth(states, me, you),
                )
                for topic, given in facts.items():
                    assert CHECKS[topic](truth, **given), (
                        head,
                        topic,
                        given,
                        states[-1].hand.moves,
                    )
                    details[topic] = set(given)
    assert set(details) == set(TOPICS) == {*words.SHARED, "saying"}
    own = [(topic, [line]) for lines in words.BY_SPEECH.values() for topic, line in lines.items()]
    for topic, lines in [*words.SHARED.items(), *own]:
        named = {part[1] for line in lines for part in Formatter().parse(line) if part[1]}
        assert named <= {"dear", *details[topic]}, topic
    assert set(words.SAYINGS) == set(CAST)
    assert {t for each in CAST.values() for t in (each.habit, each.weakness)} == {"", *words.HABITS}


def test_no_line_comes_twice_and_a_long_match_does_not_run_out(words):
    def lines_for(topic, _):
        return words.SHARED.get(topic, [])

    said = []
    for states in hands_of({"rules": "six-love", "options": {"target": 99}}, 1, 25):
        assert remark(seat_view(states[-2], 0), PLAYERS, [], said, lines_for) is None
        seat, line, _ = remark(seat_view(states[-1], 0), PLAYERS, [], said, lines_for)
        assert seat != 0 and line not in said
        said.append(line)
    assert len(said) == 25


def test_the_same_hand_in_the_next_match_brings_other_words():
    view, heard = seat_view(next(hands_of({"rules": "six-love"}, 1, 1))[-1], 0), []
    for _ in range(5):
        heard.append(remark(view, PLAYERS, [], [], lambda *_: ["a", "b", "c"], heard)[1])
    assert heard == list("abcab")


def test_rivals_too_speak_of_a_match_s_end_and_no_line_comes_again_for_some_matches(words):
    def lines_for(topic, _):
        return words.SHARED.get(topic, [])

    heard, speakers = [], set()
    for seed in range(8):
        last = next(hands_of({"rules": "six-love", "options": {"target": 1}}, seed, 1))[-1]
        seat, line, _ = remark(seat_view(last, 0), PLAYERS, [], [], lines_for, heard)
        heard.append(line)
        if line in [*words.SHARED["match_yours"], *words.SHARED["match_mine"]] and seed < 3:
            speakers.add(seat)
    assert speakers and len(set(heard)) == 8


def earlier(days, winners, ending=(), **more):
    head = device_head("m", "six-love", options={"bruk": "off"}, players=PLAYERS, **more)
    log = [noted_action({"winner": winner}) for winner in winners]
    return head, entry_for(head, [*log, *ending])["summary"], days


def test_they_remember_the_last_match_and_the_last_six_love_that_they_were_in():
    love, loss = earlier(8, [0] * 6), earlier(2, [0, *[1] * 6])
    unreal = [earlier(0, [1] * 6, practice=True), earlier(1, [1])]
    assert memories_of("errol", [*unreal, loss, love, earlier(30, [1] * 6)]) == {
        "last_mine": {"days": 2},
        "old_love_yours": {"days": 8},
    }
    assert memories_of("ivy", [loss, love]) == {"old_love_ours": {"days": 8}}
    assert memories_of("ramon", [earlier(1, [1] * 6)]).keys() == {"last_mine", "old_love_mine"}
    assert memories_of("ramon", [earlier(1, [0], ["0 concede"]), loss]) == {}
    assert memories_of("junior", [loss, love]) == {}
    comeback = earlier(1, [1, 1], start={"score": [0, 4]})
    assert memories_of("ramon", [comeback]).keys() == {"last_mine"}
