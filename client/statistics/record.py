"""A whole history in three figures: matches, six loves and the winning streak."""

from __future__ import annotations

from client.platform.language import t, tn
from client.platform.storage.history_index import newest_on
from client.platform.storage.matches import ANY, shelf
from client.statistics.tally import count_everything
from client.statistics.totals import opposition
from client.ui.markup import Markup, h

_PAGE = 20


async def _latest(result: str, after: str, most: int) -> list[str]:
    """The places in History of the latest counted matches with a result, back as far as `after`."""
    wanted, before = shelf(ANY, ANY, result), None
    found: list[str] = []
    while True:
        page = await newest_on(wanted, before, min(most, _PAGE))
        for key, entry in page:
            if key[len(wanted) :] <= after or len(found) == most:
                return found
            if opposition(entry["head"]):
                found.append(key[len(wanted) :])
        if not page:
            return found
        before = page[-1][0]


async def winning_streak() -> int:
    """How many matches have been won since the last that was lost. Raises StorageError."""
    last_loss = await _latest("lost", "", 1)
    return len(await _latest("won", last_loss[0] if last_loss else "", 10**6))


def _figure(what: str, *lines: str) -> Markup:
    """Lines such as "12 won", each with its number large."""
    parts = [line.partition(" ") for line in lines]
    return h("div", h("dt", what), [h("dd", h("b", count), " ", unit) for count, _, unit in parts])


async def my_record() -> Markup | None:
    """My record against everyone, or None before a match has ended. Raises StorageError."""
    totals = list((await count_everything(lambda _: None)).values())
    won, lost = [sum([each.matches[side] for each in totals]) for side in (0, 1)]
    given, taken = [sum([each.feats["six_love"][side] for each in totals]) for side in (0, 1)]
    if not won + lost:
        return None
    streak = await winning_streak()
    return h(
        "dl.record",
        _figure(t("Matches"), tn("{n} win", "{n} wins", won), tn("{n} loss", "{n} losses", lost)),
        _figure(t("Six loves"), t("{n} given", n=given), t("{n} taken", n=taken)),
        _figure(t("Streak"), tn("{n} win in a row", "{n} wins in a row", streak)),
    )
