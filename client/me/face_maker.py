"""Making my face, a part at a time, and choosing my flag. Each choice is kept at once."""

from __future__ import annotations

from client.me.flags import flag_field
from client.me.player import my_player
from client.platform.language import N_, t
from client.platform.settings import change_setting, setting
from client.ui.controls import choice
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.screen import Screen
from engine.profile.faces import PARTS, face_from_name, is_face, make_face, parts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import FieldValue

_WORDS = {
    "skin": N_("Skin"), "hair": N_("Hair"), "colour": N_("Hair colour"), "hat": N_("Hat"),
    "glasses": N_("Glasses"), "extra": N_("Extras"), "shirt": N_("Shirt"),
    "fair": N_("Fair skin"), "olive": N_("Olive skin"), "tan": N_("Tan skin"),
    "deep": N_("Deep brown"), "dark": N_("Darkest brown"),
    "short": N_("Short hair"), "bald": N_("Bald"), "afro": N_("Afro"), "bob": N_("Bob"),
    "long": N_("Long hair"), "bun": N_("Bun"), "locs": N_("Locs"), "braids": N_("Braids"),
    "curls": N_("Curls"), "parted": N_("Side parting"), "puffs": N_("Puffs"),
    "receding": N_("Receding"),
    "black": N_("Black"), "brown": N_("Brown"), "grey": N_("Grey"), "white": N_("White"),
    "red": N_("Red"), "blond": N_("Blond"), "green": N_("Green"), "pink": N_("Pink"),
    "blue": N_("Blue"), "gold": N_("Yellow"), "purple": N_("Purple"),
    "none": N_("Nothing"), "cap": N_("Cap"), "straw": N_("Straw hat"), "wrap": N_("Head wrap"),
    "flat": N_("Flat cap"), "church": N_("Church hat"), "tam": N_("Tam"), "band": N_("Headband"),
    "crown": N_("Crown"),
    "square": N_("Square glasses"), "round": N_("Round glasses"), "shades": N_("Sunglasses"),
    "moustache": N_("Moustache"), "beard": N_("Beard"), "goatee": N_("Goatee"),
    "earrings": N_("Earrings"), "lipstick": N_("Lipstick"), "flower": N_("Flower"),
}  # fmt: skip


def _my_parts() -> dict[str, str]:
    made = setting("face")
    return parts_of(made if is_face(made) else face_from_name(setting("name")))


class FaceMaker(Screen):
    def open(self) -> None:
        self._part = "skin"
        self._flag = flag_field(setting("flag") or "")
        self._draw()

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "part":
            self._part = value
        elif name == "flag":
            change_setting("flag", value)
            self._flag = flag_field(value)
        else:
            change_setting("face", make_face(**{**_my_parts(), name: value}))
        self._draw()

    def _draw(self) -> None:
        part, mine = self._part, _my_parts()
        shown = {**mine, "hat": "none"} if part in ("hair", "colour") else mine
        options = [
            (each, [face({"face": make_face(**{**shown, part: each})}), _unseen(each)])
            for each in PARTS[part]
        ]
        self.show_page(
            t("Make my face"),
            h("div.mirror", face(my_player()), self._flag),
            choice(
                t("Change"), "part", [(each, t(_WORDS[each])) for each in PARTS], part, ".parts"
            ),
            choice(t(_WORDS[part]), part, options, mine[part], ".looks"),
            h("div.dock", h("button.primary", t("Done"), do="back")),
        )


def _unseen(word: str) -> Markup:
    return h("span.unseen", t(_WORDS[word]))
