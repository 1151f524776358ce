"""A table of simulated members around the real bot, so that tests read as play."""

import re
from contextlib import asynccontextmanager
from itertools import takewhile
from types import SimpleNamespace

import discord
import simcord
from simcord.actors import _component_interaction, _dispatch_actor_interaction
from simcord.backend.serializers import message_payload
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.app import create_bot
from bot.config import Config
from bot.store.schema import metadata, records, sizes
from rules.messages.language import ENGLISH
from tests.support.dice import Script
from tests.support.limits import check_request
from tests.support.pseudo import unmarked

MODAL_SUBMIT = discord.InteractionType.modal_submit.value
# Discord's own schema, if pytest was given it.
SCHEMAS = []


class Card:
    """A message as it stands now. `"text" in card` looks at what a reader would see."""

    def __init__(self, env, stored):
        self.env, self.id, self.channel_id = env, stored.id, stored.channel_id
        self.also, self.calls = [], []

    @property
    def stored(self):
        return self.env.backend.get_message(self.channel_id, self.id)

    @property
    def message(self):
        return ResponseMessage(self.env, self.stored)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def public(self):
        """The public cards of the answer that this one begins."""
        return [card for card in (self, *self.also) if not card.private]

    @property
    def markdown(self):
        parts = [self.stored.content]
        for embed in self.stored.embeds:
            parts += [embed.get("title"), embed.get("description")]
            parts += [text for f in embed.get("fields", []) for text in (f["name"], f["value"])]
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        shown = re.sub(r"\\(.)|\*\*|~~|`", lambda m: m[1] or "", self.markdown)
        embed = self.stored.embeds[0] if self.stored.embeds else {}
        around = (embed.get("author", {}).get("name"), shown, embed.get("footer", {}).get("text"))
        return unmarked("\n".join(filter(None, around)))

    @property
    def title(self):
        return unmarked(self.stored.embeds[0].get("title", ""))

    @property
    def components(self):
        return [part for row in self.stored.components for part in row["components"]]

    @property
    def buttons(self):
        live = (c for c in self.components if c["type"] == 2 and not c.get("disabled"))
        return [unmarked(c["label"]) for c in live]

    @property
    def options(self):
        return [unmarked(each["label"]) for c in self.components for each in c.get("options", [])]

    def button(self, label, read=str):
        """The id of the button whose label, as `read` gives it, is or else starts so."""
        live = [c for c in self.components if c["type"] == 2 and not c.get("disabled")]
        found = [c for c in live if read(unmarked(c["label"])) == label]
        found = found or [c for c in live if read(unmarked(c["label"])).startswith(label)]
        assert found, f"no {label!r} button on {self!r}"
        return found[0]["custom_id"]

    def option(self, label, read=str, menu=""):
        """The id of the menu and the value of the option whose label starts so, if there is one.

        `menu` starts the placeholder of the one to look in.
        """
        for each in self.components:
            if read(unmarked(each.get("placeholder", ""))).startswith(menu):
                for option in each.get("options", []):
                    if read(unmarked(option["label"])).startswith(label):
                        return each["custom_id"], option["value"]
        return None

    async def file(self):
        return await self.message.attachments[0].read()

    @property
    def refusal(self):
        return self.private and self.stored.embeds[0]["color"] == 0xD9453D

    def refuses(self, *words):
        """Whether this is a private refusal with all those words in it."""
        assert self.refusal, f"accepted: {self!r}"
        return all(word in self for word in words)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons} {self.options}>"


