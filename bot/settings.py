"""The settings of a server or a campaign: the GM role, and the house rules that games offer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.parts import Part
from bot.store.cache import SERVER_KEY
from bot.store.records import keep, stored


@dataclass(frozen=True, eq=False)
class HouseRule(Part):
    """A ruling that a server can change: its values and their meanings, the default first."""

    name: str
    values: Mapping[str, str]
    # The title of the game that it is for.
    game: str = ""

    @property
    def key(self) -> str:
        """Its name."""
        return self.name

    @property
    def default(self) -> str:
        """The value that stands until a GM picks another."""
        return next(iter(self.values))


@dataclass(frozen=True)
class Settings:
    """What /settings has changed. A campaign has its own, in which the role is unused."""

    gm_role: int = 0
    house_rules: dict[str, str] = field(default_factory=dict)


SETTINGS = stored("settings", Settings, forget=keep)
SETTINGS_KEY = SERVER_KEY
