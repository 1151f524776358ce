"""Everything that the loaded cogs have registered."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar

from bot.guides import CommandInfo, Guide
from bot.parts import Part
from bot.settings import HouseRule
from bot.sheets import A_GM, SheetType
from bot.store.records import Kind
from rules.errors import Refusal
from rules.text import Text, fold, listing, quote

P = TypeVar("P", bound=Part)


class Registry:
    """The kinds and parts of every cog, each found by its key."""

    def __init__(self) -> None:
        self.commands: list[CommandInfo] = []
        self.kinds: dict[str, Kind[Any]] = {}
        self._parts: dict[type[Part], dict[str, Any]] = defaultdict(dict)
        self.sheets: dict[str, SheetType[Any]] = self._parts[SheetType]
        self.house_rules: dict[str, HouseRule] = self._parts[HouseRule]
        # In order of rank.
        self.guides: dict[str, Guide] = self._parts[Guide]

    def add(self, *parts: Part | Kind[Any]) -> None:
        """Registers parts. Raises for anything else, and for a key that another part has."""
        for part in parts:
            if isinstance(part, Kind):
                _add_once(self.kinds, part.name, part)
            elif not isinstance(part, Part):
                raise TypeError(f"{part!r} is not a part that can be registered.")
            elif _add_once(self._parts[part.part_type], part.key, part):
                self.add(*part.dependencies())
        for guide in sorted(self.guides.values(), key=lambda guide: guide.rank):
            self.guides[guide.title] = self.guides.pop(guide.title)

    def of(self, part_type: type[P]) -> Mapping[str, P]:
        """Returns the parts of one type, such as `View` or `Route`, by key."""
        return self._parts[part_type]

    @property
    def sheet_kinds(self) -> list[Kind[Any]]:
        """The kind that each game's characters are stored as."""
        return [each.kind for each in self.sheets.values()]

    def sheets_of(self, kind: Kind[Any]) -> SheetType[Any]:
        """Returns the game whose characters are of that kind."""
        return next(each for each in self.sheets.values() if each.kind is kind)

    def find_game(self, name: str) -> SheetType[Any] | None:
        """Returns the game with that key or title, or whose guide has that title."""
        if name in self.sheets:
            return self.sheets[name]
        guides = {guide.title: self.sheets.get(guide.sheets) for guide in self.guides.values()}
        names = guides | {sheets.title: sheets for sheets in self.sheets.values()} | self.sheets
        wanted = re.sub(r"[ _-]", "", fold(name[:100]))
        return next((s for n, s in names.items() if re.sub(r"[ _-]", "", fold(n)) == wanted), None)

    def game(self, name: str) -> SheetType[Any]:
        """Returns the game of that name, or refuses one that the host has left out."""
        if sheets := self.find_game(name):
            return sheets
        games = listing(self.sheets)
        raise Refusal("This bot plays {games}, and not {typed}.", games=games, typed=quote(name))

    def gm_title(self, kind: Kind[Any]) -> Text:
        """Returns what the game that a kind belongs to calls its GM."""
        sheets = self.sheets.get(kind.name.partition(".")[0])
        return sheets.gm_title if sheets else A_GM


def _add_once(parts: dict[str, Any], key: str, part: object) -> bool:
    """Returns whether the part is new."""
    new = key not in parts
    if parts.setdefault(key, part) is not part:
        raise ValueError(f"Two of {type(part).__name__} are registered as {key!r}.")
    return new
