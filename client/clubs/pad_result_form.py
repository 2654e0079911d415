"""`clubs/count/MATCH`: saying who sat where, so that a finished score pad counts for a club."""

from __future__ import annotations

from client.clubs.storage import clubs_here, is_in, log_name
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import spawn, timestamp
from client.platform.settings import change_setting, setting
from client.platform.storage.database import StorageError
from client.platform.storage.logs import open_log
from client.platform.storage.matches import load_match
from client.ui.controls import dropdown, field_error
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.clubs.rights import member_may_write
from engine.clubs.rivalry import counted_match
from engine.clubs.roster import ROSTER_KEYS, Roster
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.logs import OpenLog
    from client.ui.types import Fields, FieldValue
    from engine.clubs.types import Counted, MemberId


class PadResultForm(Screen):
    def open(self) -> None:
        self._key = "pad/" + self.path[1]
        spawn(self._load(setting("counting_for") or ""))

    def _say(self, words: str) -> None:
        self.show_page(
            t("Count for a club"), h("p", words), h("button", t("Your clubs"), go="clubs")
        )

    async def _load(self, wanted: str) -> None:
        try:
            found = await load_match(self.path[1] or "-")
            clubs = await clubs_here()
        except StorageError:
            self._say(t("The club could not be read. Try again."))
            return
        self._clubs = [(club_id, front["name"]) for club_id, front in clubs if is_in(front)]
        if (
            not found
            or found[0]["head"].get("venue") != "pad"
            or found[0]["summary"]["winner"] is None
        ):
            self._say(t("Only a finished score pad can be counted here."))
        elif not self._clubs:
            self._say(t("Start or join a club first."))
        else:
            self._head, self._summary = found[0]["head"], found[0]["summary"]
            self._club_id = wanted if wanted in dict(self._clubs) else self._clubs[0][0]
            log = await self._open_club()
            self._roster, self._before = Roster(log), log.history(self._key)
            self._entered: Counted | None = log.value(self._key)  # type: ignore[assignment]
            self._me = self._roster.person(self._roster.phones[author()])
            self._seated = self._guess_seats()
            self._draw()

    async def _open_club(self) -> OpenLog:
        log = await open_log(log_name(self._club_id), prefixes=[self._key, *ROSTER_KEYS])
        assert log is not None
        return log

    def _guess_seats(self) -> list[MemberId]:
        """The member in each seat: as it was entered before, or else by the names on the pad."""
        rules, seated = rules_of(self._head), []
        for seat, player in enumerate(self._head["players"]):
            called, side = self._roster.called(player["name"]), rules.sides[seat]
            if self._entered:
                called = self._entered["sides"][side][rules.seats_of(side).index(seat) :][:1]
            seated.append(self._roster.person(called[0]) if len(called) == 1 else "")
        return seated

    def _draw(self) -> None:
        roster, entered = self._roster, self._entered
        mine = roster.members_of(self._me)
        may_write = roster.footing(self._me) == "organiser"
        may_write = may_write or member_may_write(self._key, {"by": self._me}, mine, self._before)
        sides = [self._side(side) for side in range(rules_of(self._head).side_count)]
        verb = t("Update the result") if entered else t("Count it")
        note = t("The club will see that you entered it. Everyone who played must be a member.")
        name = entered and (roster.name(entered.get("by", "")) or t("Former member"))
        self.show_page(
            t("Count for a club"),
            dropdown(t("Club"), "club", self._clubs, self._club_id)
            if len(self._clubs) > 1
            else h("h2", self._clubs[0][1]),
            name and h("p", t("{name} has already entered this match.", name=name)),
            may_write
            and h("form", sides, h("p.note", note), h("button.primary", verb), do="count"),
            h(
                "button.quiet",
                t("Add a regular with no phone"),
                go=f"clubs/{self._club_id}/members",
            ),
            kind=".club",
        )

    def _side(self, side: int) -> Markup:
        people = [(person, self._roster.name(person)) for person in self._roster.present()]
        options = [("", "…"), *sorted(people, key=lambda person: person[1].lower())]
        score = self._summary["score"][side]
        words = (
            t("Won, with {n}", n=score)
            if side == self._summary["winner"]
            else t("Lost, with {n}", n=score)
        )
        fields = [
            dropdown(t("Player {n}", n=seat + 1), f"seat{seat}", options, self._seated[seat])
            for seat in rules_of(self._head).seats_of(side)
        ]
        return h("section.card", h("h2", words), h("div.row", fields))

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "club":
            spawn(self._load(value))
        elif name.startswith("seat"):
            self._seated[int(name[4:])] = value

    async def do_count(self, fields: Fields) -> None:
        seated = [fields[f"seat{seat}"] for seat in range(len(self._seated))]
        for seat, member in enumerate(seated):
            if not member or member in seated[:seat]:
                field_error(f"seat{seat}", t("Choose a different member for each seat."))
                return
        match = counted_match(
            self._head, self._summary, seated, self._head.get("started") or timestamp()
        )
        match["by"] = self._me
        log = await self._open_club()
        await log.save({self._key: match})
        change_setting("counting_for", self._club_id)
        go_instead(f"clubs/{self._club_id}/best")
