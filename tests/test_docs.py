import json
import re

from engine.api import replay
from engine.tournament.event import read_event
from server.refusal import _REFUSALS
from server.relay.commands import COMMANDS
from tests.running import ROOT


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def test_the_examples_run():
    record, outcome, *_ = map(json.loads, examples("records.md", "json"))
    event = json.loads(examples("events.md", "json")[0])
    assert replay(record)["hands"][0]["end"] is None
    assert replay({"rules": "cafe", "hands": [{"outcome": outcome}]})["score"] == [95, 0]
    assert len(read_event(event)["rounds"]) == 1
    exec(examples("records.md", "python")[0], {})


def test_every_message_and_error_is_documented():
    protocol = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert [name for name in (*COMMANDS, *_REFUSALS) if f"`{name}`" not in protocol] == []
