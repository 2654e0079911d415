"""A log of edits, read as registers. Copies that hold the same edits read the same."""

from __future__ import annotations

from engine.edits.edit import LAST_CLOCK, MOST_REPLACED, in_order, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from engine.edits.types import Edit


class Log:
    """Values are shared with the edits that hold them, so never change one in place."""

    def __init__(self, edits: Iterable[Edit] = ()) -> None:
        self.clock = 0
        self._ids: dict[str, bool] = {}
        self._registers: dict[str, list[Edit]] = {}
        self._keys: list[str] | None = None
        self.add(edits)

    def __len__(self) -> int:
        return len(self._ids)

    def __bool__(self) -> bool:
        """An empty log is still a log."""
        return True

    def add(self, edits: Iterable[Edit]) -> list[Edit]:
        """Takes edits in any order, any number of times. Returns those that were new."""
        added = []
        for edit in edits:
            if edit["id"] in self._ids:
                continue
            self._ids[edit["id"]] = True
            added.append(edit)
            if edit["clock"] > self.clock:
                self.clock = edit["clock"]
            register = self._registers.get(edit["key"])
            if register is None:
                self._registers[edit["key"]] = [edit]
                self._keys = None
            else:
                register.append(edit)
                if place(edit) < place(register[-2]):
                    register.sort(key=place)
                    self._keys = None
        return added

    def write(
        self, changes: Mapping[str, object], by: str, new_id: Callable[[], str]
    ) -> list[Edit]:
        """Makes and adds an edit for each value that changes something or settles a clash."""
        made: list[Edit] = []
        for key, value in changes.items():
            if [edit["value"] for edit in self.standing(key)] != [value]:
                edit: Edit = {
                    "id": new_id(),
                    "clock": min(self.clock + 1, LAST_CLOCK),
                    "by": by,
                    "key": key,
                    "value": value,
                    "replaces": [seen["id"] for seen in self._unreplaced(key)[-MOST_REPLACED:]],
                }
                made += self.add([edit])
        return made

    def edits(self) -> list[Edit]:
        return in_order([edit for register in self._registers.values() for edit in register])

    def history(self, key: str) -> list[Edit]:
        return list(self._registers.get(key, []))

    def standing(self, key: str) -> list[Edit]:
        """The edits that nothing replaces, one for each different value. Two are a clash."""
        edits = self._unreplaced(key)[-MOST_REPLACED:]  # comparing values is quadratic
        if len(edits) < 2:
            return list(edits)
        values = [edit["value"] for edit in edits]
        return [edit for at, edit in enumerate(edits) if values[at] not in values[at + 1 :]]

    def value(self, key: str, default: object = None) -> object:
        """In a clash, the last in the agreed order; but a removal never hides another's edit."""
        found = default
        for edit in self._unreplaced(key):
            if edit["value"] is not None:
                found = edit["value"]
        return found

    def items(self, prefix: str = "") -> list[tuple[str, object]]:
        """What has a value, in the order in which it was first written."""
        pairs = [(key, self.value(key)) for key in self.written_keys(prefix)]
        return [pair for pair in pairs if pair[1] is not None]

    def keys(self, prefix: str = "") -> list[str]:
        return [key for key, _ in self.items(prefix)]

    def clashes(self, prefix: str = "") -> list[str]:
        return [key for key in self.written_keys(prefix) if len(self.standing(key)) > 1]

    def written_keys(self, prefix: str = "") -> list[str]:
        """Like `keys`, with those whose value was removed."""
        if self._keys is None:
            firsts = in_order([register[0] for register in self._registers.values()])
            self._keys = [edit["key"] for edit in firsts]
        return [key for key in self._keys if key.startswith(prefix)]

    def _unreplaced(self, key: str) -> list[Edit]:
        register = self._registers.get(key, [])
        if len(register) < 2:
            return register
        replaced = {name for edit in register for name in edit["replaces"]}
        return [edit for edit in register if edit["id"] not in replaced]
