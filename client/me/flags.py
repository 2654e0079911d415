"""The flags to choose from, named by the browser in the app's language."""

from __future__ import annotations

from browser import window

from client.platform.language import current_language, t
from client.ui.markup import Markup, h

_CARIBBEAN = """
AG AI AW BB BL BM BQ BS BZ CO CU CW DM DO GD GF GP GY HT JM KN KY LC MF MQ MS PA PR SR SX TC TT VC
VE VG VI
""".split()
_EVERYWHERE = """
AD AE AF AG AI AL AM AO AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BW
BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES
ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GT GU GW GY HK HN HR HT HU ID IE IL
IM IN IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA
MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU
NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SK SL SM
SN SO SR SS ST SV SX SY SZ TC TD TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG US UY UZ VA VC VE VG
VI VN VU WF WS XK YE YT ZA ZM ZW
""".split()


def flag_field(chosen: str) -> Markup:
    """A list of countries, with those round the Caribbean first."""
    language = current_language()
    names = window.Intl.DisplayNames.new([language], {"type": "region"})

    def group(label: str, codes: list[str]) -> Markup:
        named = [(names.of(code), code) for code in codes]
        named.sort(key=lambda each: window.String.prototype.normalize.call(each[0], "NFD"))
        options = [h("option", name, value=code, selected=code == chosen) for name, code in named]
        return h("optgroup", options, LABEL=label)  # in lower case it would be aria-label

    groups = [
        h("option", t("No flag"), value=""),
        group(t("The Caribbean"), _CARIBBEAN),
        group(t("Everywhere else"), [code for code in _EVERYWHERE if code not in _CARIBBEAN]),
    ]
    return h("div.field", h("span", t("Flag")), h("select", groups, name="flag", label=t("Flag")))
