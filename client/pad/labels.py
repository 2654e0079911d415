"""What a pad calls its sides and the things written on it."""

from __future__ import annotations

from client.platform.language import N_, t
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.records.types import Head

_POINTS_FOR = {
    "key": N_("Key tile"),
    "capicu": N_("Capicú"),
    "chuchazo": N_("Chuchazo"),
    "premio": N_("Premio"),
    "pass": N_("Pass"),
    "salida": N_("Salida"),
    "corrido": N_("Pase corrido"),
    "fine": N_("Fine"),
    "penalty": N_("Penalty"),
}


def points_for(code: str) -> str:
    return t(_POINTS_FOR[code])


def signed(points: int) -> str:
    return f"−{-points}" if points < 0 else f"+{points}"


def player_name(players: list[str], seat: int) -> str:
    return players[seat] or t("Player {n}", n=seat + 1)


def side_names(rules: Rules, players: list[str], given: list[str]) -> list[str]:
    names = []
    for side, name in enumerate((given + [""] * 4)[: rules.side_count]):
        seats = rules.seats_of(side)
        name = name or " & ".join([players[seat] for seat in seats if players[seat]])
        usual = (t("Us"), t("Them"))[side] if rules.side_count == 2 else player_name(players, side)
        names.append(name or usual)
    return names


def side_names_of(head: Head) -> list[str]:
    players = [player["name"] for player in head["players"]]
    given = head.get("side_names")
    names = [str(name) for name in given] if isinstance(given, list) else []
    return side_names(rules_of(head), players, names)


def score_in_words(names: list[str], score: list[int]) -> str:
    return " · ".join([f"{name} {points}" for name, points in zip(names, score)])
