"""The pad as a log of edits: scoring, correcting, merging and migrating."""

import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api import RuleError, replay
from engine.edits.log import Log
from engine.games import rules_for, rules_of
from engine.pad import changes
from engine.pad.from_record import edits_of, merge_record
from engine.pad.sheet import Sheet
from engine.records.record import write_record
from engine.records.referee import check_labels
from tests.playing import TABLES, table_name

_ids = (f"id{number}" for number in itertools.count())


class Phone:
    def __init__(self, game="cafe", log=None, **options):
        self.log, self._sheet = log or Log(), None
        if log is None:
            self.write(changes.new_pad(rules_for(game, options), "2026-03-07T18:00:00Z"))

    @property
    def sheet(self):
        """Built on the last one, as on a phone. It must be what a fresh start would give."""
        self._sheet = Sheet("p", self.log, self._sheet)
        assert self._sheet.as_match() == Sheet("p", self.log).as_match()
        return self._sheet

    @property
    def score(self):
        return self.sheet.summary["score"]

    def write(self, values):
        self.log.write(values, "me", lambda: next(_ids))

    def entry(self, side, points=0, bonus=None):
        rules = self.sheet.rules
        own = [points * (each == side) for each in range(rules.side_count)]
        return changes.hand(rules, side, own, bonus)

    def add(self, side, points=0, bonus=None, above=None):
        self.write(changes.add(self.sheet, next(_ids), self.entry(side, points, bonus), above))

    def correct(self, index, side, points=0):
        self.write(changes.correct(self.sheet.rows[index], self.entry(side, points)))

    def copy(self):
        return Phone(log=Log(json.loads(json.dumps(self.log.edits()))))

    def meet(self, other):
        self.log.add(other.log.edits())
        other.log.add(self.log.edits()[::-1])
        assert self.sheet.as_match() == other.sheet.as_match()

    def gains(self):
        return [row.gains for row in self.sheet.rows]


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_every_game_is_scored_to_its_end_and_makes_a_record_that_replays(head):
    rules = rules_of(head)
    phone = Phone(rules.id, **rules.options)
    while not phone.sheet.is_over:
        if rules.low_wins:
            entry = changes.hand(rules, None, [0, 20, 35, 9])
            phone.write(changes.add(phone.sheet, next(_ids), entry))
        else:
            phone.add(0, 0 if rules.in_marks else 35)
    replayed = replay(write_record(*phone.sheet.as_match()))
    assert (replayed["winner"], replayed["score"]) == (0, phone.score)
    assert max(phone.score) - rules.target < 35
    with pytest.raises(RuleError, match="over"):
        phone.add(1)


def test_bonuses_passes_and_penalties_add_up():
    phone = Phone()
    assert changes.quick_extras(phone.sheet) == [("pass", 10), ("penalty", 25)]
    for side, code, points in [(1, "pass", 10), (1, "penalty", -4)]:
        entry = changes.in_mid_hand([{"side": side, "code": code, "points": points}])
        phone.write(changes.add(phone.sheet, next(_ids), entry))
    phone.add(0, 35, "capicu")
    assert phone.gains() == [[0, 10], [0, -4], [85, 0]]
    assert [row.number for row in phone.sheet.rows] == [1, 1, 1]
    assert changes.quick_extras(phone.sheet)[-1] == ("penalty", -4)


def test_a_missed_hand_goes_in_its_place_and_changes_the_bruks():
    phone = Phone("six-love")
    for side in (0, 0, 0):
        phone.add(side)
    phone.add(1, above=phone.sheet.rows[2])
    phone.add(0, bonus="key")
    assert [row.result["score"] for row in phone.sheet.rows] == [
        *([1, 0], [2, 0], [0, 1], [1, 0], [3, 0])
    ]
    assert not phone.sheet.has_clash()


def test_a_correction_that_ends_the_match_early_keeps_the_later_hands():
    phone = Phone()
    for side, points in [(0, 30), (1, 40), (0, 50)]:
        phone.add(side, points)
    phone.correct(0, 0, 300)
    reloaded = phone.copy()
    assert (reloaded.score, reloaded.sheet.winner) == ([300, 0], 0)
    assert [row.counts for row in reloaded.sheet.rows] == [True, False, False]
    reloaded.correct(0, 0, 30)
    assert reloaded.score == [80, 40]
    phone.write(changes.retarget(phone.sheet, 500))
    assert (phone.score, phone.sheet.winner) == ([350, 40], None)
    with pytest.raises(RuleError, match="target"):
        changes.retarget(phone.sheet, 0)


