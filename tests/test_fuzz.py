"""Every parser gives a named error or a right answer, whatever it is handed."""

import hashlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api import RuleError, replay, suggest
from engine.records.record import write_record
from engine.records.referee import Referee
from engine.records.sha256 import sha256
from engine.tournament.files import desk_event
from server.cli.standings_report import in_words, report
from server.relay.commands import COMMANDS
from tests.desk_phones import DeskPhone
from tests.playing import case_record, device_head, position_in, random_log
from tests.sockets import Client, Device, relay_server, seat_players

WORDS = [
    "0 6-6",
    "1 pass",
    "0 concede",
    "deal ",
    "scored out",
    "cafe",
    "out",
    "final",
    "\ud800",
    "²",
]
ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 6)
    | st.sampled_from([10**400, 1e308, 0.5, float("nan"), float("inf")])
    | st.sampled_from(WORDS)
    | st.text(max_size=8)
)
JUNK = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=5,
)
OUTCOME = {
    "end": "out",
    "by": 0,
    "opener": 1,
    "pips": [4, 9],
    "passes": [[1, 0]],
    "bonus": "capicu",
}
RECORDS = [
    {**case_record("cafe/capicu"), "options": {"target": 250}, "conceded": None},
    {
        "rules": "cafe",
        "hands": [
            {"outcome": OUTCOME},
            {
                **case_record("cafe/capicu")["hands"][0],
                "shuffle": {"seed": "a", "shares": [""] * 4},
            },
        ],
    },
]
EVENT = {
    "rounds_planned": 2,
    "teams": list("abcde"),
    "removed": [],
    "draw": [1, 0],
    "members": [["x"]] * 5,
    "rounds": [
        [
            {"teams": [0, 1], "score": [9, 1], "stand_in": 1, "phase": "swiss"},
            {"teams": [2, 3], "forfeit": 2},
            {"teams": [4], "bye": True},
        ]
    ],
}


@st.composite
def damaged(draw, *originals):
    """A good value with one part, at any depth, replaced or removed."""
    holder = [json.loads(json.dumps(draw(st.sampled_from(originals))))]
    parent, key = holder, 0
    while isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 5)):
        parent = parent[key]
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
    parent[key] = draw(JUNK)
    if parent is not holder and not draw(st.integers(0, 5)):
        del parent[key]
    return holder[0]


def named(work):
    try:
        return work()
    except RuleError as error:
        assert "\n" not in str(error)
        return None


def test_the_originals_are_accepted():
    assert replay(RECORDS[0])["hands"][0]["bonus"] == "capicu"
    assert suggest(position_in(case_record("cafe/capicu"), 20), "club", lambda _: 0)
    assert len(report(EVENT)["standings"]) == len(desk_event(EVENT)["teams"])


@pytest.mark.slow
@settings(max_examples=600)
@given(damaged(*RECORDS))
def test_records(record):
    if result := named(lambda: replay(record)):
        referee = Referee(record).follow()
        assert replay(write_record(referee.head, referee.log)) == result


@settings(max_examples=300)
@given(damaged(position_in(case_record("cafe/capicu"), 20)))
def test_positions(position):
    named(lambda: suggest(position, "club", lambda _: 0))


@settings(max_examples=600)
@given(damaged(EVENT))
def test_events(event):
    named(lambda: desk_event(event))
    if found := named(lambda: report(event)):
        assert sorted(row["team"] for row in found["standings"]) == list(range(len(event["teams"])))
        in_words(event["teams"], found).encode()


@given(st.text(st.characters(max_codepoint=127), max_size=200))
def test_our_sha256_is_the_standard_one(text):
    assert sha256(text) == hashlib.sha256(text.encode()).hexdigest()


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    flags = ("--no-limits", "--pace", 60, "--push-service", "https://push.knock.test")
    with relay_server(tmp_path_factory.mktemp("fuzz"), *flags, forked=True) as server:
        yield server
        assert "Traceback" not in server.log(), server.log()


TERMS = {"timer": 45, "cover": True, "bots": "easy", "slams": "any"}
IN_A_LOBBY = {
    "create": {"name": "Ana", "rules": "cafe", "options": {"target": 9}, **TERMS},
    "quick": {"name": "Ana", "rules": "cafe"},
    "join": {"code": None, "watch": False},
    "check": {"version": 0},
    "sit": {"name": "Ana", "seat": 2, "face": "3606000", "flag": "JM"},
    "doubles": {"choice": "keep"},
    "show_name": {"on": True, "name": "Ana"},
    "remove": {"seat": 1},
    "configure": TERMS,
    "start": TERMS,
    "share": {"commitment": None, "share": "ab"},
    "knock_for_me": {"on": True},
    "chat": {"text": "hi"},
    "react": {"reaction": "wow"},
    **{name: {} for name in ("regroup", "leave", "unwait", "back", "draw", "seen")},
}
IN_A_MATCH = {
    "act": {"match": None, "position": None, "id": "x", "action": "0 concede", "slam": False},
    "ready": {"match": None, "position": None},
    "wait": {"name": "Ed"},
    "give_seat": {"seat": 3},
    "nudge": {},
}
"""A message of each kind that would be accepted. None stands for the state's own value."""


