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
from engine.tournament.desk import desk_event
from server.cli.standings_report import in_words, report
from server.relay.commands import COMMANDS
from tests.playing import case_record, device_head, position_in, random_log
from tests.running import Server
from tests.sockets import Device, seat_players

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
    with Server(tmp_path_factory.mktemp("fuzz"), "--no-limits") as server:
        yield server
        assert "Traceback" not in server.log()


@settings(max_examples=250)
@given(st.sampled_from([*COMMANDS, "join", "create", "quick"]), st.booleans(), st.data())
def test_socket_messages(relay, name, has_started, data):
    [ana] = seat_players([relay], start=has_started)
    good = {
        **ana.at(),
        **{key: ana.state[key] for key in ("code", "commitment", "timer", "cover", "bots")},
        **{
            "id": "x",
            "action": "0 6-6",
            "name": "Ana",
            "seat": 1,
            "rules": "cafe",
            "options": {"target": 9},
        },
        **{"text": "hi", "reaction": "wow", "share": "ab"},
    }
    message = data.draw(damaged(good).filter(lambda value: "0" * 100 not in json.dumps(value)))
    assert ana.ask(name, message).get("error") != "internal"
    ana.socket.close()


UPLOAD = {
    "head": device_head("m", hands=[{"outcome": {"x": 1}}]),
    "log": "\n".join(random_log(device_head("m"), 1, 1)),
}
REQUESTS = [
    ("POST", "matches", {"seen": "", "matches": [UPLOAD, {"id": "x", "deleted": True}]}),
    ("PUT", "device", {"label": "x", "siblings": ["ab"], "recovery": "ab"}),
    ("POST", "claim", {"code": "x"}),
    ("PUT", "events", {"key": "k", "code": "ABCDEF", "now": 1, "event": EVENT}),
]


@settings(max_examples=500)
@given(st.sampled_from(REQUESTS[:1] * 3 + REQUESTS), st.data())
def test_http_messages(relay, request_, data):
    method, path, good = request_
    device = Device(relay)
    assert device.http(method, path, data.draw(damaged(good))).get("error") != "internal"
    assert "matches" in device.http("GET", "matches")


@pytest.mark.parametrize(
    "body",
    [b"[" * 10**6, b'{"a":' * 50 + b"1" + b"}" * 50, b"9" * 10**6, b'{"matches":[1e999]}'],
    ids=range(4),
)
def test_deep_nesting_and_huge_numbers_are_refused(relay, body):
    assert Device(relay).http("POST", "matches", body)["error"] == "bad_message"
