"""Reading each step's cards for what should have stayed secret."""

import re
from dataclasses import replace

from bot.render.cards import render_card
from bot.store.unit import Actor
from rules.lanerunner.stock.gear import WEAPONS
from tests.guarantees.rehearsal import Watch

# As cards write one: `BOD 4`, `Vitality 3/5`, `STR B`. `Impaired BOD 1` is a status.
SCORE = re.compile(r"(?<!Impaired )\b([A-Z][A-Za-z]+|torso) (\d+|[A-D])\b")
# On offer to anyone, whether or not an NPC has one.
STOCK = {str(weapon.text) for weapon in WEAPONS.values()}


class Onlooker:
    """Public cards must be the same whoever acts, and hold no NPC's score."""

    def __init__(self, table, sql):
        self.table, self.sql, self.faults = table, sql, set()
        self.registry = table.env.bot.registry
        # The scores on each sheet's card, by its body; and the labels that it began with, by key.
        self.sheets, self.labels = {}, {}
        self.told = set()

    async def _draw(self, kind, key, member, channel):
        bot, guild = self.table.env.bot, self.table.guild.id
        actor = Actor(guild, channel, member.id, member.actor.name, manager=member is self.table.gm)
        with bot.store.server(guild) as server:
            table = bot.new_table(server, actor)
            await table.prepare()
            if not (record := await table.get(self.registry.kinds[kind], key)):
                return None  # Its channel has left its campaign.
            card = await render_card(table, record)
        # The one difference that is meant: whoever acted is not called to look.
        return replace(card, drawn_for=0)

    def _records(self, columns, condition):
        query = f"SELECT {columns} FROM records WHERE guild = ? AND body NOTNULL AND {condition}"
        return self.sql.execute(query, (self.table.guild.id,)).fetchall()

    async def _scores(self):
        """The scores on NPCs' sheets, and those on players' characters'."""
        secret, known = set(), set()
        sheet_kinds = {sheets.kind.name for sheets in self.registry.sheets.values()}
        for kind, key, body, owner in self._records("kind, key, body, owner", "name != ''"):
            if kind in sheet_kinds and body not in self.sheets:
                card = await self._draw(kind, key, self.table.gm, self.table.channel.id)
                text = "\n".join(map(str, (*card.lines, *(text for _, text in card.fields))))
                self.sheets[body] = set(SCORE.findall(text.replace("*", "")))
            scores = self.sheets.get(body, set())
            # What a sheet gains later is a status, which the table may know.
            labels = self.labels.setdefault(key, {label for label, _ in scores})
            (known if owner else secret).update(s for s in scores if owner or s[0] in labels)
        return secret, known

    async def __call__(self, step):
        watch, (secret, known) = Watch(self.table), await self._scores()
        answer = await step.take()
        cards, (secret_now, known_now) = watch.cards(), await self._scores()
        secret = (secret | secret_now) - known - known_now
        for card in cards:
            if step.name.startswith(("/log", "log.")):  # It has the players' own earlier scores.
                secret -= self.told
            own_file = card.private and "file" in step.typed
            if not own_file and (not card.private or step.member is not self.table.gm):
                options = (each for each in card.options if each.removeprefix("✓ ") not in STOCK)
                text = card.text.partition("\nLoot\n")[0]  # The list of loot is no secret.
                shown = "\n".join((text, *card.buttons, *options))
                for score in secret & set(SCORE.findall(shown)):
                    self.faults.add(f"{step} shows an NPC's {' '.join(score)}: {card!r:.300}")
                self.told |= set(SCORE.findall(shown))
        posted = ", ".join(str(card.id) for card in cards if not card.private)
        for *ref, channel in self._records("kind, key, channel", f"message IN ({posted})"):
            members = {self.table.gm, self.table.ann, self.table.cam, step.member}
            first, *others = [await self._draw(*ref, member, channel) for member in members]
            for other in (other for other in others if other != first):
                self.faults.add(f"after {step}, who acts changes a card: {first} or {other}")
        return answer
