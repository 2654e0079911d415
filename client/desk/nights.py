"""What other features may do with a night."""

from __future__ import annotations

from client.desk.boards import place_name
from client.desk.storage import desk_for, desk_ids, open_desk, open_desks
from client.platform.dates import date_in_words
from client.platform.language import t
from client.platform.page import now
from engine.games import rules_for
from engine.tournament.about import SETTINGS, checked_setting
from engine.tournament.replay import blank_event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from engine.tournament.types import Event, Named, Template


def desk_address(desk_id: str) -> str:
    return "desk/" + desk_id


def change_settings(event: Event, settings: Mapping[str, object]) -> None:
    """Changes each setting that is not None. Raises RuleError."""
    for name in [name for name in SETTINGS if settings.get(name) is not None]:
        event[name] = checked_setting(name, settings[name])  # type: ignore[literal-required]


async def create_night(template: Template) -> str:
    """Makes a night, and returns its desk's address. Raises RuleError."""
    rules = rules_for(template.get("rules", "cafe"), template.get("options"))

    def fill(event: Event) -> None:
        change_settings(event, template)
        event.update({"rules": rules.id, "options": rules.options})
        event["prizes"] = list(template.get("prizes", []))

    fill(blank_event())  # so that a refusal leaves no empty desk behind
    desk = await desk_for(None)
    await desk.change(fill)
    await desk.write({"about/game": {"rules": rules.id, "options": rules.options}, "began": now()})
    return desk.address


async def events_here(but: set[str]) -> list[Event]:
    """The events on this device, but for those with these ids."""
    ids = await desk_ids()
    desks = await open_desks([each for each in ids if each not in but], None)
    return [desk.event for desk in desks if not desk.event.get("deleted")]


async def load_event(desk_id: str) -> Event | None:
    desk = await open_desk(desk_id)
    return None if desk is None or desk.event.get("deleted") else desk.event


async def set_club(
    desk_id: str,
    club: Named,
    member_ids: Mapping[str, str] | None = None,
    regulars: list[Named] | None = None,
    recent_partners: list[list[str]] | None = None,
) -> None:
    """Gives a night to a club. `member_ids` are by the players' names in the event."""

    def join(event: Event) -> None:
        settings = {"club": club, "regulars": regulars, "recent_partners": recent_partners}
        change_settings(event, settings)
        for person in event["people"]:
            if member_ids and person["name"] in member_ids:
                person["member"] = member_ids[person["name"]]

    desk = await open_desk(desk_id)
    if desk is not None and (changes := desk.replay.changes(join)):
        await desk.write(changes)


def share_winners(title: str, date: str, places: Sequence[tuple[int, str | list[str]]]) -> None:
    from client.ui.picture import offer_picture

    offer_picture(
        title or t("Tournament"),
        date and date_in_words(date + "T12:00", dateStyle="long"),
        [
            (names if isinstance(names, str) else " & ".join(names), place_name(place))
            for place, names in places
        ],
        ["6-6", "6-5", "5-5"],
        file_name="knock-winners.png",
    )
