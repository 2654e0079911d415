"""Clashes between officials, and earlier versions, put into words for a person to choose from."""

from __future__ import annotations

from client.desk.boards import round_names
from client.desk.system_fields import SYSTEM_NAMES
from client.games.names import game_name
from client.platform.language import N_, t
from client.ui.markup import Markup, h
from engine.edits.edit import stable_id
from engine.tournament.clashes import names_in, team_name
from engine.tournament.registers import match_key, seats_key
from engine.tournament.replay import read_pairing, read_person, read_result, valid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.edits.log import Log
    from engine.tournament.replay import Replay
    from engine.tournament.types import Choice, Clash

_SETTINGS = {
    "title": N_("Name of the event"),
    "date": N_("Date"),
    "time": N_("Starts at"),
    "place": N_("Where"),
    "note": N_("A note for the players"),
    "capacity": N_("Most players"),
    "minutes": N_("Minutes a match"),
    "rounds_planned": N_("Rounds"),
    "system": N_("System"),
    "legs": N_("Legs"),
    "playoff": N_("Playoff"),
    "game": N_("Game"),
    "byes": N_("Short of time: give byes instead of a catch-up round"),
}
_STATES = {
    "here": N_("Here"),
    "coming": N_("Coming"),
    "left": N_("Off the list"),
    "withdrawn": N_("Withdrawn"),
    "disqualified": N_("Disqualified"),
}


def subject(replay: Replay, key: str) -> str:
    """What a register is about."""
    kind, _, name = key.partition("/")
    if kind in ("result", "round"):
        number = name.split("/")[0 if kind == "result" else -1]
        for index, matches in enumerate(replay.event["rounds"]):
            if number == str(index + 1) and matches:
                tables = [
                    t("Table {n}", n=match["table"])
                    for match in matches
                    if "table" in match and match_key(replay.event, index + 1, match) == name
                ]
                return " · ".join([round_names(replay.event)[index], *tables])
        return t("Round {n}", n=number)
    if kind == "prize":
        return t("Prize") + " · " + t("Place {n}", n=int(name) + 1 if name.isdigit() else name)
    if kind == "about":
        return t(_SETTINGS[name])
    if kind == "person":
        return names_in(replay.log, [name])
    return t("The teams") if kind == "teams" else team_name(replay.log, name)


def _result(log: Log, teams: list[str], value: object) -> str:
    result = valid(read_result, value)
    names = [team_name(log, team) for team in teams]
    if result is None:
        return " – ".join(names)
    words = f"{names[0]} {result['score'][0]} – {result['score'][1]} {names[-1]}"
    if result["forfeit"]:
        return words + ". " + t("Forfeited by {team}.", team=team_name(log, result["forfeit"]))
    if result["winner"]:
        return words + ". " + t("{team} gave six love.", team=team_name(log, result["winner"]))
    return words


def _pairing(log: Log, number: int, value: object) -> list[str]:
    pairing, lines = valid(read_pairing, value), []
    count = 0
    for table in pairing["tables"] if pairing else ():
        teams = sorted(table["teams"])
        if len(teams) == 1:
            lines.append(t("Sitting out: {team}", team=team_name(log, teams[0])))
        else:
            count += 1
            result = _result(log, teams, log.value("result/" + seats_key(number, teams)))
            lines.append(t("Table {n}", n=count) + ": " + result)
    return lines


def in_words(log: Log, key: str, value: object) -> list[str]:
    kind, _, name = key.partition("/")
    if value is None:
        words = {"result": t("No result"), "round": t("Not paired"), "out": t("Still playing")}
        return [words.get(kind) or (t("No draw") if kind == "teams" else t("Leave it out"))]
    if kind == "result":
        return [_result(log, name.split("/")[1:], value)]
    if kind == "round":
        return _pairing(log, int(name.split("/")[-1]), value)
    if kind == "teams":
        return [team_name(log, each[5:]) for each in sorted(log.keys(f"team/{value}-"))]
    if kind == "team":
        return [names_in(log, value)]
    if kind == "person" and (person := valid(read_person, value)):
        return [f"{person['name']}: {t(_STATES[person['state']])}"]
    if isinstance(value, dict):
        options = value.get("options")
        rules = (
            [f"{each}: {options[each]}" for each in options] if isinstance(options, dict) else []
        )
        return [game_name(str(value.get("rules"))), ", ".join(rules)]
    if key == "about/system" and isinstance(value, str) and value in SYSTEM_NAMES:
        return [t(SYSTEM_NAMES[value])]
    text = t("Yes") if value is True else str(value)
    return [t(_STATES[text]) if kind == "out" and text in _STATES else text]


def _option(lines: list[str], do: str, arg: str) -> Markup:
    return h("button.option", [h("span", line) for line in lines], do=do, arg=arg)


def clash_card(replay: Replay, clash: Clash, others: int) -> Markup:
    """Asks a person to settle a clash. Each button names its value, so a tap never slips."""
    log, key, choices = replay.log, clash["key"], clash["choices"]
    if clash["kind"] == "twin":
        question = t(
            "Two officials each signed in someone called {name}.", name=subject(replay, key)
        )
        labels = [[t("They are two people")], [t("It is one person")]]
    elif clash["kind"] == "stray":
        result = in_words(log, key, log.value(key))[0]
        question = t("This result is for a match that is no longer paired: {result}", result=result)
        labels = [[t("Drop the result")], [t("Bring its pairing back")]]
    else:
        question = t("This was entered in different ways. Tap the one that is right.")
        labels = [in_words(log, key, choice["value"]) for choice in choices]
        for lines, choice in zip(labels, choices):
            if key in replay.pairings and replay.pairings[key]["value"] == choice["value"]:
                lines.insert(0, t("In use now:"))
    return h(
        "section.card.clash",
        h("h2", t("To settle: {what}", what=subject(replay, key))),
        h("p", question),
        [_option(lines, "settle", choice_id(choice)) for lines, choice in zip(labels, choices)],
        others > 0 and h("p.note", t("More to settle after this: {n}", n=others)),
        label=t("To settle: {what}", what=subject(replay, key)),
    )


def choice_id(choice: Choice) -> str:
    return stable_id([choice["key"], choice["value"]])


def earlier_versions(replay: Replay, choices: list[Choice]) -> Content:
    if not choices:
        return h("p", t("Nothing has been overwritten or undone."))
    return [
        h("p", t("These were overwritten or undone. Tap one to put it back.")),
        [
            h(
                "div.stack",
                h("h3", subject(replay, choice["key"])),
                _option(
                    in_words(replay.log, choice["key"], choice["value"]),
                    "settle",
                    choice_id(choice),
                ),
            )
            for choice in choices
        ],
    ]
