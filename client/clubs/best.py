"""`clubs/ID/best`: ratings, partnerships, six loves and the latest results."""

from __future__ import annotations

from browser import window

from client.clubs.parts import adding_up, day_in_words, link_row, still_arriving, together
from client.clubs.results import Results, certainty, is_too_early
from client.clubs.view import ClubView
from client.games.names import game_name
from client.platform.language import t
from client.platform.page import spawn
from client.ui.markup import Markup, h
from client.ui.screen import Screen
from engine.clubs.rivalry import best_partnerships, entered_results, six_loves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.clubs.club import Club
    from engine.clubs.types import Counted, MemberId, Partnership

_TOP = 5


def figures_card(title: str, columns: list[str], rows: list[tuple[str, int, int]]) -> Content:
    heads = h("tr", [h("th", column, scope="col") for column in columns])
    body = [
        h("tr", h("th", name, scope="row"), h("td", one), h("td", other))
        for name, one, other in rows
    ]
    table = h("table.club-table.unranked", h("thead", heads), h("tbody", body))
    return bool(rows) and h("section.card", h("h2", title), table)


class BestPage(Screen):
    def open(self) -> None:
        self.view = ClubView(self, self._draw, True, self._prepare)
        self.results = Results(self.view)
        self._paired: list[Counted] | None = None
        self._pairs: list[Partnership] = []
        spawn(self.view.load(self.results.load))

    async def _prepare(self, _: Club) -> None:
        await self.results.recall()

    def _draw(self) -> None:
        matches, past = self.results.matches(), self.view.club.past
        if self.results.log is not None and matches is not self._paired:
            self._paired = matches
            self._pairs = best_partnerships(matches, _TOP, past["pairs"] if past else None)
        pairs = [(self._names(pair["members"]), pair["won"], pair["lost"]) for pair in self._pairs]
        loves = [
            (self.view.name_of(who), given, taken)
            for who, given, taken in six_loves(matches)[: 2 * _TOP]
        ]
        how = t(
            "Play a night, start a table for the club, or finish a score pad and tap Count "
            "for a club."
        )
        self.show_page(
            t("Who is best"),
            self.results.log is None and adding_up(),
            self.view.is_arriving and still_arriving(),
            self.results.log is not None
            and not (matches or pairs)
            and h("p", t("No matches count yet."), " ", how),
            (matches or self.results.ratings) and self._ratings(),
            figures_card(t("Best partnerships"), [t("Partners"), t("Wins"), t("Losses")], pairs),
            figures_card(t("Six loves"), [t("Player"), t("Given"), t("Taken")], loves),
            self._latest(),
            kind=".club",
        )

    def _names(self, members: list[MemberId]) -> str:
        return together([self.view.roster.name(member) for member in members])

    def _ratings(self) -> Markup:
        view = self.view
        present = view.roster.present()
        rated = [rating for rating in self.results.ratings if rating["member"] in present]
        rated.sort(key=is_too_early)
        rows = [
            link_row(
                h("span.club-rating", rating["rating"]),
                view.name_of(rating["member"]),
                certainty(rating),
                go=view.address("member/" + rating["member"]),
            )
            for rating in rated[: view.most]
        ]
        words = t(
            "Everyone starts at 1000. Beating a stronger pair counts for more. Matches "
            "with bots never count."
        )
        if not window.knockSite.relay:
            words = t("Ratings are worked out by a server, and this copy of Knock has none.")
        elif self.results.are_ratings_stale:
            words = t(
                "Ratings come from the server, and will be brought up to date when you are online."
            )
        return h(
            "section.stack",
            h("h2", t("Ratings")),
            rows and h("div.club-list", rows),
            view.more_button(len(rated)),
            h("p.note", words),
        )

    def _latest(self) -> Content:
        if self.results.log is None:
            return None
        results = sorted(entered_results(self.results.log), key=lambda pair: pair[1]["date"])[::-1]
        return bool(results) and [
            h("h2", t("Tables and score pads")),
            [self._result(key, match) for key, match in results[: self.view.most]],
            self.view.more_button(len(results)),
        ]

    def _result(self, key: str, match: Counted) -> Markup:
        is_struck = self.results.log is not None and bool(self.results.log.value("struck/" + key))
        sides = [
            h(
                "p.won" if side == match["winner"] else "p",
                h("span", self._names(members)),
                h("b", match["score"][side]),
            )
            for side, members in enumerate(match["sides"])
        ]
        source = t("Played online")
        if key.startswith("pad/"):
            source = t("Entered by {name}", name=self.view.name_of(match.get("by", "")))
        facts = [game_name(match["rules"]), day_in_words(match["date"]), source]
        if is_struck:
            facts.append(t("Struck by an organiser"))
        verb = t("Count it again") if is_struck else t("Strike it")
        return h(
            "div.card.club-result" + (".struck" if is_struck else ""),
            sides,
            h(
                "footer",
                h("small", " · ".join(facts)),
                self.view.is_organiser and h("button.quiet", verb, do="strike", arg=key),
            ),
        )

    async def do_strike(self, key: str) -> None:
        if self.results.log is not None:
            is_struck = self.results.log.value("struck/" + key)
            await self.results.log.save({"struck/" + key: None if is_struck else True})
            self.view.refresh()
