"""Sending a hand as a link and opening one, and the same for the reply to it."""

from __future__ import annotations

from browser import window

from client.daily.words import margin_words, mark, outcome_word
from client.games.names import game_name
from client.me.naming import name_once
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.net.problems import explain_rule
from client.platform.page import spawn, toast
from client.platform.settings import change_setting, setting
from client.platform.storage.database import StorageError
from client.platform.storage.matches import load_match
from client.platform.transfer import share_link
from client.ui.controls import tidied
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.router import go, go_instead
from client.ui.screen import Screen
from engine.daily.challenge import (
    challenge_from,
    original_of,
    read_challenge,
    senders_score,
    write_challenge,
)
from engine.daily.hand_score import hand_merit
from engine.errors import RuleError
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields
    from engine.daily.types import Challenge, HandScore
    from engine.records.types import Head


def offer_challenge(head: Head, log: list[str], hand: int, seat: int) -> None:
    challenge = challenge_from(head, log, hand, seat)
    if challenge is None:
        toast(t("Only a hand that was played to its end can be sent."))
    else:
        go("daily/send/" + write_challenge(challenge))


def sender_in(part: str) -> str:
    try:
        name = window.decodeURIComponent(part.partition("?")[0])
    except Exception:  # the link was cut in the middle of a letter
        name = ""
    return tidied(name)[:20] or t("A friend")


def score_line(name: str, score: HandScore, challenge: Challenge) -> Markup:
    margin = margin_words(score["margin"], rules_of(challenge["head"]).in_marks)
    return h(
        "p.daily-line",
        mark(score),
        h("span", h("b", name), h("small", f"{outcome_word(score)}, {margin}")),
    )


def comparison(mine: HandScore, theirs: HandScore, name: str, challenge: Challenge) -> Markup:
    verdict = t("You did just as well as {name}", name=name)
    if hand_merit(mine) > hand_merit(theirs):
        verdict = t("You did better than {name}", name=name)
    elif hand_merit(mine) < hand_merit(theirs):
        verdict = t("{name} did better this time", name=name)
    lines = [score_line(t("You"), mine, challenge), score_line(name, theirs, challenge)]
    return h("div.daily-versus", h("h3", verdict), lines)


def _damaged(error: RuleError) -> Markup:
    reason = explain_rule(error)
    return h("p.problem", reason[:1].upper() + reason[1:])


async def _share_as(typed: str, address: str) -> None:
    name = tidied(typed)
    if not setting("name"):
        change_setting("name", name)
    await share_link(full_address(f"#/daily/{address}/{window.encodeURIComponent(name)}"))


def _hero(challenge: Challenge, heading: str, result: Markup) -> Markup:
    tiles = challenge["deal"][len("deal ") :].partition("|")[0].split("/")[challenge["seat"]]
    return h(
        "section.hero.daily-hero.on-felt",
        h("p", game_name(challenge["head"]["rules"])),
        h("h2", heading),
        h(
            "div.daily-tiles",
            [tile_picture(tile) for tile in tiles.split()],
            role="img",
            label=tiles,
        ),
        result,
    )


class SendChallenge(Screen):
    """Makes a challenge link for the hand in the address, whether stored or written out."""

    def open(self) -> None:
        spawn(self._load())

    async def _find(self) -> Challenge | None:
        _, source, hand, seat = self.path[:4]
        if not hand:
            return read_challenge(source)
        found = await load_match(source) if hand.isdigit() and seat.isdigit() else None
        return challenge_from(found[0]["head"], found[1], int(hand), int(seat)) if found else None

    async def _load(self) -> None:
        try:
            challenge = await self._find()
        except (RuleError, StorageError):
            challenge = None
        if challenge is None:
            self.show_page(
                t("Challenge a friend"),
                h("p", t("Only a hand that was played to its end can be sent.")),
            )
            return
        self._written = write_challenge(challenge)
        mine = score_line(t("You"), senders_score(challenge), challenge)
        self.show_page(
            t("Challenge a friend"),
            _hero(challenge, t("Could they do better with your tiles?"), mine),
            h(
                "form",
                name_once(required=False),
                h("button.primary", t("Send the challenge")),
                h("p.note", t("They play your seat against bots. The whole hand is in the link.")),
                do="send",
            ),
        )

    async def do_send(self, fields: Fields) -> None:
        await _share_as(fields["name"], "challenge/" + self._written)


class OpenChallenge(Screen):
    def open(self) -> None:
        try:
            challenge = read_challenge(self.path[1].partition("?")[0])
        except RuleError as error:
            self.show_page(t("A challenge"), _damaged(error))
            return
        name = sender_in(self.path[2])
        theirs = score_line(name, senders_score(challenge), challenge)
        self.show_page(
            t("A challenge"),
            _hero(challenge, t("{name} played these tiles. Can you do better?", name=name), theirs),
            h("button.primary", t("Play the hand"), do="play"),
            h(
                "p.note",
                t("One hand, from the same seat, with bots in the others. There are no hints."),
            ),
        )

    def do_play(self, _: str) -> None:
        go_instead(f"daily/try/{self.path[1].partition('?')[0]}/{self.path[2]}")


class _Reply(Screen):
    """An address that has a reply, the moves of the challenge that it answers, and a name."""

    def open(self) -> None:
        try:
            reply = read_challenge(self.path[1])
            original = original_of(reply, self.path[2])
        except RuleError as error:
            self.show_page(t("A challenge"), _damaged(error))
        else:
            self.draw(reply, original, sender_in(self.path[3]))

    def draw(self, reply: Challenge, original: Challenge, name: str) -> None:
        raise NotImplementedError


class SendReply(_Reply):
    def draw(self, reply: Challenge, original: Challenge, name: str) -> None:
        result = comparison(senders_score(reply), senders_score(original), name, reply)
        send = h("button.primary", t("Send your result"))
        self.show_page(
            t("Send your result back"),
            _hero(reply, t("You both played these tiles"), result),
            h("form", name_once(required=False), send, do="send"),
        )

    async def do_send(self, fields: Fields) -> None:
        await _share_as(fields["name"], f"reply/{self.path[1]}/{self.path[2]}")


class OpenReply(_Reply):
    def draw(self, reply: Challenge, original: Challenge, name: str) -> None:
        result = comparison(senders_score(original), senders_score(reply), name, reply)
        self.show_page(
            t("A challenge"),
            _hero(reply, t("{name} has answered your challenge", name=name), result),
            h("button.primary", t("Play the daily deal"), go="daily"),
        )
