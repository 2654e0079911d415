"""The same engine files give the same answers in CPython and in Brython."""

import json

from engine.bots import BOTS
from tests.browser.inside import run_python
from tests.playing import CASES, case_record, position_in

PROGRAM = """
from engine.api import RuleError, replay, suggest
state = [1]
def below(limit):
    state[0] = state[0] * 75 % 65537
    return state[0] % limit
answers = []
for record in given["records"]:
    try:
        answers.append(replay(record))
    except RuleError as error:
        answers.append([str(error), error.hand, error.action])
for bot in given["bots"]:
    answers.append([suggest(position, bot, below) for position in given["positions"]])
return answers
"""


def test_records_and_bots_agree(server, phone):
    records = [case_record(name) for name in ("cafe/capicu", "six-love/block")]
    given = {
        "records": [case["record"] for case in CASES],
        "bots": [bot for bot in BOTS if bot != "search"],
        "positions": [position_in(record, played) for record in records for played in range(20)],
    }
    scope = {}
    exec("def program(given):" + PROGRAM.replace("\n", "\n    "), scope)
    expected = json.loads(json.dumps(scope["program"](given)))
    assert run_python(phone(server.url), PROGRAM, given) == expected


def test_the_browsers_randomness_is_unbiased(server, phone):
    # Taking 16 random bits modulo 43,691 would put two thirds of the draws in the lower half.
    body = """
        from client.chance import below
        return len([1 for _ in range(3000) if below(43691) < 21845])
    """
    assert 1330 < run_python(phone(server.url), body) < 1670
