"""`daily` and `daily/DATE`: the day's deal or its result, the streak and the calendar."""

from __future__ import annotations

from browser import document, window

from client.daily.month import month_card, on_day
from client.daily.storage import finish_if_played, finished_dates, open_attempts, seated_head
from client.daily.words import hand_marks, hands_won, margin_words, mark
from client.platform.dates import local_day
from client.platform.language import t, tn
from client.platform.net.http import full_address
from client.platform.page import after_paint, now, spawn
from client.platform.settings import change_setting, setting
from client.platform.storage.database import StorageError
from client.platform.storage.logs import refused_edits
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from client.ui.router import go_instead, rename
from client.ui.screen import Screen, icon
from engine.daily.attempts import LOG_NAME, counted_day, finished_hands, has_begun
from engine.daily.calendar import day_before, is_date, streak
from engine.daily.deal import HANDS, SEAT, daily_deal, hand_scores
from engine.daily.hand_score import day_score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.logs import OpenLog
    from client.ui.types import Content
    from engine.daily.types import Day, HandScore

_DAYS_REMEMBERED = 3


class DailyPage(Screen):
    def open(self) -> None:
        self._today = local_day(now())
        self._date = self.path[0] if is_date(self.path[0]) else self._today
        self._month = self._date[:7]
        self._log: OpenLog | None = None
        self._scores: dict[str, list[HandScore]] = {}
        self._comparing = ""
        self._boards: Content = None
        self._second_tries: list[str] = []
        self._streak = 0
        self.listen(document, "visibilitychange", lambda _: self._keep_up())
        self.listen(window, "knock-synced", lambda _: self._keep_up())
        self._keep_up()
        spawn(self._load())

    def close(self) -> None:
        Screen.close(self)
        if self._log is not None:
            self._log.close()

    def _keep_up(self) -> None:
        """Turns to the new day at midnight, or on waking after it."""
        self.later(window.Date.new().setHours(24, 0, 0, 0) - now(), self._keep_up)
        if local_day(now()) != self._today:
            self._today = self._date = local_day(now())
            self._month, self._boards = self._date[:7], None
            spawn(self._load())

    async def _load(self) -> None:
        dates = [self._today, day_before(self._today)]
        try:
            log = await open_attempts(dates, [self._month, self._date[:7]])
            for date in dates:
                await finish_if_played(log, date)
        except StorageError:
            self.show_page(
                t("Daily deal"), h("p.problem", t("Your daily deals could not be read. Try again."))
            )
            return
        if self._log is not None:
            self._log.close()
        if self.is_open:
            self._log = log
            log.watch(lambda: spawn(self._log_changed()))
            await self._log_changed()
            self.unfollow("boards")
            if setting("clubs") and window.knockSite.relay:
                self.follow("boards", self._load_boards, 3000)

    async def _log_changed(self) -> None:
        refused = await refused_edits(LOG_NAME)
        self._second_tries = [edit["key"] for edit, code in refused if code == "already_played"]
        self._streak = streak(await finished_dates(), self._today)
        self._draw()

    async def _load_boards(self) -> bool:
        date = self._date
        if setting("clubs") and window.knockSite.relay:
            from client.daily.boards import club_boards

            boards = await club_boards(date)
            if date == self._date:
                self._boards = boards
                self._draw()
        return True  # a board that cannot be had is shown as it last was

    def _day(self) -> Day | None:
        return counted_day(self._log, self._date) if self._log else None

    def _hand_scores(self, hands: list[str]) -> list[HandScore]:
        key = self._date + " ".join(hands)
        if key not in self._scores:
            self._scores[key] = hand_scores(self._date, hands)
        return self._scores[key]

    def _draw(self) -> None:
        if self._log is None:
            return
        log, day, yesterday = self._log, self._day(), day_before(self._today)
        days = self._streak
        if counted_day(log, self._today):
            change_setting("daily", {"date": self._today, "streak": days})
        key = "day/" + self._date
        was_played_twice = key in self._second_tries or len(log.standing(key)) > 1
        is_left_over = has_begun(log, yesterday) and not counted_day(log, yesterday)
        self.show_page(
            t("Daily deal"),
            h(
                "section.hero.daily-hero.on-felt",
                h("p", on_day(self._date, weekday="long", day="numeric", month="long")),
                self._result(day) if day else self._invitation(),
                days > 1 and h("p", tn("{n} day in a row", "{n} days in a row", days)),
            ),
            is_left_over and h("button", t("Finish yesterday's deal"), do="play", arg=yesterday),
            was_played_twice
            and h(
                "p",
                t(
                    "This deal was finished on two of your devices. The result that arrived first "
                    "is the one that counts."
                ),
            ),
            day and self._comparison(day),
            self._boards,
            month_card(log, self._month, self._today),
            h(
                "p.note",
                t(
                    "The deal follows from the date, so it needs no signal. A determined cheat "
                    "could work it out, so play it for the fun."
                ),
            ),
        )
        if day and self._comparing != self._date:
            self._comparing = self._date
            spawn(self._compare(self._date))

    def _invitation(self) -> Content:
        if self._log is None or self._date != self._today:
            return h("h2", t("You did not play that day"))
        log = self._log
        verb = t("Carry on") if has_begun(log, self._date) else t("Play today's deal")
        return [
            hand_marks(self._hand_scores(finished_hands(log, self._date)[:HANDS])),
            h("h2", t("Four hands, the same for everyone")),
            h("p", t("Same tiles, same seat, same bots. One try, and no hints.")),
            h("button.primary", verb, do="play", arg=self._date),
        ]

    def _result(self, day: Day) -> Content:
        return [
            hand_marks(self._hand_scores(day["hands"])),
            h("h2", hands_won(day)),
            h("p", margin_words(day["pips"])),
            h("button.primary", icon("share"), t("Share the result"), do="share"),
        ]

    def _strongest(self, date: str) -> list[HandScore]:
        return (setting("daily_strongest") or {}).get(date, [])

    async def _compare(self, date: str) -> None:
        await after_paint()
        while len(self._strongest(date)) < HANDS and self.is_open and self._date == date:
            from client.daily.strongest import strongest_score

            scores = self._strongest(date)
            scores = [*scores, await strongest_score(date, len(scores))]
            kept = setting("daily_strongest") or {}
            others = {each: kept[each] for each in sorted(kept)[-_DAYS_REMEMBERED:]}
            change_setting("daily_strongest", {**others, date: scores})
            self._draw()

    def _comparison(self, day: Day) -> Markup:
        mine, theirs = self._hand_scores(day["hands"]), self._strongest(self._date)
        rows = [
            h(
                "tr",
                h(
                    "th",
                    h("button.quiet", t("Hand {n}", n=hand + 1), do="hand", arg=hand),
                    scope="row",
                ),
                [
                    h("td", [mark(scores[hand]), h("small", margin_words(scores[hand]["margin"]))])
                    if hand < len(scores)
                    else h("td", "…")
                    for scores in (mine, theirs)
                ],
            )
            for hand in range(HANDS)
        ]
        heads = h(
            "tr", h("td"), h("th", t("You"), scope="col"), h("th", t("Grandmaster"), scope="col")
        )
        return h(
            "section.card",
            h("div", h("h2", _verdict(day, theirs)), role="status"),
            h("table.daily-table", h("thead", heads), h("tbody", rows)),
            h(
                "p.note",
                t(
                    "Pips are what the other side was left holding, less your side's, so even a "
                    "won hand can be below zero. Tap a hand to review it."
                ),
            ),
        )

    def do_play(self, date: str) -> None:
        """Opens the day's table in this page's place, so that Back skips it."""
        go_instead("daily/play/" + date)

    async def do_month(self, month: str) -> None:
        self._month = month
        await self._load()

    async def do_day(self, date: str) -> None:
        self._date, self._boards = date, None
        rename("daily/" + date if date != self._today else "daily")
        self._draw()
        window.scrollTo(0, 0)
        await self._load_boards()

    def do_hand(self, hand: str) -> None:
        dialog(
            t("Hand {n}", n=int(hand) + 1),
            h("button.primary", t("Review"), do="review", arg=hand),
            h("button", t("Challenge a friend"), do="challenge", arg=hand),
            self._date == self._today
            and h(
                "p.note",
                t(
                    "A challenge shows them this hand, so send it once they have played "
                    "today's deal."
                ),
            ),
        )

    def _log_of(self, hand: int) -> list[str]:
        day = self._day()
        return [daily_deal(self._date, hand), *day["hands"][hand].split(",")] if day else []

    def do_review(self, hand: str) -> None:
        from client.coach.review import review_record

        review_record(seated_head(self._date, int(hand)), self._log_of(int(hand)), SEAT)

    def do_challenge(self, hand: str) -> None:
        from client.daily.challenge import offer_challenge

        offer_challenge(seated_head(self._date, int(hand)), self._log_of(int(hand)), 0, SEAT)

    def do_share(self, _: str) -> None:
        """Shares the day's totals, and no more: which hands can be won would be a hint."""
        from client.ui.picture import offer_picture

        day = self._day()
        if day is not None:
            rows = [
                (t("Hands won"), f"{day['won']}/{HANDS}"),
                (t("Margin"), margin_words(day["pips"])),
            ]
            whose = " · ".join([part for part in (setting("name"), on_day(self._date)) if part])
            address = full_address("#/daily").partition("//")[2]
            offer_picture(
                t("Daily deal"),
                whose,
                rows,
                footer=address,
                file_name="knock-daily.png",
            )


def _verdict(day: Day, theirs: list[HandScore]) -> str:
    if len(theirs) < HANDS:
        return t("The grandmaster is playing your seat…")
    best = day_score(theirs)
    if (day["won"], day["pips"]) > (best["won"], best["pips"]):
        return t("You beat the grandmaster")
    if day["won"] == best["won"]:
        return t("You won as many hands as the grandmaster")
    return tn(
        "The grandmaster won {n} hand from your seat",
        "The grandmaster won {n} hands from your seat",
        best["won"],
    )
