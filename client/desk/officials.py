"""Who runs a desk: listing its officials, letting another in, and removing one."""

from __future__ import annotations

from client.desk.tab import Tab
from client.platform.dates import date_in_words
from client.platform.language import N_, t
from client.platform.net.http import call, full_address, spaced
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.platform.sync.schedule import sync_now
from client.ui.controls import confirm, dialog
from client.ui.markup import Markup, h
from client.ui.qr import qr_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import ListedOfficial

_ROLES = {"owner": N_("Began the event"), "organiser": N_("Organiser of the club")}


def _name(official: ListedOfficial) -> str:
    return official["name"] or ", ".join(filter(None, official["devices"])) or t("An official")


def _row(official: ListedOfficial, names: dict[str, str]) -> Markup:
    name, role, giver = _name(official), _ROLES.get(official["role"]), official["let_in_by"]
    facts = [
        official["is_you"] and t("You"),
        t(role) if role else giver and t("Let in by {name}", name=names[giver]),
        official["tonight"] and t("For this night only"),
        official["name"] and ", ".join(official["devices"]),
        official["since"]
        and date_in_words(official["since"], weekday="short", hour="numeric", minute="numeric"),
    ]
    remove = official["may_remove"] and h(
        "button",
        t("Remove"),
        label=t("Remove {name}", name=name),
        do="ask_to_remove_official",
        arg=official["id"],
    )
    about = h("small", " · ".join([str(fact) for fact in facts if fact]))
    return h("div.versus", h("span", h("b", name), about), remove)


class Officials(Tab):
    """The dialogs about officials. Each needs the server, which alone knows who holds the desk."""

    _names: dict[str, str]

    async def do_officials(self, _: str) -> None:
        await self._show("GET", "")

    async def _show(self, method: str, path: str) -> None:
        """Sends a request about the officials, and lists them as the server then has them."""
        try:
            reply = await call(method, f"events/{self.event['code']}/officials{path}")
        except Problem as problem:
            toast(explain(problem.reply))
            return
        self._names = {each["id"]: _name(each) for each in reply["officials"]}
        dialog(t("Officials"), [_row(each, self._names) for each in reply["officials"]])

    def do_ask_to_remove_official(self, official_id: str) -> None:
        words = t(
            "They lose this desk, and so does anyone whom they let in. What they entered stays. "
            "Desk codes, exported files and the tables' QR codes stop letting anyone in, "
            "so print any score sheets again."
        )
        question = t("Remove {name}?", name=self._names[official_id])
        confirm(question, words, t("Remove"), "remove_official", official_id)

    async def do_remove_official(self, official_id: str) -> None:
        await self._show("DELETE", "/" + official_id)
        await sync_now()

    async def do_add_official(self, _: str) -> None:
        desk, code, is_connected = self.screen.desk, self.event["code"], await sync_now()
        await desk.log.tell_if_changed()
        if desk.log.is_apart:
            toast(explain({"error": "apart"}))
            return
        key = is_connected and await desk.live_key()
        if not key or not await sync_now():
            toast(t("No connection. Export the event instead, and import it there."))
            return
        words = t(
            "Scan this on the other device, or type the desk code into Join. "
            "Both then run the desk. Do not show it to the players."
        )
        dialog(
            t("Add another official"),
            qr_code(full_address(f"#/tournament/open/{code}{key}"), t("QR code")),
            h("b.code.phrase", code, " ", spaced(key)),
            h("p", words),
        )
