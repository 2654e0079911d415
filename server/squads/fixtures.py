"""Writing a live match's result into its league, whenever either of them changes."""

from engine.squads.match import ClubMatch
from engine.squads.roles import DESK, LEAGUE, MATCH, PHONE, parties_of, phones_in, roles_of
from server.store.connection import Database
from server.sync import logs


def match_changed(db: Database, match: int) -> None:
    link = logs.read_log(db, match, ["league"]).value("league")
    if isinstance(link, dict) and (league := logs.find_log(db, LEAGUE + link["id"])):
        report(db, league, f"{link['fixture']}/{link['party']}")


def report(db: Database, league: int, slot: str) -> None:
    """Writes `played/SLOT` from the match that `live/SLOT` names, if that match names it too.

    Only the slot's own party can write `live/SLOT`, so nobody's match speaks for another.
    """
    written = logs.read_log(db, league, ["live/" + slot, "played/" + slot, PHONE])
    match_id, played = written.value("live/" + slot), None
    if match_id is not None:
        match = logs.find_log(db, f"{MATCH}{match_id}")
        found = logs.read_log(db, match) if match else None
        if found is None or found.value("terms") is None:
            return  # it has yet to arrive, or was deleted and leaves its result behind
        fixture, _, party = slot.partition("/")
        desks = [author for author, phone in phones_in(found) if DESK in phone["roles"]]
        if not any(party in parties_of(roles_of(written, each), fixture) for each in desks):
            return  # its captain was removed from the league, and can change nothing more there
        league_id = logs.name_of(db, league).removeprefix(LEAGUE)
        if found.value("league") == {"id": league_id, "fixture": fixture, "party": party}:
            played = {"code": found.value("code", ""), "result": ClubMatch(found).result()}
    if played is not None or written.value("played/" + slot) is not None:
        logs.append(db, league, {"played/" + slot: played})
