"""The fields that say how a night is run: its system, its rounds or legs, and its playoff."""

from __future__ import annotations

from client.platform.language import N_, t, tn
from client.ui.controls import dropdown
from client.ui.markup import h
from engine.tournament.about import MOST_ROUNDS, playoff_of, system_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.tournament.types import Format, Schedule

SYSTEM_NAMES = {"swiss": N_("Swiss"), "round-robin": N_("Round robin"), "knockout": N_("Knockout")}
_SYSTEM_NOTES = {
    "swiss": N_("A few rounds, each against a team that is doing about as well."),
    "round-robin": N_("Everyone meets everyone."),
    "knockout": N_("Lose once, and you are out."),
}
_PLAYOFFS = [
    (0, N_("None: the table decides")),
    (2, N_("A final for the top two")),
    (4, N_("The top four")),
    (8, N_("The top eight")),
]


def schedule_in_words(schedule: Schedule) -> str:
    """Such as "Swiss, 3 rounds, then a final"."""
    system, playoff = system_of(schedule), playoff_of(schedule)
    parts = [t(SYSTEM_NAMES[system])]
    if system == "swiss":
        parts.append(tn("{n} round", "{n} rounds", schedule["rounds_planned"]))
    if system == "round-robin" and schedule.get("legs") == 2:
        parts.append(t("two legs"))
    if system != "knockout" and playoff:
        parts.append(t("then a final") if playoff == 2 else t("then a playoff of {n}", n=playoff))
    return ", ".join(parts)


def _rounds_field(rounds: int, teams: int) -> Content:
    warning = t("Fewer than 3 rounds leaves many teams level.") if rounds < 3 else ""
    if teams == 3 and rounds < 6:
        warning = t("Three teams need 6 rounds to meet twice; 3 rounds give only two matches each.")
    options = [(n, str(n)) for n in range(1, MOST_ROUNDS + 1)]
    return [dropdown(t("Rounds"), "rounds", options, rounds), h("p.problem", warning)]


def system_fields(night: Format, rounds: int, teams: int = 0, has_begun: bool = False) -> Content:
    """Makes the fields `system`, `rounds`, `legs` and `playoff`, as far as they apply."""
    system = system_of(night)
    systems = [(each, t(name)) for each, name in SYSTEM_NAMES.items()]
    legs = [(1, t("One: teams meet once")), (2, t("Two: teams meet twice"))]
    playoffs = [(size, t(words)) for size, words in _PLAYOFFS]
    return h(
        "div.stack",
        h("b", t(SYSTEM_NAMES[system]))
        if has_begun
        else dropdown(t("System"), "system", systems, system),
        h("p.note", t(_SYSTEM_NOTES[system])),
        system == "swiss" and _rounds_field(rounds, teams),
        system == "round-robin" and dropdown(t("Legs"), "legs", legs, night.get("legs", 1)),
        system != "knockout" and dropdown(t("Playoff"), "playoff", playoffs, playoff_of(night)),
    )


def setting_in(name: str, value: str) -> tuple[str, str | int] | None:
    """The setting and the value that a change to one of these fields means."""
    if name in ("rounds", "legs", "playoff"):
        return "rounds_planned" if name == "rounds" else name, int(value)
    return (name, value) if name == "system" else None