def test_undoing_a_line_crosses_it_out_and_it_can_be_put_back():
    phone = Phone()
    adding = changes.add(phone.sheet, "a", phone.entry(0, 35))
    undo = changes.undoing(phone.sheet, adding)
    phone.write(adding)
    phone.write(undo)
    assert phone.score == [0, 0] and phone.sheet.as_match()[1] == []
    phone.write(changes.strike(phone.sheet.lines[0], False))
    assert phone.score == [35, 0]


def apart():
    one = Phone()
    one.add(0, 5)
    other = one.copy()
    one.add(0, 10), one.add(0, 20), other.add(1, 30), other.add(1, 40)
    one.meet(other)
    return one, other


def test_hands_written_apart_are_all_kept_and_shown_as_a_clash():
    one, other = apart()
    assert one.gains() == [[5, 0], [10, 0], [20, 0], [0, 30], [0, 40]]
    one.add(0, 1)
    (runs,) = one.sheet.forks
    assert [len(run) for run in runs] == [2, 2]
    for kept, score in [(None, [36, 70]), (0, [36, 0]), (1, [6, 70])]:
        settler = one.copy()
        settler.write(changes.settle_fork(runs, kept))
        assert (settler.score, settler.sheet.has_clash()) == (score, False)


@pytest.mark.parametrize("other_way", [1, None])
def test_a_clash_settled_both_ways_at_once_loses_nothing_and_is_asked_again_once(other_way):
    one, other = apart()
    one.write(changes.settle_fork(one.sheet.forks[0], 0))
    other.write(changes.settle_fork(other.sheet.forks[0], other_way))
    one.meet(other)
    assert one.score == [35, 70] and one.sheet.has_clash()
    one.write(changes.settle_fork(one.sheet.forks[0], 0))
    assert (one.score, one.sheet.has_clash()) == ([35, 0], False)


def test_the_same_hand_written_on_two_phones_is_not_a_final_result():
    one = Phone()
    one.add(0, 200)
    other = one.copy()
    one.add(0, 30), other.add(0, 30)
    one.meet(other)
    assert one.sheet.report() == {"score": [260, 0], "is_final": False}
    one.write(changes.settle_fork(one.sheet.forks[0], 0))
    assert one.score == [230, 0]


def test_two_corrections_of_one_line_clash_and_crossing_out_hides_neither():
    one = Phone()
    one.add(0, 35)
    other, third = one.copy(), one.copy()
    one.correct(0, 0, 53)
    other.correct(0, 1, 35)
    third.write(changes.strike(third.sheet.lines[0]))
    third.meet(one.copy())
    assert third.score == [53, 0] and third.sheet.has_clash()
    one.meet(other)
    (line,) = one.sheet.disputed
    one.write(changes.keep_both(one.sheet, line, "second"))
    assert (one.score, one.sheet.has_clash()) == ([53, 35], False)
    other.write(changes.settle_line(line, 0))
    assert (other.score, other.sheet.has_clash()) == ([53, 0], False)


def at_an_event(game):
    phone = Phone(game)
    phone.write({"event": {"code": "CDFHJK"}})
    return phone


def test_a_scan_alone_is_no_match():
    assert at_an_event("cafe").sheet.as_match() is None


def test_six_love_on_the_clock_shows_and_sends_hands_won():
    phone = at_an_event("six-love")
    for side in (0, 0, 0, 1):
        phone.add(side)
    phone.write({"ended": {"by": "clock"}})
    sheet = phone.sheet
    assert (sheet.summary["score"], sheet.totals(), sheet.winner) == ([0, 1], [3, 1], 0)
    assert sheet.report() == {"score": [3, 1], "is_final": True, "winner": 0}
    assert replay(write_record(*sheet.as_match()))["winner"] == 0


def test_the_desks_result_decides_the_match_but_not_what_the_table_reports():
    phone = at_an_event("cafe")
    phone.add(0, 35)
    phone.write({"desk": {"score": [35, 60], "winner": 1, "forfeit": True}})
    assert phone.sheet.is_over and replay(write_record(*phone.sheet.as_match()))["winner"] == 1
    assert phone.sheet.report() == {"score": [35, 0], "is_final": False}
    phone.write({"desk": None, "ended": {"by": "concession", "side": 0}})
    assert phone.sheet.report() == {"score": [35, 0], "is_final": True, "conceded": 0}


