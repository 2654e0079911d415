"""The columns of a sheet that may say who is coming. Only a known yes starts ticked."""

from __future__ import annotations

from engine.lists.names import digits_in, split_struck
from engine.lists.words import (
    AGREEING,
    CANCELLED,
    NO,
    SPECTATING,
    WAITING,
    YES,
    doubt_in,
    folded,
    has,
    phrases,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Answer, Question

_FEW = 8
_TELLING = CANCELLED | WAITING | SPECTATING
_ATTENDANCE = phrases(
    "rsvp attend attending attendance come coming going make_it asistir asistiras asistira "
    "asistencia asiste vienes vendras viene"
)
_STATUSES = phrases(
    "status estado play playing join joining confirm confirmed jugar jugaras juegas participar "
    "participaras confirma confirmas confirmado confirmacion invitation invitacion"
)
_OPEN_QUESTIONS = phrases("how which why who where como cual cuantos cuantas quien donde")
_ASIDES = _OPEN_QUESTIONS | phrases(
    "what que member miembro socio socia paid payment pago pagado checked check_in partner pareja "
    "guests bring bringing traes need necesitas have tienes before antes first primera new nuevo "
    "vegetarian vegetariano newsletter marketing agree acepto"
)
_BOOKED = phrases(
    "attending attend accepted approved registered checked completed complete valid active paid "
    "confirmed asiste asistira asistire aprobado aprobada registrado registrada pagado pagada "
    "completado aceptado valido valida activo i im ill am will be can 1"
)
_HEDGES = NO | phrases("but if only pero solo")
FALSE = NO | phrases("0 falso faux falsch non nao nee nein none")


def _is_yes(value: str) -> bool:
    said = words(value)
    if doubt_in(value) or "?" in value or has(said, _HEDGES):
        return False
    if not said:
        return any([mark in value for mark in ("✅", "✓", "✔", "☑", "👍")])
    return said[0] in YES or all([word in AGREEING or word in _BOOKED for word in said])


def answer_in(cell: str) -> str:
    return split_struck(cell)[0].replace("\n", " ")


def attendance(heading: str, cells: list[str], is_other: bool) -> int:
    """How surely a column says who is coming: 2 by its heading, 1 by its values alone, or 0."""
    said = words(heading)
    given = [cell.lower() for cell in cells if cell]
    values = set(given)
    if not values or has(said, _OPEN_QUESTIONS):
        return 0
    if _is_about_leaving(heading):
        return 2
    if any(["@" in value or digits_in(value) > 3 for value in given[:3]]):
        return 0
    if has(said, _ATTENDANCE) or (has(said, _STATUSES) and not has(said, _ASIDES)):
        return 2
    if is_other or has(said, _ASIDES) or len(values) > _FEW:
        return 0
    if all([value.isdigit() for value in values]):
        return int(values == {"0", "1"} or (values == {"1"} and len(given) < len(cells)))
    is_asked = "?" in heading or has([folded(value) for value in values], FALSE)
    is_choice = is_asked and 1 < len(values) < min(4, len(given))
    # Where some have plainly dropped out, the column is about coming, whatever its other words.
    has_refusal = any([doubt_in(value) == "out" for value in values])
    is_choice = is_choice or (has_refusal and len(values) < len(given) == len(cells))
    return int(is_choice or any([_is_yes(value) for value in values if not value.isdigit()]))


def _is_about_leaving(heading: str) -> bool:
    """Whether a heading is like `Refunded?`, under which the good answer is no."""
    said = words(heading)
    return len(said) < 4 and not has(said, YES) and doubt_in(heading) in ("out", "waiting")


def question(
    column: int, heading: str, cells: list[str], is_status: bool, is_other: bool
) -> Question | None:
    """A column's values to tick. Outside a status, only such as `Refunded` start unticked.

    A few repeated values are always asked about, unless the heading says what else they are.
    """
    found: dict[str, Answer] = {}
    is_unknown = not is_other and not has(words(heading), _ASIDES)
    said = [c for c in cells if is_status or _is_remark(c) or (is_unknown and _is_count(c))]
    for value in [answer_in(cell) for cell in said]:
        blank: Answer = {"value": value, "count": 0, "is_ticked": True}
        found.setdefault("@" + value.lower(), blank)["count"] += 1  # Brython sorts digits
    answers = list(found.values())
    given = [each["value"] for each in answers if each["value"]]
    for each in answers:
        value = each["value"]
        if not is_status:
            each["is_ticked"] = not has(words(value), _TELLING)
        elif _is_about_leaving(heading):
            each["is_ticked"] = not value or all([w in FALSE for w in words(value)[:2] or ["?"]])
        elif value:
            each["is_ticked"] = _is_yes(value)
        else:  # a blank is good news where only those who left are marked
            each["is_ticked"] = all([has(words(other), CANCELLED) for other in given])
    may_tell = (is_unknown and len(given) < len(said)) or any([_is_yes(value) for value in given])
    is_choice = 1 < len(given) <= _FEW and may_tell
    if is_status or is_choice or not all([each["is_ticked"] for each in answers]):
        return {"column": column, "heading": heading, "answers": answers}
    return None


def _is_count(cell: str) -> bool:
    return len(cell) == 1 and cell.isdigit()


def _is_remark(cell: str) -> bool:
    return cell[:1].isalpha() and len(cell) < 30 and "@" not in cell and cell.count(" ") < 4
