"""The weekly cup: its bracket, the player's next tie, and the playing of the other tables."""

from __future__ import annotations

from client.career.page import CareerPage, my_partner, my_rules, this_week
from client.career.scenery import trophy
from client.career.storage import read_career
from client.career.words import pair_faces, pair_name, portrait_of, round_name, week_name
from client.games.length import length_in_words
from client.games.names import game_name
from client.me.player import my_player
from client.platform.language import t
from client.platform.page import in_slices, load_gently
from client.platform.storage.database import StorageError
from client.platform.storage.logs import OpenLog
from client.ui.cards import way_to
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.router import rename
from engine.career import LOG_NAME
from engine.career.attempts import ROUNDS
from engine.career.cup import US, Cup, tables_prefix
from engine.edits.edit import fixed_edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from client.ui.types import Content
    from engine.career.types import Run
    from engine.tournament.types import EventMatch, Tie


class WeeklyCup(CareerPage):
    """`cup` is this week's, and `cup/WEEK` one that the player has been in."""

    def title(self) -> str:
        return t("Weekly cup")

    async def read(self) -> None:
        self.career = await read_career()
        week = self.path[0] if self.path and self.path[0] in self.career.runs else this_week()
        rules = my_rules()
        fresh: Run = {"game": rules.id, "partner": my_partner(rules).id, "ties": {}}
        log = OpenLog(LOG_NAME, None, [tables_prefix(week)])
        await log.refresh()
        tables = dict(log.items())
        while self.is_open:
            self._cup = Cup(week, self.career.runs.get(week, fresh), tables)
            self.draw()
            due = self._cup.tables_due()
            if not due:
                return
            await load_gently("engine.bots.habits")
            key = self._cup.key_of(due[0])
            tables[key] = score = await in_slices(self._while_open(due[0]))
            try:
                if score:
                    await log.merge([fixed_edit(key, score, 1)])
            except StorageError:  # the log has it in memory, and tries again
                pass

    def _while_open(self, match: EventMatch) -> Generator[None, None, list[int] | None]:
        playing = self._cup.play(match)
        try:
            while self.is_open:
                yield next(playing)
        except StopIteration as done:
            return done.value
        return None

    def draw(self) -> None:
        cup = self._cup
        terms = [game_name(cup.rules.id), length_in_words(cup.rules)]
        hero = h(
            "section.hero.on-felt.cup-hero",
            trophy("cup"),
            h("div", h("h2", self._headline()), role="status"),
            h("p", week_name(cup.week)),
            h("p", " · ".join(terms)),
        )
        rounds = [
            h("section.stack", h("h2", round_name(name)), [self._tie(tie) for tie in ties])
            for name, ties in zip(ROUNDS, cup.bracket)
            if any([tie["match"] for tie in ties])
        ]
        others = [
            way_to("cup/" + week, "cup", week_name(week), t("You are still in this cup"))
            for week in self.career.cups_to_finish()
            if week != cup.week
        ]
        if this_week() not in (cup.week, *self.career.runs):
            others.append(way_to("cup", "cup", week_name(this_week()), t("A new draw")))
        note = t("Eight pairs, and one match a round. A new cup is drawn every Monday.")
        self.show_page(self.title(), hero, others, rounds[::-1], h("p.note", note), self._dock())

    def _headline(self) -> str:
        cup = self._cup
        champions, rivals = cup.champions(), cup.rivals()
        if champions == US:
            return t("You won the cup!")
        if champions is not None:
            return t("{pair} won the cup", pair=pair_name(cup.pairs[champions]))
        if rivals is None:
            return t("The other tables are playing…")
        return t("You meet {pair}", pair=pair_name(rivals))

    def _tie(self, tie: Tie) -> Markup:
        match, rows = tie["match"], []
        for team in [team for team in tie["teams"] if team is not None]:
            pair = self._cup.pairs[team]
            ours = team == US and h("span.faces", face(my_player()), portrait_of(pair[1], 2))
            score = match["score"][match["teams"].index(team)] if match and "score" in match else ""
            is_through = team == tie["winner"]
            said = is_through and h("span.unseen", " ", t("Won"))
            row = [ours or pair_faces(pair), h("span", pair_name(pair), said), h("b", score)]
            rows.append(h("li.through" if is_through else "li", row))
        return h("ul.card.tie.mine" if US in tie["teams"] else "ul.card.tie", rows)

    def _key(self) -> str:
        return self._cup.week + "/" + self._cup.round()

    def _dock(self) -> Content:
        if self._cup.champions() == US:
            return h("div.dock", h("button.primary", t("Trophies"), go="trophies"))
        words = t("Carry on") if self._key() in self.career.unfinished else t("Play your match")
        return bool(self._cup.rivals()) and h("div.dock", h("button.primary", words, do="tie"))

    async def do_tie(self, _: str) -> None:
        await self.catch_up()
        if self.career.runs.get(self._cup.week, self._cup.run) != self._cup.run:
            await self.refresh()
        elif self.is_open and (rivals := self._cup.rivals()):
            rename("cup/" + self._cup.week)  # to come back to, even if Monday comes meanwhile
            self.sit_down(self._key(), self._cup.head(my_player(), rivals))