class Member:
    """Each verb returns the first new card, with the rest in `also`, or else the one pressed.

    A hidden roll's stub counts as first. Messages that only notify someone are in `calls`.
    """

    def __init__(self, table, actor):
        self.table, self.actor, self.id, self.mention = table, actor, actor.id, actor.mention

    async def run(self, command, /, *, rolls=(), at=None, **options):
        return await self._do(self.actor.slash(at or self.table.channel, command, **options), rolls)

    async def tap(self, card, label, rolls=()):
        return await self._do(
            self.actor.click(card.message, custom_id=card.button(label)), rolls, card
        )

    async def press(self, card, custom_id, rolls=(), values=()):
        """Press a button that this member's screen still shows, though the card has moved on."""
        data = {"custom_id": custom_id, "component_type": 3 if values else 2}
        data |= {"values": list(values)} if values else {}
        return await self._do(_component_interaction(self.actor, card.stored, data), rolls, card)

    async def pick(self, card, label, rolls=(), menu=""):
        """Choose an option, from a menu or from the buttons that stand in for a short one."""
        if found := card.option(label, menu=menu):
            chosen = self.actor.select(card.message, found[1:], custom_id=found[0])
            return await self._do(chosen, rolls, card)
        return await self.tap(card, label, rolls)

    async def several(self, card, *labels):
        """Choose several options of one menu."""
        options = [card.option(label) for label in labels]
        return await self.press(card, options[0][0], values=[value for _, value in options])

    async def submit(self, form, rolls=(), **typed):
        return await self._do(self.actor.submit_modal(form, prefilled(form) | typed), rolls)

    async def send(self, custom_id, fields, card=None, rolls=(), at=None):
        """Submit a form by its id, whoever opened it. `card` is the message that it came from."""
        env = self.table.env
        controls = ({"type": 4, "custom_id": key, "value": text} for key, text in fields.items())
        labels = [{"type": 18, "component": control} for control in controls]
        data, source = {"custom_id": custom_id, "components": labels}, {}
        if card:
            at = ChannelHandle(env, self.table.guild, env.backend.get_channel(card.channel_id))
            message = dict(message_payload(env.backend, card.stored))
            source = {"extra": {"message": message}, "source_message_id": card.id}
        at = at or self.table.channel
        sending = _dispatch_actor_interaction(self.actor, MODAL_SUBMIT, at, data, **source)
        return await self._do(sending, rolls, card)

    async def suggest(self, command, option, typed="", /, **filled):
        found = await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        return [choice["name"] for choice in found]

    async def create(self, name, stats, game="lanerunner", **options):
        card = await self.run("character create", game=game, name=name, stats=stats, **options)
        assert card.components, card
        return card

    async def undo(self, **options):
        """/undo, and yes to taking other actions along."""
        card = await self.run("undo", **options)
        return await self.tap(card, "Undo all") if "Undo all" in card.buttons else card

    async def forget_me(self, **options):
        return await self.tap(await self.run("data forget-me", **options), "Forget me")

    async def sheet(self, name=None):
        return await self.run("character show", **({"name": name} if name else {}))

    async def _do(self, doing, rolls, pressed=None):
        table, env = self.table, self.table.env
        table.dice.faces.extend(rolls)
        newest = max((next(reversed(box), 0) for box in env.backend.messages.values()), default=0)
        result = await doing
        assert result.acknowledged or env.backend.faults
        assert not table.dice.faces, f"dice left unrolled: {table.dice.faces}"
        if result.modal:
            return result
        new = sorted(_posted_after(env, newest), key=lambda m: m.id)
        cards = [Card(env, m) for m in new if m.embeds]
        first, *rest = sorted(cards, key=lambda card: card.title != "Hidden roll") or [pressed]
        if first is None:
            return Card(env, result.response)
        first.also, first.calls = rest, [Card(env, m) for m in new if not m.embeds]
        return first


def _posted_after(env, newest):
    for box in env.backend.messages.values():
        yield from takewhile(lambda message: message.id > newest, reversed(box.values()))


def prefilled(form):
    controls = [label["component"] for label in form.modal["components"]]
    return {c["custom_id"]: unmarked(c["value"]) for c in controls if "value" in c}


