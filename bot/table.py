"""The table as one action sees it: the records, the dice, the settings, and who is asking."""

from dataclasses import dataclass, field
from typing import Any

from bot.registry import HouseRule, Registry
from bot.store.journal import Action, Viewer
from bot.store.records import Kind, Record
from bot.store.server import Server
from bot.store.store import Store
from bot.store.unit import Actor, Unit
from rules.dice import Dice
from rules.errors import Refusal
from rules.text import clip


@dataclass(frozen=True)
class Settings:
    gm_role: int = 0
    house_rules: dict[str, str] = field(default_factory=dict)


SETTINGS = Kind("settings", Settings)
SETTINGS_KEY = "server"


class Table(Unit):
    """A unit of work that is also the `Dice`, so that the journal sees every face."""

    def __init__(
        self, server: Server, actor: Actor, store: Store, registry: Registry, dice: Dice
    ) -> None:
        super().__init__(server, actor)
        self.store = store
        self.registry = registry
        self.settings = Settings()
        self._dice = dice

    async def prepare(self) -> None:
        if record := await self.get(SETTINGS, SETTINGS_KEY):
            self.settings = record.value

    def before(self) -> "Table":
        """The table without this step's changes."""
        table = Table(self.server, self.actor, self.store, self.registry, self._dice)
        table.settings = self.settings
        return table

    def roll(self, sides: int) -> int:
        face = self._dice.roll(sides)
        self.faces.append((sides, face))
        return face

    def house(self, rule: HouseRule) -> str:
        chosen = self.settings.house_rules.get(rule.name, "")
        return chosen if chosen in rule.values else rule.default

    @property
    def gm(self) -> bool:
        return self.actor.manager or self.settings.gm_role in self.actor.roles

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.actor.user, self.gm)

    def sees(self, record: Record[Any]) -> bool:
        return self.viewer.sees(record.visibility, record.owner)

    def controls(self, record: Record[Any]) -> bool:
        return self.gm or record.owner == self.actor.user

    def require_gm(self, to: str, title: str = "a GM") -> None:
        if not self.gm:
            raise Refusal(
                f"Only {title} can {to}. That takes Manage Server, or the GM role in /settings."
            )

    def require_manager(self, to: str) -> None:
        if not self.actor.manager:
            raise Refusal(f"It takes Manage Server to {to}.")

    def require_control(self, record: Record[Any], whose: str = "") -> None:
        if not self.controls(record):
            gm = self.registry.gm_title(record.kind)
            raise Refusal(
                f"{whose or record.name} is not yours. Only the owner or {gm} can do that."
            )

    def require_roller(self, roll: Record[Any], character: Record[Any] | None) -> None:
        """A roll follows its character, who may have changed hands. A hidden one needs both."""
        self.require_control(character or roll, "That roll")
        if roll.hidden:
            self.require_control(roll, "That roll")

    def describe(self, action: Action) -> str:
        """An action's name for this viewer, which gives away nothing hidden."""
        first = action.first
        elsewhere = first.channel != self.actor.channel and not self.actor.manager
        barred = elsewhere and first.room not in self.actor.rooms()
        if barred or not self.viewer.sees(first.visibility, first.owner):
            return f"#{action.number} (hidden)"
        return f"#{action.number} {clip(action.headline, 200)}"
