"""`Gear` for a game whose things are only carried, and have no prices or slots."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.render.notices import announce
from bot.render.remarks import with_remarks
from bot.scenes import short_ids
from bot.scenes.gear import Gear
from bot.scenes.loot import Loot
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Posts
from rules.counts import with_count
from rules.errors import Refusal
from rules.remarks import read_with_remarks
from rules.text import Text, listing, say

S = TypeVar("S")


@dataclass(frozen=True)
class PlainGear(Generic[S]):
    """The actions of a game whose things have no rules of their own but those of its `Loot`."""

    loot: Loot[S, Any]
    read: Callable[[str], Sequence[Any]]

    def gear(self, example: Text, usual: Sequence[Any]) -> Gear[S]:
        """Returns it as `Gear`, which offers those things."""
        offered = [(self.loot.shown(each), str(self.loot.shown(each))) for each in usual]
        return Gear(self._listed, self._add, self._drop, self._give, example, offered)

    def _marked(self, sheet: S) -> dict[str, tuple[Any, int]]:
        counts = Counter(self.loot.carried(sheet)).items()
        return {short_ids.of_text(f"{n} {self.loot.shown(t)}"): (t, n) for t, n in counts}

    def _listed(self, sheet: S) -> dict[str, Text]:
        return {m: with_count(self.loot.shown(t), n) for m, (t, n) in self._marked(sheet).items()}

    async def _add(self, table: Table, character: Record[S], typed: str) -> Posts:
        read, sheet = read_with_remarks(self.read, typed), character.value
        if not read.value:
            raise Refusal("Name what to add, with commas between things.")
        for thing in read.value:
            sheet = self.loot.take(sheet, thing).sheet
        await table.put(character, sheet)
        things = listing(with_count(self.loot.shown(t), n) for t, n in Counter(read.value).items())
        table.log(say("{who} now carries {things}", who=character.name, things=things), character)
        return with_remarks([], read.remarks)

    async def _drop(self, table: Table, character: Record[S], mark: str) -> Posts:
        thing, _ = self._marked(character.value)[mark]
        await table.put(character, self.loot.remove(character.value, thing))
        said = say("{who} drops {item}.", who=character.name, item=self.loot.shown(thing))
        table.log(said, character)
        return []

    async def _give(self, table: Table, giver: Record[S], mark: str, taker: Record[S]) -> Posts:
        thing, _ = self._marked(giver.value)[mark]
        await table.put(giver, self.loot.remove(giver.value, thing))
        try:
            await table.put(taker, self.loot.take(taker.value, thing).sheet)
        except Refusal:
            if table.sees(taker):  # Otherwise a refusal would tell what the NPC carries.
                raise
        table.mark_for_recap()
        item = self.loot.shown(thing)
        title = say("{who} hands {item} to {taker}", who=giver.name, item=item, taker=taker.name)
        return [await announce(table, title, (), giver, taker)]
