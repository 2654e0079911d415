"""What can be done about one fixture: playing it live, moving it, and its result."""

from __future__ import annotations

from client.desk.feed import event_time
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import now, toast
from client.platform.storage.logs import log_names
from client.squads.boards import dashed, versus
from client.squads.fixtures import day_in_words, result_in_words, when_in_words
from client.squads.setup import begin_log, whole_in
from client.ui.controls import (
    choice,
    close_dialog,
    confirm,
    dialog,
    dropdown,
    field_error,
    number_field,
    switch,
    text_field,
    tidied,
)
from client.ui.markup import h
from client.ui.router import go
from client.ui.screen import Part
from engine.errors import RuleError
from engine.squads.league import result_of, walkover
from engine.squads.match import new_match
from engine.squads.roles import DESK, MATCH, PARTIES, parties_of
from engine.squads.values import LONGEST_NOTE, LONGEST_PLACE, check_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.squads.shared import SharedScreen
    from client.ui.types import Content, Fields
    from engine.squads.league import League
    from engine.squads.types import Changes, Claim, Fixture, Result

_HIGHEST_SCORE = 999


class FixtureDialogs(Part):
    league: League
    """As it stands. The screen keeps it so."""
    _opened: Fixture

    def __init__(self, screen: SharedScreen) -> None:
        self._screen = screen

    @property
    def _fixture(self) -> Fixture:
        return self.league.fixture(self._opened["id"]) or self._opened

    @property
    def _squads(self) -> list[str]:
        return [self.league.squads[squad] for squad in self._opened["squads"]]

    @property
    def _party(self) -> str:
        """For whom this phone speaks, if anyone. An organiser who is a captain too organises."""
        return ["", *parties_of(self._screen.roles, self._opened["id"])][-1]

    def _key(self, kind: str) -> str:
        return f"{kind}/{self._opened['id']}/{self._party}"

    async def do_fixture(self, fixture_id: str) -> None:
        fixture = self.league.fixture(fixture_id)
        if fixture is None:
            return
        self._opened = fixture
        result, party, live = (
            fixture["result"],
            self._party,
            self._screen.log.value(self._key("live")),
        )
        is_here = f"{MATCH}{live}" in await log_names("squads")
        is_fresh = not (result or fixture["claims"])
        dialog(
            versus(self._squads),
            h("p", when_in_words(fixture["when"])),
            result and h("h3", result_in_words(self._squads, result)),
            fixture["is_ruled"] and h("p.note", t("The organiser gave this result.")),
            fixture["is_disputed"]
            and not result
            and h("p.problem", t("It counts once the captains agree, or the organiser decides.")),
            [self._claim(n, each) for n, each in enumerate(fixture["claims"])],
            is_here and h("button.primary", t("Open the live match"), go=f"club-match/{live}"),
            not is_here
            and fixture["code"]
            and h("button", t("Scoreboard"), go="s/" + fixture["code"]),
            party
            and is_fresh
            and not is_here
            and h(
                "button" if fixture["code"] else "button.primary",
                t("Play it live"),
                do="ask_to_play",
            ),
            party and self._result_buttons(fixture),
            party and h("button", t("Move the fixture"), do="ask_to_move"),
            is_fresh
            and bool(self.league.call_off(fixture, party))
            and h("button.quiet", t("Call off the live match"), do="ask_to_call_off"),
            not party and h("p.note", t("Only its two captains and the organiser can change it.")),
        )

    def _claim(self, index: int, claim: Claim) -> Content:
        fixture, party, who = self._fixture, self._party, t("The live match")
        if not claim["is_live"] and claim["party"] != DESK:
            who = t("Captain of {squad}", squad=self._squads[PARTIES.index(claim["party"])])
        may_accept = fixture["is_disputed"] and party and (party == DESK or party != claim["party"])
        may_accept = may_accept and (party == DESK or not (claim["objects"] or fixture["is_ruled"]))
        words = result_in_words(self._squads, claim["result"])
        return h(
            "div.card",
            h("small", who),
            h("b", words),
            claim["note"] and h("p.own-lines", "“" + claim["note"] + "”"),
            bool(may_accept) and h("button", t("Accept this result"), do="accept_claim", arg=index),
        )

    def _result_buttons(self, fixture: Fixture) -> Content:
        party = self._party
        has_own = any([claim["party"] == party for claim in fixture["claims"]])
        if not (fixture["result"] or fixture["claims"]):
            words = t("Enter the result")
        elif party == DESK or (has_own and not fixture["is_ruled"]):
            words = t("Change the result")
        else:
            words = t("Dispute the result")
        has_said = (
            fixture["is_ruled"] if party == DESK else self._screen.log.value(self._key("said"))
        )
        return [
            h("button", words, do="ask_for_result"),
            bool(has_said) and h("button", t("Take back what I entered"), do="take_back"),
        ]

    def do_ask_to_play(self, _: str) -> None:
        fixture = self._fixture
        day = fixture["when"]["date"]
        dialog(
            versus(self._squads),
            day != local_day(now())
            and h("p.problem", t("This fixture is set for {day}.", day=day_in_words(day))),
            fixture["code"] and h("p.problem", t("Another phone has begun a live match for it.")),
            h("p", t("The league's page will show it as being played. This phone is its desk.")),
            h("button.primary", t("Start the match"), do="play_live"),
            h("button", t("Cancel"), do="dismiss"),
        )

    def do_ask_to_call_off(self, _: str) -> None:
        words = t("Its score will not reach the league, and the fixture can be played afresh.")
        confirm(t("Call off the live match"), words, t("Call it off"), "call_off")

    async def do_call_off(self, _: str) -> None:
        await self._screen.save(self.league.call_off(self._fixture, self._party))

    async def do_play_live(self, _: str) -> None:
        link = {"id": self._screen.id, "fixture": self._opened["id"], "party": self._party}
        changes = {**new_match(self.league.terms, self._squads, event_time()), "league": link}
        match_id = await begin_log(MATCH, changes)
        await self._screen.save({self._key("live"): match_id})
        go("club-match/" + match_id)

    def do_ask_for_result(self, _: str) -> None:
        fixture, squads, party = self._fixture, self._squads, self._party
        own = [claim for claim in fixture["claims"] if claim["party"] == party]
        known = [claim["result"] for claim in own] + [fixture["result"]]
        shown = known[0] if party != DESK else fixture["result"]
        is_forfeit = bool(shown and shown.get("forfeit"))
        scores = [
            number_field(
                name,
                f"score{side}",
                shown["score"][side] if shown and not is_forfeit else "",
                0,
                _HIGHEST_SCORE,
            )
            for side, name in enumerate(squads)
        ]
        ways = [("", t("It was played"))] + [
            (str(side), t("{squad} win by forfeit", squad=name)) for side, name in enumerate(squads)
        ]
        is_answer = party != DESK and (fixture["is_ruled"] or len(fixture["claims"]) > len(own))
        winner, sides = shown["winner"] if shown else None, list(enumerate(squads))
        self._doubted: list[int] = []
        dialog(
            versus(squads),
            h(
                "form.fixture-result",
                dropdown(t("Result"), "forfeit", ways, str(winner) if is_forfeit else ""),
                h("div.row.if-played", scores),
                self.league.terms["format"] == "tables"
                and choice(t("If level, who won?"), "winner", sides, winner, ".if-played"),
                is_answer
                and text_field(
                    t("What is wrong?"),
                    "note",
                    own[0]["note"] if own else "",
                    maxlength=LONGEST_NOTE,
                ),
                h("button.primary", t("Save"), data_stay=True),
                do="save_result",
            ),
        )

    async def do_save_result(self, fields: Fields) -> None:
        blank = [name for name in ("score0", "score1") if not fields[name]]
        if blank and not fields["forfeit"]:
            field_error(blank[0], t("Type both squads' scores."))
            return
        try:
            if fields["forfeit"]:
                result = walkover(int(fields["forfeit"]))
            else:
                named = int(fields["winner"]) if "winner" in fields else None
                result = result_of([whole_in(fields["score0"]), whole_in(fields["score1"])], named)
        except RuleError as error:
            is_race = self.league.terms["format"] == "race"
            field_error("score1", t("A race cannot end level.") if is_race else explain_rule(error))
            return
        note, score, fixture = tidied(fields.get("note", "")), result["score"], self._fixture
        if "note" in fields and not note and result == fixture["result"]:
            field_error(
                "note", t("That is the result that stands. Change it, or say what is wrong.")
            )
        elif not fields["forfeit"] and self.league.is_unlikely(score) and score != self._doubted:
            self._doubted = score
            words = t(
                "{score} is an unlikely score. Tap Save again if it is right.", score=dashed(score)
            )
            field_error("score1", words)
        else:
            close_dialog()
            await self._give(result, note)

    async def _give(self, result: Result, note: str = "") -> None:
        fixture, party = self._fixture, self._party
        if party == DESK:
            await self._screen.save(self.league.rule(fixture, result))
        else:
            await self._screen.save(self.league.say(fixture, party, result, note))
            if self._fixture["is_disputed"]:
                toast(t("The result is now disputed."))

    async def do_accept_claim(self, index: str) -> None:
        result = self._opened["claims"][int(index)]["result"]
        if self._party == DESK:
            await self._give(result)
        else:
            await self._screen.save(self.league.accept(self._fixture, self._party, result))

    async def do_take_back(self, _: str) -> None:
        key = "ruled/" + self._opened["id"] if self._party == DESK else self._key("said")
        await self._screen.save({key: None})

    def do_ask_to_move(self, _: str) -> None:
        when = self._fixture["when"]
        dialog(
            t("Move the fixture"),
            h(
                "form",
                text_field(t("Date"), "date", when["date"], type="date", required=True),
                text_field(t("Time"), "time", when["time"], type="time"),
                text_field(t("Venue"), "place", when["place"], maxlength=LONGEST_PLACE),
                self._party == DESK and switch(t("Move the whole round"), "round", False),
                h("button.primary", t("Save"), data_stay=True),
                do="move_fixture",
            ),
        )

    async def do_move_fixture(self, fields: Fields) -> None:
        fixture, when = self._fixture, {"date": fields["date"], "time": fields["time"]}
        changes: Changes = {
            "moved/" + each["id"]: {**each["when"], **when}
            for each in self.league.fixtures
            if fields.get("round") and each["round"] == fixture["round"] and not each["result"]
        }
        key = "moved/" + fixture["id"]
        changes[key] = {**when, "place": tidied(fields["place"])}
        try:
            check_value("league", key, changes[key])
        except RuleError as error:
            field_error("date", explain_rule(error))
            return
        close_dialog()
        await self._screen.save(changes)
