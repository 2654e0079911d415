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
    record, outcome, *_ = map(json.loads, examples("reference/records.md", "json"))
    event = json.loads(examples("reference/events.md", "json")[0])
    assert replay(record)["hands"][0]["end"] is None
    assert replay({"rules": "cafe", "hands": [{"outcome": outcome}]})["score"] == [95, 0]
    assert len(read_event(event)["rounds"]) == 1
    exec(examples("reference/records.md", "python")[0], {})


def test_every_page_is_listed_and_every_link_leads_somewhere():
    readme = (ROOT / "README.md").read_text()
    pages = sorted((ROOT / "docs").rglob("*.md"))
    assert [page.name for page in pages if str(page.relative_to(ROOT)) not in readme] == []
    for page in (ROOT / "README.md", *pages):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_message_and_error_is_documented():
    protocol = "".join(page.read_text() for page in (ROOT / "docs").rglob("*.md"))
    assert [name for name in (*COMMANDS, *_REFUSALS) if f"`{name}`" not in protocol] == []
