import json
import re
from importlib.util import find_spec
from typing import get_args

from sqlite_utils import Database

from engine.api import replay
from engine.tournament.reading import read_event
from server.refusal import _REFUSALS
from server.relay.commands import COMMANDS
from server.store.grants import Kind
from server.store.migrations import migrate
from tests.running import ROOT

PACKAGES = ["engine", "client", "server", "tests"]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def test_the_examples_run():
    record, outcome, *_ = map(json.loads, examples("reference/records.md", "json"))
    event = json.loads(examples("reference/events.md", "json")[0])
    assert replay(record)["hands"][0]["end"] is None
    assert replay({"rules": "cafe", "hands": [{"outcome": outcome}]})["score"] == [95, 0]
    assert len(read_event(event)["rounds"]) == 1
    exec(examples("reference/records.md", "python")[0], {})


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def found_in_pages(pattern):
    return [(page, each) for page in PAGES for each in re.findall(pattern, page.read_text())]


def test_every_page_is_listed():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in MANUAL if f"({page.relative_to(ROOT).as_posix()}" not in readme] == []


def test_every_link_leads_to_a_file_and_a_heading():
    def leads_somewhere(page, link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = found_in_pages(r"\]\((?!https?:)([^)]+)\)")
    assert links and [each for each in links if not leads_somewhere(*each)] == []


def test_every_file_and_module_that_is_named_exists():
    top = f"(?:{'|'.join(PACKAGES)})"
    paths = found_in_pages(rf"`({top}/[\w./-]+)`")
    assert paths and [each for each in paths if not (ROOT / each[1]).exists()] == []

    sources = [path for name in PACKAGES for path in (ROOT / name).rglob("*.*")]
    file_names = {path.name for path in sources}
    bare = found_in_pages(r"`(\w+\.(?:py|js))`")
    assert bare and [each for each in bare if each[1] not in file_names] == []

    modules = found_in_pages(rf"(?:-m |`|from )({top}(?:\.\w+)+)")
    assert modules and [each for each in modules if not find_spec(each[1])] == []


def test_every_message_error_and_grant_is_documented():
    manual = "".join(page.read_text() for page in MANUAL)
    names = (*COMMANDS, *_REFUSALS, *get_args(Kind))
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_tables_described_are_those_of_the_database():
    db = Database(memory=True)
    migrate(db)
    rows = re.findall(r"^\| (`.+?) \|", (ROOT / "docs/hosts/database.md").read_text(), re.M)
    own = {name for name in db.table_names() if "sqlite" not in name}
    assert set(re.findall(r"\w+", " ".join(rows))) == own