def sender_of(name, ana):
    if name in IN_A_MATCH:
        ana.do("start")
    if name in ("ready", "nudge"):
        ana.act("0 concede")
    if name == "nudge":
        ana.do("ready", **ana.at())
    if name == "show_name":
        ana.do("quick", rules="french")
    if name == "wait":
        watcher = Client(ana.server)
        watcher.do("join", code=ana.state["code"])
        return watcher
    return ana


def is_of_the_same_kind(value, good):
    """Keys may be left out or null, and a browser cannot tell 1.0 from 1."""
    if isinstance(good, dict) and isinstance(value, dict):
        return all(is_of_the_same_kind(value.get(key), each) for key, each in good.items())
    return value is None or type(value) is type(good) or (type(good), type(value)) == (int, float)


def test_every_kind_of_message_is_fuzzed():
    assert set(COMMANDS) <= {*IN_A_LOBBY, *IN_A_MATCH}


@pytest.mark.parametrize("name", [*IN_A_LOBBY, *IN_A_MATCH])
@settings(max_examples=8)
@given(data=st.data())
@pytest.mark.slow
def test_socket_messages(relay, name, data):
    """What is refused is named, and leaves the table as it was and the good message still good."""
    ana, bo = seat_players([relay] * 2, start=False)
    sender = sender_of(name, ana)
    before = sender.do("check", version=-1)["state"]
    fields = {**IN_A_LOBBY, **IN_A_MATCH}[name]
    good = {key: before[key] if value is None else value for key, value in fields.items()}
    for _ in range(6):
        message = data.draw(damaged(good).filter(lambda value: "0" * 100 not in json.dumps(value)))
        reply = sender.ask(name, message)
        if reply["ok"]:
            assert isinstance(message, dict) and is_of_the_same_kind(message, good)
            break
        assert reply["error"] != "internal" and reply["message"]
        if name == "join":  # it left for a table that was not there
            sender.do("join", code=good["code"])
        else:
            assert sender.do("check", version=-1)["state"] == before
    else:
        sender.do(name, **good)
    for client in {ana, bo, sender}:
        client.socket.close()


UPLOAD = {
    "head": device_head("m", hands=[{"outcome": {"x": 1}}]),
    "log": "\n".join(random_log(device_head("m"), 1, 1)),
}
EDIT = {"id": "e1", "clock": 1, "by": "", "key": "x", "value": {"a": 1}, "replaces": []}
OFFER = {"name": "pad:p", "holds": {"live": ["a"], "ended": []}, "cursor": "", "edits": [EDIT]}
SUBSCRIPTION = {
    "endpoint": "https://push.knock.test/a",
    "keys": {"p256dh": "B" + "A" * 86, "auth": "A" * 22},
}
REQUESTS = [
    (
        "POST",
        "matches",
        {"stint": 0, "seen": "", "matches": [UPLOAD, {"id": "x", "deleted": True}]},
    ),
    ("PUT", "device", {"stint": 0, "label": "x", "siblings": ["ab"], "recovery": "ab"}),
    ("PUT", "push", {"subscription": SUBSCRIPTION, "language": "es"}),
    ("POST", "logs", {"stint": 0, "logs": [OFFER], "feed": ""}),
]


@settings(max_examples=250)
@given(st.sampled_from(REQUESTS[:1] * 3 + REQUESTS), st.data())
@pytest.mark.slow
def test_http_messages(relay, request_, data):
    method, path, good = request_
    device = Device(relay)
    device.http("PUT", "device", {"stint": 0, "label": "x"})
    assert device.http(method, path, data.draw(damaged(good))).get("error") != "internal"
    assert "error" not in device.http(method, path, good)
    assert "matches" in device.http("GET", "matches?stint=0")


@settings(max_examples=100)
@given(st.data())
@pytest.mark.slow
def test_a_desk_with_a_damaged_edit_can_still_be_read(relay, data):
    desk = DeskPhone(relay, seed=1).begin(*"ABCDEFGH").draw().pair().score(0, 250, 90).sync()
    path, table = desk.path, desk.table_path(1)
    edit = data.draw(st.sampled_from(desk.log.edits()))
    offer = {"name": "desk:" + desk.desk_id, "keys": desk.keys, "holds": desk.holds}
    newer = {"id": "x", "clock": 10**6, "replaces": [edit["id"]]}
    offer["edits"] = [{**edit, **newer, "value": data.draw(damaged(edit["value"]))}]
    assert desk.http("POST", "logs", {"stint": 0, "logs": [offer]}).get("error") != "internal"
    for address in (path, table):
        assert desk.http("GET", address).get("error") != "internal"


@pytest.mark.parametrize(
    "body",
    [
        b"[" * 10**5,
        b'{"a":' * 50 + b"1" + b"}" * 50,
        b"9" * 10**6,
        b'{"stint":0,"matches":[1e999]}',
    ],
    ids=range(4),
)
def test_deep_nesting_and_huge_numbers_are_refused(relay, body):
    assert Device(relay).http("POST", "matches", body)["error"] == "bad_message"
