"""A player's own part of the room: coming, here, and at which table."""

from __future__ import annotations

from client.desk.boards import pairing_card, shown_matches
from client.desk.feed import event_time
from client.desk.home_cards import forget_night, note_night, noted_nights
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import find, now, toast
from client.platform.settings import change_setting, setting
from client.ui.controls import dialog, dropdown, field_error, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.screen import Part, icon
from engine.tournament.event import is_pending
from engine.tournament.ledger import is_over
from engine.tournament.people import coming, namesake_of, person_with
from engine.tournament.teams import team_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.desk.feed import Feed
    from client.ui.types import Content, Fields, FieldValue
    from engine.tournament.types import Event, Person


def _status(words: str, picture: Markup) -> Markup:
    return h("p.particular", picture, h("b", words), role="status")


def _answers(event: Event) -> list[tuple[str, str]]:
    """What may be said now, the likelier first."""
    found = [("here", t("I'm here"))] if event.get("sign_in_open") else []
    if event.get("date", "") >= local_day(now()) and not event["teams"]:
        found.append(("coming", t("I'm coming")))
    return found[::-1] if event.get("date", "") > local_day(now()) else found


class MyPlace(Part):
    """The part of the room that is about this phone's owner.

    It knows them by id, so a namesake or a new spelling never misleads it.
    """

    def __init__(self, code: str, feed: Feed, draw: Callable[[], None]) -> None:
        self.code, self.feed, self.draw = code, feed, draw
        self._is_sending = False

    def _my_id(self) -> str:
        return next(
            (each["person"] for each in noted_nights() if each["go"] == "e/" + self.code), ""
        )

    def _become(self, person_id: str) -> None:
        if self.feed.event is not None and person_id:
            note_night("e/" + self.code, self.feed.event, is_over(self.feed.event), person_id)
        else:
            forget_night("e/" + self.code)

    def _membership(self, event: Event) -> dict[str, str]:
        return (setting("clubs") or {}).get(event["club"]["id"], {}) if "club" in event else {}

    def content(self, event: Event) -> Content:
        my_id = self._my_id()
        me = person_with(event, my_id)
        if my_id:
            self._become(my_id)
        if is_over(event):
            return None
        here = [(each["id"], each["name"]) for each in event["people"] if each["state"] == "here"]
        listed = [("", t("Choose your name")), *sorted(here, key=lambda each: each[1].lower())]
        chooser = bool(event["teams"]) and dropdown(t("Find my table"), "me", listed, my_id)
        if me is None:
            gone = my_id and h("p.problem", t("You are not on the list now."), role="status")
            return [gone, self._form(event), chooser]
        if me["state"] == "here":
            return [self._whereabouts(event, me), chooser]
        return self._expected(event, me)

    def _form(self, event: Event) -> Content:
        answers = _answers(event)
        if not answers:
            return not event["teams"] and h("p.note", t("Sign in at the desk."))
        name = self._membership(event).get("name") or setting("name")
        buttons = [
            h("button" if index else "button.primary", words, do="answer", arg=state, type="button")
            for index, (state, words) in enumerate(answers)
        ]
        is_full = len(event["people"]) >= (event.get("capacity") or 10**6)
        return h(
            "form.card",
            text_field(t("Your name"), "name", name, maxlength=40),
            is_full and h("p.note", t("It is full, so you will join the waiting list.")),
            h("div.row", buttons),
            do="submit_name",
        )

    def _expected(self, event: Event, me: Person) -> Markup:
        queue = coming(event)[1]
        words = t("{name}, you have a place. Say so when you arrive.", name=me["name"])
        status = _status(words, face(me))
        if me in queue:
            words = t(
                "{name}, you are number {n} on the waiting list.",
                name=me["name"],
                n=queue.index(me) + 1,
            )
            status = _status(words, icon("clock"))
        if event["teams"]:
            words = t("{name}, the teams were drawn without you. Ask at the desk.", name=me["name"])
            status = _status(words, icon("clock"))
        may_enter = event.get("sign_in_open") and me not in queue
        return h(
            "section.card",
            status,
            may_enter and h("button.primary", t("I'm here"), do="answer", arg="here"),
            h("button.quiet", t("I can't come after all"), do="answer", arg="left"),
        )

    def _whereabouts(self, event: Event, me: Person) -> Content:
        name = me["name"]
        team = team_of(event, name)
        if team is None:
            words = t("{name}, you are signed in.", name=name)
            waits = event["teams"] and h(
                "p", t("You are a reserve until the desk gives you a team.")
            )
            other = h("button.quiet", t("Sign in someone else"), do="start_again")
            status = _status(words, face(me))
            return h("section.card", status, waits, bool(_answers(event)) and other)
        for match in shown_matches(event, -1) if event["rounds"] else ():
            if team in match["teams"]:
                seat = match["teams"].index(team) + 2 * min(event["members"][team].index(name), 1)
                join = bool(event.get("in_app")) and "online" in match and is_pending(match)
                sit = join and h("button.primary", t("Sit down"), go=f"t/{match['online']}/{seat}")
                title = len(match["teams"]) == 2 and h("h2", t("Your table"))
                card = pairing_card(event, match, event_time(), sit, has_faces=True)
                return h("section.stack.own-table", title, card)
        return h(
            "section.card", _status(t("Your team: {team}", team=event["teams"][team]), face(me))
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "me":
            self._become(value)
            self.draw()

    def do_start_again(self, _: str) -> None:
        self._become("")
        self.draw()

    async def do_submit_name(self, _: Fields) -> None:
        if self.feed.event is not None and _answers(self.feed.event):
            await self.do_answer(_answers(self.feed.event)[0][0])

    async def do_answer(self, state: str) -> None:
        event = self.feed.event
        if event is None:
            return
        me = person_with(event, self._my_id())
        if me is not None:
            await self._send(me["name"], state, me["id"])
            return
        self._name, self._state = tidied(find("input[name=name]").value), state
        namesake = namesake_of(event, self._name)
        if not self._name:
            field_error("name", t("Type your name first."))
        elif namesake is None:
            await self.do_as_someone("")
        else:
            dialog(
                t("{name} is already on the list", name=namesake["name"]),
                h("p", t("If that is someone else, you get a number. A surname is clearer.")),
                h("button.primary", t("That's me"), do="as_someone", arg=namesake["id"]),
                h("button", t("That's someone else"), do="as_someone"),
            )

    async def do_as_someone(self, person_id: str) -> None:
        if not setting("name"):
            change_setting("name", self._name[:20])
        await self._send(self._name, self._state, person_id)

    async def _send(self, name: str, state: str, person_id: str) -> None:
        if self._is_sending or self.feed.event is None:
            return
        self._is_sending, member = True, self._membership(self.feed.event)
        # Someone may borrow a member's phone to sign in.
        message = {"name": name[:40], "state": state, "person": person_id}
        message["member"] = member.get("member", "") if name == member.get("name") else ""
        try:
            reply = await call("POST", f"events/{self.code}/players", message)
            await self.feed.refresh(self.code)
            self._become("" if state == "left" else reply["person"])
        except Problem as problem:
            closed = t("That cannot be done from here now. Tell the desk.")
            toast(closed if problem.code == "not_now" else explain(problem.reply))
        finally:
            self._is_sending = False
        self.draw()