OLD = {
    "format": 1,
    "id": "p",
    "started": "2026-03-07T18:00:00Z",
    "venue": "pad",
    "rules": "cafe",
    "options": rules_for("cafe").options,
    "players": [{"name": name} for name in ("Ana", "Bo", "", "Di")],
    "passes": [],
    "revision": 3,
    "note": "kept",
}
FIRST, SECOND = "scored out 0 0 4,31 - 1:0", "scored out 1 0 20,2 - -"


def from_a_record(actions, phone=None, **more):
    phone = phone or Phone(log=Log())
    pad_id, edits = merge_record(phone.log, {**OLD, **more}, actions)
    assert pad_id == "p"
    phone.log.add(edits)
    return phone


def test_a_stored_pad_migrates_whole_and_the_same_way_on_every_device():
    one = from_a_record([FIRST, SECOND], passes=[[0, 3]])
    head, actions = one.sheet.as_match()
    assert actions == [FIRST, SECOND, "noted open - - 1:pass:10"] and one.score == [45, 32]
    assert head == {key: OLD[key] for key in OLD if key not in ("revision", "passes")}
    one.meet(from_a_record([FIRST]))
    assert one.score == [45, 32] and not one.sheet.has_clash()


def test_two_records_of_one_pad_merge_and_a_hand_that_differs_becomes_a_clash():
    phone = from_a_record([FIRST])
    for actions in ([FIRST, SECOND], [FIRST], []):
        from_a_record(actions, phone)
    assert phone.sheet.as_match()[1] == [FIRST, SECOND] and not phone.sheet.has_clash()
    from_a_record(["scored out 0 0 4,33 - 1:0", SECOND], phone)
    versions = phone.sheet.disputed[0].versions
    assert sorted(each["entry"]["outcome"]["pips"] for each in versions) == [[4, 31], [4, 33]]


def test_a_mirror_imported_without_its_edits_is_the_same_match():
    phone = Phone()
    phone.add(0, 35, "capicu")
    phone.write({"ended": {"by": "concession", "side": 0}, "side/0": "Los Tigres"})
    match = phone.sheet.as_match()
    assert Sheet("p", Log(edits_of(*match))).as_match() == match


STEPS = st.tuples(st.integers(0, 2), st.sampled_from("aaacsmm"), st.integers(0, 20))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(STEPS, max_size=25))
def test_three_phones_agree_and_every_hand_written_is_on_the_sheet_once(steps):
    phones = [Phone(target=10_000)]
    phones += [phones[0].copy(), phones[0].copy()]
    written = 0
    for who, what, number in steps:
        phone, rows = phones[who], phones[who].sheet.rows
        if what == "a":
            written += 1
            phone.add(number % 2, 1, above=rows[number] if number < len(rows) else None)
        elif what == "m":
            phone.meet(phones[number % 3])
        elif what == "c" and rows:
            phone.correct(number % len(rows), number % 2, 1)
        elif phone.sheet.forks:
            phone.write(changes.settle_fork(phone.sheet.forks[0], None))
    for other in (1, 2, 1):
        phones[0].meet(phones[other])
    assert sum(phones[1].score) == len(phones[2].sheet.rows) == written


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.sampled_from(["clock", "concession", "a"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from("entry after before noted outcome passes by side winner score".split()),
            inner,
        )
    ),
    max_leaves=8,
)
LINES = st.fixed_dictionaries({"entry": JUNK, "after": st.lists(st.sampled_from("ab"))})
KEYS = st.sampled_from(
    "line/a line/b target ended desk player/0 side/1 scorer started event".split()
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(TABLES), st.lists(st.tuples(KEYS, JUNK | LINES), max_size=5))
def test_no_edit_stops_a_sheet_from_opening(head, junk):
    phone = Phone(head["rules"], **head.get("options", {}))
    phone.add(0)
    for key, value in junk:
        phone.write({key: value})
    match = phone.sheet.as_match()
    check_labels(match[0])
    assert replay(write_record(*match))["winner"] == phone.sheet.winner


@pytest.mark.parametrize(
    "winner, forfeit, is_overruled", [(1, True, False), (0, False, True), (0, True, True)]
)
def test_a_concession_stands_unless_the_desk_saves_something_else(winner, forfeit, is_overruled):
    phone = at_an_event("cafe")
    phone.add(0, 35)
    phone.write({"ended": {"by": "concession", "side": 0}})
    phone.write({"desk": {"score": [35, 90], "winner": winner, "forfeit": forfeit}})
    assert phone.sheet.is_overruled() == is_overruled
