"""Works out what sort of roll a new macro is, and who will hold it."""

import re
from typing import Any

from bot.macros import MacroSort
from bot.table import Table
from cogs.macros.records import Holder
from rules.errors import Refusal, Unknown
from rules.text import bracketed, fold, listing, say, sentences

Sort = MacroSort[Any]


def can_roll(sort: Sort, holder: Holder) -> bool:
    return holder is None or sort.sheets in (None, holder.kind)


def parse_macro(table: Table, text: str, holders: list[Holder]) -> tuple[Holder, Sort, str]:
    """Returns the first holder who could roll the text, its sort, and the text as it was read.

    A character's game is tried before plain dice, and for a member, dice before the games.
    """
    sorts = table.registry.of(MacroSort).values()
    games, general = ([s for s in sorts if bool(s.sheets) == own] for own in (True, False))
    tries: list[tuple[Holder, Sort]] = [
        (holder, sort) for holder in holders if holder for sort in games
    ]
    tries += [(holders[0], sort) for sort in general]
    tries += [(None, sort) for sort in games if None in holders]
    refusals: list[tuple[Sort, Refusal]] = []
    for holder, sort in tries:
        if can_roll(sort, holder):
            try:
                return holder, sort, sort.check(text)
            except Refusal as refusal:
                refusals.append((sort, refusal))
    tried = {sort.key: sort for sort, _ in refusals}.values()
    ways = (bracketed(sort.noun, sort.example) for sort in tried)
    advice = say("A macro here can be {sorts}.", sorts=listing(ways, "or"))
    raise Refusal(sentences(_likeliest_refusal(text, refusals), advice))


def _likeliest_refusal(text: str, refusals: list[tuple[Sort, Refusal]]) -> Refusal:
    """Returns the refusal of the sort that was most likely meant."""
    like_dice = bool(re.match(r"[-+({\[0-9]|d[0-9%f]", fold(text)))

    def distance(tried: tuple[Sort, Refusal]) -> tuple[bool, bool]:
        sort, refusal = tried
        unrecognised = isinstance(refusal, Unknown) and not refusal.near
        return like_dice == bool(sort.sheets), unrecognised

    return min(refusals, key=distance)[1]
