"""Drawing every card that is over again after each step, to see that it stays as it ended."""

from bot.scenes.record import SCENE, ended_since
from bot.store.records import GENERATED_KEY
from bot.store.unit import Actor
from bot.turns import waits
from bot.ui.markup import markdown
from bot.views import View
from cogs.hardware import records as hardware
from cogs.lanerunner import records as lanerunner
from cogs.lanerunner.attack_state import read_attack
from cogs.rundown import records as rundown
from rules.messages.language import ENGLISH

REOPENS = ("/undo", "undo.")


async def _can_go_on(table, record):
    """Whether a card that waits for nobody can still be played, as when its target comes back."""
    kind, value = record.kind, record.value
    if kind is SCENE:
        return not value.ended
    if kind is lanerunner.ROLL:
        return value.open
    if kind is lanerunner.ATTACK:
        state = await read_attack(table, record)
        unsettled = any(target.settlement is None for target in value.places)
        return not state.lapsed and (unsettled or any(roll.value.open for roll in state.rolls))
    if kind is rundown.ROLL:
        return bool(value.roll.ways_to_push)
    if kind is rundown.CONTEST:
        lapsed = value.attack and await ended_since(table, record.channel, record.action)
        return not lapsed and any(each.state in ("waiting", "ready") for each in value.places)
    if kind is rundown.CALL:
        return not value.closed
    if kind is hardware.CALL:
        return not value.answers.keys() >= set(value.called)
    if kind is hardware.TURN:
        fight = await table.get(hardware.FIGHT, str(record.channel))
        latest = fight and record.key in (fight.value.turn, fight.value.last)
        return latest or not (value.round or value.report)
    return False


class Archivist:
    """Only a write to a card's own records, as by Adjust or Push, or an undo, may change it."""

    def __init__(self, table):
        self.table, self.views = table, table.env.bot.registry.of(View)
        # By record: what is stored of it, and what its card says.
        self.ended = {}

    async def check(self, step, state):
        ended, self.ended, own = self.ended, {}, self._own_rows(state)
        for ref, row in state.items():
            if (view := self.views.get(ref[0])) is None or not view.live or view.kind.limit:
                continue
            text = await self._text_if_over(view, row)
            if ref in ended and ended[ref][0] == own[ref]:
                reopened = text is None and step.name.startswith(REOPENS)
                assert reopened or text == ended[ref][1], (step, ended[ref][1], text)
            if text is not None:
                self.ended[ref] = own[ref], text

    def _own_rows(self, state):
        """Each record's body, with those of the rolls and reports that are part of its card."""
        own = {ref: [row["body"]] for ref, row in state.items()}
        parts = {ref[1][-17:]: [] for ref in state}
        for (kind, key), row in state.items():
            if kind in (lanerunner.ROLL.name, hardware.REPORT.name):
                parts[key[-17:]].append(row["body"])
        for bodies in own.values():
            bodies += [parts.get(key) for key in GENERATED_KEY.findall(bodies[0]) if parts.get(key)]
        return own

    async def _text_if_over(self, view, row):
        bot, guild = self.table.env.bot, self.table.guild.id
        with bot.store.server(guild) as server:
            table = bot.new_table(server, Actor(guild, row["channel"], self.table.gm.id))
            await table.prepare()
            await table.enter_campaign(row["campaign"])
            record = await table.get(view.kind, row["key"])
            if view.keep(record) or view.within(record) or await _can_go_on(table, record):
                return None
            if (await waits.of(table, record.ref))[1]:
                return None
            card = await view.draw(table.in_public(), record)
        fields = (text for field in card.fields for text in field)
        texts = (card.heading, card.title, *card.lines, *fields, card.footer)
        # In one language, since a card is meant to follow a change of the table's.
        return [markdown(text, ENGLISH) for text in texts], card.picture
