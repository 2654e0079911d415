import random
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.edits.edit import check_edit, fixed_edit, stable_id
from engine.edits.log import Log
from engine.errors import RuleError
from engine.sync.token_sets import end_all, fresh, unite

_ids = count()


def write(log, **changes):
    return log.write(changes, "me", lambda: f"e{next(_ids)}")


def reading(log):
    return log.items(), log.clashes(), log.edits(), [log.standing(key) for key in "abc"]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc="), st.none() | st.integers(0, 2)))
)
def test_copies_read_the_same_whatever_the_order_in_which_edits_arrive(steps):
    copies = [Log(), Log(), Log()]
    for who, key, value in steps:
        if key == "=":
            copies[who].add(copies[value or 0].edits())
        else:
            write(copies[who], **{key: value})
            assert copies[who].value(key) == value and key not in copies[who].clashes()
    edits = [edit for copy in copies for edit in copy.edits()]
    shuffled = Log()
    for edit in random.Random(1).sample(edits, len(edits)):
        shuffled.add([edit])
        shuffled.items()
    assert reading(shuffled) == reading(Log(edits))


def test_two_edits_to_one_thing_both_stand_until_someone_settles_them():
    ours = Log()
    write(ours, a=1, b=1, c=1, d=1)
    theirs = Log(ours.edits())
    write(ours, a=2, b=2, c=2)
    write(theirs, d=5, a=3, b=2, c=None)
    ours.add(theirs.edits())
    assert ours.clashes() == ["a", "c"]
    assert ours.items() == [("a", 3), ("b", 2), ("c", 2), ("d", 5)]
    write(ours, a=3, c=None)
    assert (ours.clashes(), ours.keys()) == ([], ["a", "b", "d"])
    assert write(ours, a=3) == []


def test_fixed_ids_depend_on_content_alone_and_never_change():
    assert fixed_edit("k", {"a": 1, "b": [2]}, 3) == fixed_edit("k", {"b": [2], "a": 1}, 3)
    alike = ["1", 1, [1], [[1]], ["1", ""], ["", "1"], {"1": None}, None, "None", True]
    assert len({stable_id(value) for value in alike}) == len(alike)
    assert stable_id(["año", {"n": 250}, None, "🁣"]) == "c094d8eaa48580b8"


@pytest.mark.parametrize(
    "fault",
    [{"id": "a b"}, {"id": ""}, {"clock": -1}, {"value": 1.5}, {"value": "x" * 40_000}, {"key": 1}],
)
def test_a_malformed_edit_is_refused(fault):
    edit = fixed_edit("k", [1, "ñ"], 1)
    assert check_edit(edit) == edit
    with pytest.raises(RuleError):
        check_edit({**edit, **fault})


def test_ending_marks_spares_those_that_were_not_seen():
    ended = end_all(fresh("a"))
    assert unite(ended, fresh("a", "b")) == unite(fresh("b", "a"), ended)
    assert unite(ended, fresh("a", "b")) == {"live": ["b"], "ended": ["a"]}
