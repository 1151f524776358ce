"""A server's campaigns, and the settings of the server or of each campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.parts import Part
from bot.store.cache import SERVER_KEY
from bot.store.records import keep, stored
from bot.store.unit import Actor
from rules.errors import Refusal
from rules.text import Text


@dataclass(frozen=True, eq=False)
class HouseRule(Part):
    """A ruling that a server can change: its values and their meanings, the default first."""

    name: str
    values: Mapping[str, Text]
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
    # The keys of the games that are offered here. With none, all are.
    games: tuple[str, ...] = ()
    # A language's code. With none, a campaign has its server's, and a DM its member's.
    language: str = ""


SETTINGS = stored("settings", Settings, forget=keep)
SETTINGS_KEY = SERVER_KEY


# A channel's id, its parent's if it is a thread, and its category's, which is None if unknown.
Lineage = tuple[int, int, int | None]


@dataclass(frozen=True)
class ChannelInfo:
    """A channel, thread, forum or category, and the channels known to be inside it."""

    lineage: Lineage
    category: bool = False
    inside: tuple[Lineage, ...] = ()

    @property
    def id(self) -> int:
        """Its own id."""
        return self.lineage[0]


@dataclass(frozen=True)
class Campaign:
    """A set of channels with its own GMs and records. Its `id` is the step that made it."""

    id: int
    title: str
    gms: tuple[int, ...] = ()
    # Channels, threads and forums.
    channels: tuple[int, ...] = ()
    categories: tuple[int, ...] = ()

    @property
    def places(self) -> tuple[int, ...]:
        """The ids of its categories and channels."""
        return self.categories + self.channels


@dataclass(frozen=True)
class Campaigns:
    """All of a server's campaigns in one record, so that one read finds any channel's."""

    each: tuple[Campaign, ...] = ()

    def get(self, id: int) -> Campaign | None:
        """The campaign with that id, unless it has been deleted."""
        return next((campaign for campaign in self.each if campaign.id == id), None)

    def at(self, *places: int | None) -> Campaign | None:
        """Returns the campaign of the first of those channels that is linked to one."""
        return next((c for place in places for c in self.each if place in c.places), None)

    def of(self, actor: Actor) -> Campaign | None:
        """Returns the campaign of the actor's channel, else of its parent, else of its category."""
        found = self.at(actor.channel, actor.parent, actor.category)
        if not found and actor.category is None and any(c.categories for c in self.each):
            raise Refusal(
                "Discord has not told the bot which category this thread is in, so it cannot tell "
                "the campaign. Try again in a minute, or check that the bot is in this server."
            )
        return found


def _without(campaigns: Campaigns, member: int) -> Campaigns:
    return Campaigns(
        tuple(replace(c, gms=tuple(gm for gm in c.gms if gm != member)) for c in campaigns.each)
    )


CAMPAIGNS = stored("campaigns", Campaigns, forget=_without, everywhere=True)
CAMPAIGNS_KEY = SERVER_KEY
