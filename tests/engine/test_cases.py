import pytest

from engine.api import RuleError, replay
from tests.playing import CASES


def only_what_is_expected(found, expected):
    if isinstance(expected, dict):
        return {key: only_what_is_expected(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return [only_what_is_expected(*pair) for pair in zip(found, expected)]
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    try:
        found = replay(case["record"])
    except RuleError as error:
        found = {"error": str(error), "hand": error.hand, "action": error.action}
    assert only_what_is_expected(found, case["expect"]) == case["expect"]
