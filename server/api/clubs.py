"""Clubs: joining, and what the server works out. A club itself travels as a log of edits."""

from flask import Blueprint, current_app, request

from engine.clubs.roster import LONGEST_NAME
from engine.clubs.types import DailyLine, Invitation, PublicPage, Rating
from engine.codes import tidy_code
from engine.daily.calendar import is_date
from engine.fields import required, string
from engine.online.types import TableLine
from server.access.accounts import account_of
from server.api.compression import compressed
from server.api.requests import body, device, guessing, spend, store
from server.clubs import invitations
from server.clubs.club_index import require_member
from server.clubs.daily import daily_board
from server.clubs.desks import fetch_desk
from server.clubs.figures import Figures
from server.codes import tidy_text
from server.push.messages import is_zone
from server.refusal import Refusal
from server.relay.table_lists import club_tables

routes = Blueprint("clubs", __name__, url_prefix="/api/clubs")
routes.after_request(compressed)


def _figures() -> Figures:
    return current_app.extensions["club_figures"]


@routes.get("/invite/<code>")
def invitation(code: str) -> Invitation:
    with guessing():
        return invitations.invitation(store().reader, tidy_code(code), device())


@routes.post("/invite/<code>")
def join(code: str) -> dict[str, str]:
    me, message = device(), body()
    name = tidy_text(required(message, "name"), "name", LONGEST_NAME)
    claims = string(message.get("claims") or "", "claims", 64)
    spend("create")
    with guessing():
        return {
            "club": store().write(
                lambda db: invitations.join(db, tidy_code(code), me, name, claims)
            )
        }


@routes.post("/<club>/nights/<night>/desk")
def night_desk(club: str, night: str) -> dict[str, str]:
    me = device()
    require_member(store().reader, club, me)
    store().write(lambda db: fetch_desk(db, club, night, me, account_of(db, me)))
    return {"id": night}


@routes.get("/<club>/public")
def public_page(club: str) -> PublicPage:
    return _figures().public_page(store(), club)


@routes.get("/<club>/ratings")
def ratings(club: str) -> dict[str, list[Rating]]:
    require_member(store().reader, club, device())
    zone = request.args.get("zone", "")[:64]  # a phone may know a zone that is newer than ours
    return {"ratings": _figures().ratings(store(), club, zone if is_zone(zone) else "UTC")}


@routes.get("/<club>/tables")
def tables(club: str) -> dict[str, list[TableLine]]:
    require_member(store().reader, club, device())
    return {"tables": club_tables(store().reader, club)}


@routes.get("/<club>/daily/<date>")
def daily(club: str, date: str) -> dict[str, list[DailyLine]]:
    require_member(store().reader, club, device())
    if not is_date(date):
        raise Refusal("no_such_day")
    return {"board": store().read_aside(lambda db: daily_board(db, club, date))}
