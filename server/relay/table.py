"""One online table: its people and its match. It knows no socket, database or clock."""

import secrets
from datetime import UTC, datetime

from engine.bots.names import bot_player
from engine.games.base import Rules
from engine.play.view import phase_of
from engine.records.progress import Progress, begin, resume
from engine.records.shuffle import derived_deal
from engine.types import Json
from server.codes import digest
from server.refusal import Refusal

_NO_EVENT: Json = {"event": None, "clock": None, "stopped": None}


def new_table(code: str, rules: Rules, **settings: object) -> "Table":
    state = {
        "code": code,
        "version": 0,
        "rules": rules.id,
        "options": rules.options,
        "timer": 0,
        "cover": True,
        "bots": "club",
        "quick": False,
        "reserved": None,
        **settings,
        "host": None,
        "members": {},
        "removed": [],
        "chat": [],
        "tally": [0] * rules.side_count,
        "head": None,
        "summary": None,
        "position": 0,
        "moved": 0.0,
        "deadline": None,
        "seed": secrets.token_hex(16),
        "shuffle": None,
    }
    return Table(state, [])


class Table:
    """`state` is plain JSON and is all that is stored. A member is keyed by device."""

    def __init__(self, state: Json, recent: list[str]) -> None:
        self.state = {**_NO_EVENT, **state}
        self.progress: Progress | None = None
        if state["head"]:
            self.progress = resume(state["head"], state["summary"], recent)
        self.unsaved: list[tuple[int, str, str | None, Json | None]] = []
        self.events: list[Json] = []
        self.is_changed = False

    @property
    def phase(self) -> str:
        return phase_of(self.progress.match) if self.progress else "lobby"

    @property
    def is_in_hand(self) -> bool:
        return self.phase in ("keep", "choose", "play")

    def seated(self) -> dict[int, Json]:
        members = self.state["members"].values()
        return {member["seat"]: member for member in members if member["seat"] is not None}

    def is_paused(self) -> bool:
        return not any(member["sockets"] for member in self.seated().values())

    def bots(self) -> list[bool]:
        """Which seats a bot is playing, as their owner or as cover."""
        seated = self.seated()
        return [seat not in seated or seated[seat]["covered"] for seat in range(4)]

    def open_for(self) -> str | None:
        """The game that strangers may join this table for."""
        is_open = self.state["quick"] and not self.progress and len(self.seated()) < 4
        return self.state["rules"] if is_open and not self.is_paused() else None

    def start_match(self, now: float) -> None:
        self._change_places()
        state, seated = self.state, self.seated()
        players = [
            {"name": seated[seat]["name"]} if seat in seated else bot_player(state["bots"], seat)
            for seat in range(4)
        ]
        started = datetime.fromtimestamp(now, UTC).isoformat(timespec="milliseconds")
        state["head"] = {
            "format": 1,
            "id": secrets.token_hex(16),
            "rules": state["rules"],
            "options": state["options"],
            "players": players,
            "started": started.replace("+00:00", "Z"),
            "venue": "online",
            "table_code": state["code"],
        }
        self.progress = begin(state["head"])
        self.deal(now)

    def _change_places(self) -> None:
        """Between matches, those who left give up their seats to those who are waiting for one."""
        members = self.state["members"]
        for key, member in list(members.items()):
            if member.pop("left", False):
                member.update(seat=None, covered=False)
                if not member["sockets"]:
                    del members[key]
        for member in members.values():
            free = [seat for seat in range(4) if seat not in self.seated()]
            if free and member.pop("waiting", False):
                member["seat"] = free[0]
            member["absent"] = not member["sockets"]
        hosts = [member["id"] for member in self.seated().values()]
        if hosts and self.state["host"] not in hosts:
            self.state["host"] = hosts[0]

    def deal(self, now: float) -> None:
        state, seated = self.state, self.seated()
        shares = [seated[seat]["share"] if seat in seated else "" for seat in range(4)]
        seed, state["seed"] = state["seed"], secrets.token_hex(16)
        state["shuffle"] = {"commitment": digest(seed), "seed": seed, "shares": shares}
        for member in state["members"].values():
            member.update(ready=False, share="")
        self.apply(derived_deal(seed, shares, digest), now, shuffle=state["shuffle"])

    def apply(
        self, action: str, now: float, action_id: str | None = None, shuffle: Json | None = None
    ) -> None:
        """Raises RuleError, having changed nothing, if the action is against the rules."""
        if self.progress is None:
            raise Refusal("not_now")
        state, before = self.state, self.phase
        self.progress, events = self.progress.advance(action)
        self.unsaved.append((self.progress.position - 1, action, action_id, shuffle))
        self.events += events
        state.update(summary=self.progress.summary, position=self.progress.position, moved=now)
        if events[-1]["code"] == "won":
            state["tally"][events[-1]["side"]] += 1
        # Seats that decide together share one deadline.
        if before == "play" or before != self.phase:
            self.restart_timer(now)
        self.is_changed = True

    def restart_timer(self, now: float) -> None:
        timer = self.state["timer"]
        self.state["deadline"] = now + timer if timer and self.is_in_hand else None