class Table:
    def __init__(self, env, config, dice, name="Table", id=None):
        self.env, self.config, self.dice = env, config, dice
        self.guild = env.create_guild(name, id=id)
        self.channel = self.guild.create_text_channel("table")
        self.manager = self.guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm = self.seat("GM", self.manager)
        self.ann, self.ben, self.cam = (self.seat(f"Player {n}") for n in (1, 2, 3))

    def seat(self, name, *roles):
        return Member(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    async def elsewhere(self):
        """Another server with the same bot."""
        other = Table(self.env, self.config, self.dice, "Elsewhere")
        await self.env.settle()
        return other

    async def thread(self, parent=None):
        thread = self.env.backend.create_thread((parent or self.channel).id, "aside", self.gm.id)
        await self.env.settle()
        return ChannelHandle(self.env, self.guild, thread)

    async def restart(self, **changes):
        old, self.config = self.env.bot, self.config.model_copy(update=changes)
        await self.env.restart_bot(
            create_bot(self.config, self.dice, old.clock, old.new_table.language)
        )
        await old.store.close()

    async def wait(self, days):
        """In leaps of a day: `advance_time` would wake the bot's timers for each half hour."""
        for _ in range(days):
            self.env.backend.advance_clock(24 * 3600)
            await self.env.settle()

    def drop_cache(self):
        """For after the database has been changed behind the bot's back."""
        with self.env.bot.store.server(self.guild.id) as server:
            server.reset()

    def messages(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [Card(self.env, message) for message in stored.values()]

    def public_messages(self):
        return [card for card in self.messages() if not card.private]

    def latest(self, words):
        return next(card for card in reversed(self.messages()) if words in card)

    async def delete(self, card):
        self.env.backend.delete_message(card.channel_id, card.id)
        await self.env.settle()

    async def state(self):
        """Every record that exists, without its revision or the place of its card."""
        columns = (c for c in records.c if c.name not in ("guild", "rev", "message"))
        query = select(*columns).where(
            records.c.guild == self.guild.id, records.c.body.is_not(None)
        )
        return {
            (row["kind"], row["key"]): dict(row) for row in await self.env.bot.store.fetch(query)
        }

    async def dump(self):
        """All that the database holds about this server, but for its size, which is measured."""
        rows = []
        for table in metadata.sorted_tables:
            if "guild" in table.c and table is not sizes:
                query = select(table).where(table.c.guild == self.guild.id)
                rows += await self.env.bot.store.fetch(query.order_by(*table.primary_key))
        return [dict(row) for row in rows]


class _Env(simcord.Env):
    """Checks more often that the bot is done. At simcord's 50 ms, tests idle half the time."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.004})


@asynccontextmanager
async def open_table(
    database, dice=None, guild=None, *, later=False, clock=None, language=ENGLISH, **settings
):
    """Every request that the bot makes is held to Discord's limits as the table closes.

    `later` is for data from another simulator, whose ids this one would otherwise give out again.
    """
    config, dice = Config(database=database, **{"dice_emoji": False} | settings), dice or Script()
    # Not `simcord.run`, which must end in the context that it began in; a fixture does not.
    env = _Env(create_bot(config, dice, clock, language), settle_timeout=30)
    env.backend.advance_clock(3600 * later)
    await env.start()
    await env.bot.remove_cog("Greeting")  # A table opens on an empty channel.
    try:
        table = Table(env, config, dice, id=guild)
        await env.settle()
        yield table
    finally:
        await env.bot.store.close()
        await env.shutdown()
    env.raise_errors()
    for request in env.http_requests:
        check_request(request.path, request.json)
        for schema in SCHEMAS:
            schema.check(request.method, request.path, request.json)


def demo_table(demo, dice):
    """The demo's channel and members, for the verbs of `Member`."""
    table = SimpleNamespace(env=demo.env, channel=demo.channel, dice=dice)
    table.gm, table.ann, table.ben = (
        Member(table, demo.members[who]) for who in ("gm", "first", "second")
    )
    return table
