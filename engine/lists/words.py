"""What people write beside a name, in English and Spanish.

Text is compared folded: in lower case, with no accents or punctuation.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt

INVISIBLE = "\u00ad\u200b\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068"
INVISIBLE += "\u2069\ufe0e\ufe0f\ufeff"
_SILENT = "'’‘ʼ`´′" + INVISIBLE
# Each letter, then the letters that Unicode takes apart into it and some accents.
_ACCENTED = """
aàáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ bḃḅḇ cçćĉċčḉ dďḋḍḏḑḓ eèéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệ fḟ
gĝğġģǧǵḡ hĥȟḣḥḧḩḫẖ iìíîïĩīĭįǐȉȋḭḯỉị jĵǰ kķǩḱḳḵ lĺļľḷḹḻḽ mḿṁṃ nñńņňǹṅṇṉṋ
oòóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợ pṕṗ rŕŗřȑȓṙṛṝṟ sśŝşšșṡṣṥṧṩ tţťțṫṭṯṱẗ
uùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự vṽṿ wŵẁẃẅẇẉẘ xẋẍ yýÿŷȳẏẙỳỵỷỹ zźżžẑẓẕ
"""
_UNACCENTED = {letter: run[0] for run in _ACCENTED.split() for letter in run[1:]}


def words(text: str) -> list[str]:
    found = []
    for word in text.lower().split():
        if word.isascii() and word.isalnum():
            found.append(word)
        else:
            found += "".join([_plain(letter) for letter in word]).split()
    return found


def _plain(letter: str) -> str:
    """A letter without its accent, nothing for an apostrophe or an accent, or else a space."""
    if letter in _SILENT or "\u0300" <= letter < "\u0370":
        return ""
    is_in_word = letter.isalnum() or "\u0370" <= letter < "\u2000"
    return _UNACCENTED.get(letter, letter) if is_in_word else " "


def folded(text: str) -> str:
    return " ".join(words(text))


def phrases(listed: str) -> set[str]:
    """The set of phrases in a text, where spaces part them and underscores join their words."""
    return {phrase.replace("_", " ") for phrase in listed.split()}


def has(said: list[str], known: set[str]) -> bool:
    """Whether any run of up to three of the words is a known phrase."""
    for index, word in enumerate(said):
        run = word
        for following in said[index + 1 : index + 3]:
            if run in known:
                return True
            run += " " + following
        if run in known:
            return True
    return False


WAITING = phrases(
    "waiting waitlist waitlisted wait_list wait_listed reserve reserves sub subs substitute "
    "substitutes standby stand_by backup backups alternates espera suplente suplentes reserva "
    "reservas sustituto sustitutos"
)
MAYBE = phrases(
    "maybe maybes tentative perhaps possibly might probably unsure not_sure tbc unconfirmed "
    "undecided let_you_know tal_vez talvez quiza quizas a_lo_mejor posiblemente duda dudas dudoso "
    "dudosos por_confirmar sin_confirmar no_se no_estoy_seguro no_estoy_segura aviso"
)
CANCELLED = phrases(
    "cancelled canceled cancellations refunded declined withdrawn withdrew transferred void voided "
    "deleted rejected not_attending not_coming not_going not_playing cant_make cant_come "
    "cannot_attend no_show cancelado cancelada cancelados canceladas cancelo reembolsado "
    "reembolsada devuelto devuelta anulado anulada rechazado transferido transferida baja bajas "
    "no_asiste no_asistira no_asistire no_asisten no_va no_van no_voy no_viene no_vienen no_puede "
    "no_pueden no_puedo no_juega no_juegan"
)
REFUSING = CANCELLED | phrases(
    "cant cannot wont out sick unable absent apologies next_time take_me_off not_this im_not "
    "no_podre no_podra no_llego no_ire no_cuenten yo_no hoy_no me_bajo quitame quitenme borrame "
    "borrenme sacame saquenme enfermo enferma fuera ausente ausentes"
)
NO = phrases("no n nope nah false not paso")
YES = phrases("yes y si true x yep yeah yup ok s verdadero oui wi vrai sim ja waar wahr")
AGREEING = (YES - {"y", "s", "ja"}) | phrases(
    "in me mee too same add count coming there playing going down definitely sure present ready "
    "voy vamos yo apunto apuntame apuntenme anoto anotame anotenme ponme ponganme agregame "
    "conmigo tambien presente dale claro estare ahi alli dentro sumo uno entro confirmo "
    "confirmado confirmada listo lista juego"
)
SPECTATING = phrases(
    "spectator spectators watching audience donation espectador espectadores espectadora publico "
    "donacion donativo a_mirar"
)
STATUS_NOTES = phrases(
    "paid unpaid confirmed late pagado pagada pago confirmado confirmada tarde pendiente ok"
)
BLANKS = NO | phrases("na n_a none nobody ninguno ninguna nadie no_tengo sin_pareja")
PLACEHOLDERS = phrases(
    "guest friend partner tbd tba open empty available spot anyone someone anonymous unknown "
    "requested invitado invitada amigo amiga pareja acompanante libre vacante disponible anonimo"
)
TITLES = phrases(
    "domino dominoes dominos tournament tourney torneo signup signups sign_up list lista listado "
    "sheet hoja night noche inscripcion inscripciones inscritos roster report informe total "
    "totals totales exported generated cafe club bar date fecha time hora venue lugar place "
    "location where when donde cuando address direccion entry entrada fee cost costo precio "
    "cuota prize prizes premio premios rules reglas note notes nota notas bring traer contact "
    "contacto organiser organizer organizador monday tuesday wednesday thursday friday saturday "
    "sunday lunes martes miercoles jueves viernes sabado este_domingo el_domingo tonight pm"
)
SENTENCES = phrases(
    "at for your you we our is are please pls thanks thank hi hello everyone need needs looking "
    "starts welcome en para por que su tu un una sus hay favor gracias hola todos traigan trae "
    "traen busco busca necesito faltan quedan vemos apuntense anotense bienvenidos buenas buenos"
)
PLAYERS = phrases(
    "name names fullname firstname nombre nombres player players jugador jugadora jugadores "
    "jugadoras participant participants participante participantes attendee attendees asistente "
    "asistentes guests invitados members miembros socios integrante integrantes confirmed "
    "confirmados playing going coming signed_up apuntados anotados inscritos teams equipos pairs "
    "parejas titulares in van juegan"
)
TEAMS = phrases("team equipo pair pareja couple table mesa duo dupla")


def doubt_in(note: str) -> Doubt | None:
    """What a remark says about whether someone is playing."""
    if not note.strip():
        return None
    said = words(note)
    if has(said, MAYBE) or any([mark in note for mark in "❓❔🤔"]):
        return "maybe"
    if has(said, SPECTATING):
        return "not_playing"
    is_refusal = has(said, REFUSING) and not has(said, {"cant wait", "wont miss"})
    if is_refusal or " ".join(said) in NO or any([mark in note for mark in "❌✖❎🚫👎"]):
        return "out"
    return "waiting" if has(said, WAITING) else None
