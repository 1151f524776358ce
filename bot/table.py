"""`Table`: what every action is given. It holds the records, dice, settings and permissions."""

from dataclasses import dataclass, replace
from typing import Any

from bot import languages
from bot.registry import Registry
from bot.settings import (
    CAMPAIGNS,
    CAMPAIGNS_KEY,
    SETTINGS,
    SETTINGS_KEY,
    Campaign,
    Campaigns,
    HouseRule,
    Settings,
)
from bot.sheets import SheetType
from bot.store import belongings
from bot.store.cache import ServerCache
from bot.store.journal import Action, Viewer
from bot.store.records import SHEET_SUFFIX, Kind, Record, Row, Visibility
from bot.store.store import Store
from bot.store.unit import Actor, Unit
from rules.circumstances.modifiers import NO_PICKS, Picks
from rules.dice import Dice
from rules.errors import Refusal
from rules.messages.language import Language
from rules.messages.values import words
from rules.text import Text, say, sentences, shorten

# Whoever reads a public card: no GM, and the owner of nothing.
THE_CHANNEL = Viewer(-1, gm=False)
_NO_CAMPAIGNS, _NO_SETTINGS = Campaigns(), Settings()


class Table(Unit):
    """One step's unit of work, in one campaign. It is also the `Dice`, and logs every face."""

    def __init__(
        self,
        server: ServerCache,
        actor: Actor,
        store: Store,
        registry: Registry,
        dice: Dice,
        language: Language,
    ) -> None:
        super().__init__(server, actor)
        self.store = store
        self.registry = registry
        self._usual_language = language
        # The settings here, and those of the server outside its campaigns.
        self.settings = self.server_settings = _NO_SETTINGS
        self.campaigns = _NO_CAMPAIGNS
        self.campaign: Campaign | None = None
        # Set by a command whose options hold a secret: its cards are posted apart from it.
        self.discreet = False
        # For dice whose very sizes are secret, such as an NPC's Armor.
        self.unlogged = dice
        # What was picked under Modifier on the way to this press, and whether a roll has had it.
        self.picks, self.picks_taken = NO_PICKS, False
        self._audience: Viewer | None = None

    async def prepare(self) -> None:
        """Loads the channel's campaign and its settings. The gateway calls it before any action."""
        settings = await self.server.row((SETTINGS.name, SETTINGS_KEY))
        campaigns = await self.server.row((CAMPAIGNS.name, CAMPAIGNS_KEY))
        if record := settings.read(SETTINGS):
            self.settings = self.server_settings = record.value
        if campaigns.body is not None:
            self._note_campaigns(campaigns)
            if here := self.campaigns.of(self.actor):
                await self.enter_campaign(here.id)

    def _note_campaigns(self, row: Row) -> None:
        record = row.read(CAMPAIGNS)
        self.campaigns = record.value if record else _NO_CAMPAIGNS
        self.scopes = {campaign.id for campaign in self.campaigns.each}

    async def enter_campaign(self, scope: int) -> None:
        """Switches this step to the campaign with that id, or with 0 to the server itself."""
        self.scope, self.campaign = self.scope_of(scope), self.campaigns.get(scope)
        self.settings = self.server_settings
        if self.campaign:
            record = await self.get(SETTINGS, self.scoped(SETTINGS_KEY))
            self.settings = record.value if record else Settings()

    async def in_campaign(self, scope: int) -> "Table":
        """Returns a view of this step from another campaign, with the actor's rights there."""
        table = self._copy()
        await table.enter_campaign(scope)
        return table

    def _copy(self) -> "Table":
        """Returns a shallow copy, which shares this step's changes."""
        table = object.__new__(type(self))  # `copy` takes several times as long.
        vars(table).update(vars(self))
        return table

    async def write(self, row: Row, kind: Kind[Any] | None) -> None:
        """Stores a row. Deleting a character or a template also deletes their belongings."""
        await super().write(row, kind)
        if kind is CAMPAIGNS:
            self._note_campaigns(row)
        elif kind is SETTINGS:  # As by an undo, whose card is then in the restored language.
            code = record.value.language if (record := row.read(SETTINGS)) else ""
            if row.key == SETTINGS_KEY:
                self.server_settings = replace(self.server_settings, language=code)
            if row.key == self.scoped(SETTINGS_KEY):
                self.settings = replace(self.settings, language=code)
        elif row.body is None and kind and (kind.prepared or kind.name.endswith(SHEET_SUFFIX)):
            await belongings.delete(self, self.registry.kinds, row.key)

    async def change_settings(self, settings: Settings) -> None:
        """Stores the settings of this campaign, or else of the server."""
        key, self.settings = self.scoped(SETTINGS_KEY), settings
        await self.put_or_add(SETTINGS, key, settings, owner=0, channel=0)

    def before(self) -> "Table":
        """Returns the table as it was before this step's changes."""
        table = Table(
            self.server, self.actor, self.store, self.registry, self.unlogged, self._usual_language
        )
        table.settings, table.server_settings = self.settings, self.server_settings
        table.campaign, table.campaigns = self.campaign, self.campaigns
        table.scope, table.scopes, table.picks = self.scope, self.scopes, self.picks
        return table

    def in_public(self) -> "Table":
        """Returns the table with the rights of any reader of the channel, for a public card."""
        table = self._copy()
        table._audience = THE_CHANNEL
        return table

    @property
    def language(self) -> Language:
        """The language of this campaign, or else of its server. A DM has its member's."""
        code = self.settings.language or self.server_settings.language
        if not code and self.actor.outside_server:
            code = self.actor.language
        usual = self._usual_language
        return usual if code in ("", usual.code) else languages.load(code)

    def words(self, text: Text) -> str:
        """Puts a message into plain words now, for a picture, a file or an autocomplete."""
        return words(text, self.language)

    def roll_as(self, visibility: Visibility) -> None:
        """Sets this step's visibility, where a button carried it and not a command's option."""
        self.visibility = visibility

    def roll(self, sides: int) -> int:
        """Rolls one die, and logs its face."""
        face = self.unlogged.roll(sides)
        self.faces.append((sides, face))
        return face

    def take_picks(self) -> Picks:
        """Returns what was picked under Modifier, for the roll that this step starts."""
        self.picks_taken = True
        return self.picks

    def offers(self, game: str) -> bool:
        """Whether menus, help and autocomplete offer a game, by any of its names, or no game."""
        chosen = self.registry.sheets.keys() & self.settings.games
        sheets = self.registry.find_game(game) if chosen else None
        return sheets is None or sheets.game in chosen

    @property
    def games(self) -> list[SheetType[Any]]:
        """The games that are offered here, in the order of their guides."""
        ranks = {guide.sheets: guide.rank for guide in self.registry.guides.values()}
        offered = (sheets for game, sheets in self.registry.sheets.items() if self.offers(game))
        return sorted(offered, key=lambda sheets: ranks.get(sheets.game, 100))

    def house(self, rule: HouseRule) -> str:
        """Returns a house rule's value here."""
        chosen = self.settings.house_rules.get(rule.name, "")
        return chosen if chosen in rule.values else rule.default

    @property
    def viewer(self) -> Viewer:
        """Whose rights apply: the actor's or, while a card is drawn, its audience's."""
        return self._audience or Viewer(self.actor.user, self.is_gm_of(self.campaign))

    def is_gm_of(self, campaign: Campaign | None) -> bool:
        """Whether the actor is a GM of that campaign or, given none, of the server."""
        actor = self.actor
        if campaign:
            return actor.manager or actor.user in campaign.gms
        return actor.manager or self.server_settings.gm_role in actor.roles

    @property
    def gm(self) -> bool:
        """Whether the viewer is a GM."""
        return self.viewer.gm

    def sees(self, record: Record[Any]) -> bool:
        """Whether the viewer may know what a record holds."""
        return record.visibility == "public" or self.viewer.sees(record.visibility, record.owner)

    def controls(self, record: Record[Any]) -> bool:
        """Whether the viewer owns a record, or is a GM."""
        viewer = self.viewer
        return viewer.gm or record.owner == viewer.user

    def require_gm(self, refusal: Text) -> None:
        """Refuses anyone but a GM. For one option or case; a whole command declares `access.gm`."""
        if not self.gm:
            how = (
                say("That takes Manage Server, or a place among this campaign's GMs.")
                if self.scope
                else say("That takes Manage Server, or the GM role in /settings.")
            )
            raise Refusal(sentences(refusal, how))

    def require_manager(self, refusal: Text) -> None:
        """Refuses anyone without Manage Server."""
        if not self.actor.manager:
            raise Refusal(refusal)

    def require_control(self, record: Record[Any], whose: Text = "") -> None:
        """Refuses anyone but the record's owner or a GM. `whose` names one that has no name."""
        if not self.controls(record):
            raise Refusal(
                "{what} is not yours. Only the owner or {gm} can do that.",
                what=whose or record.name,
                gm=self.registry.gm_title(record.kind),
            )

    def require_roller(self, roll: Record[Any], character: Record[Any] | None) -> None:
        """Refuses anyone but the character's present player and, if it is hidden, its roller."""
        self.require_control(character or roll, say("That roll"))
        if roll.hidden:
            self.require_control(roll, say("That roll"))

    def describe(self, action: Action) -> Text:
        """Returns an action's title, or only its number if the viewer may not read it."""
        first = action.first
        elsewhere = first.channel != self.actor.channel and not self.actor.manager
        own = first.member == self.actor.user
        barred = elsewhere and not own and first.room not in self.actor.rooms()
        if (
            barred
            or not self.holds(first.campaign)
            or not self.viewer.sees(first.visibility, first.owner)
        ):
            return say("#{n} (hidden)", n=action.number)
        return shorten(action.title, 200)


@dataclass(frozen=True)
class TableFactory:
    """Makes the `Table` for each action."""

    store: Store
    registry: Registry
    dice: Dice
    # That of a table which has picked none.
    language: Language

    def __call__(self, server: ServerCache, actor: Actor) -> Table:
        return Table(server, actor, self.store, self.registry, self.dice, self.language)
