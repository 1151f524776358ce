"""Taking a tour, with a hook around each of its steps."""

import random
from dataclasses import dataclass, field
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.ui import custom_ids
from tests.support.table import Card, Member, prefilled


@dataclass(frozen=True)
class Step:
    """One interaction, as a value: `replace` gives the same from another member, or other text."""

    member: Member
    command: str = ""
    custom_id: str = ""
    # A command's options, or a form's fields.
    typed: dict[str, Any] = field(default_factory=dict)
    values: tuple[str, ...] = ()
    # The card that was pressed, or that the form came from.
    card: Card | None = None
    form: bool = False
    at: Any = None
    rolls: tuple[int, ...] = ()
    refused: bool = False

    @property
    def route(self):
        return custom_ids.parse(self.custom_id, self.values).route

    @property
    def name(self):
        return f"/{self.command}" if self.command else self.route

    async def take(self):
        member, rolls = self.member, self.rolls
        if self.command:
            return await member.run(self.command, rolls=rolls, at=self.at, **self.typed)
        if self.form:
            return await member.send(self.custom_id, self.typed, self.card, rolls, self.at)
        return await member.press(self.card, self.custom_id, rolls, self.values)

    def __str__(self):
        given = [self.custom_id or self.name, *self.values]
        given += [f"{key}={value!r:.60}" for key, value in self.typed.items()]
        return f"{self.member.actor.name}: {' '.join(given)}"


def refusal(answer):
    return isinstance(answer, Card) and answer.refusal


class Tourist(Member):
    """A member whose every step goes through the hook."""

    def __init__(self, member, hook, read):
        super().__init__(member.table, member.actor)
        self.member, self.hook, self.read = member, hook, read

    async def run(self, command, /, *, rolls=(), at=None, refused=False, **options):
        return await self._step(rolls, refused, command=command, typed=options, at=at)

    async def tap(self, card, label, rolls=(), refused=False):
        return await self._press(card, card.button(label, self.read), (), rolls, refused)

    async def press(self, card, custom_id):
        return await self._press(card, custom_id, (), (), refused=False)

    async def forge(self, card, custom_id):
        """Press a button that the card does not offer, which must be refused."""
        return await self._press(card, custom_id, (), (), refused=True)

    async def pick(self, card, label, rolls=(), refused=False, menu=""):
        """`label` starts an option's, or is a role or a member for a menu of those."""
        if not isinstance(label, str):
            people = next(c for c in card.components if c["type"] > 3)
            return await self._press(card, people["custom_id"], (str(label.id),), rolls, refused)
        if found := card.option(label, self.read, menu):
            return await self._press(card, found[0], found[1:], rolls, refused)
        return await self.tap(card, label, rolls, refused)

    async def several(self, card, *labels):
        options = [card.option(label, self.read) for label in labels]
        return await self._press(card, options[0][0], tuple(v for _, v in options), (), False)

    async def submit(self, form, rolls=(), refused=False, **typed):
        blank = {label["component"]["custom_id"]: "" for label in form.modal["components"]}
        assert typed.keys() <= blank.keys(), f"the form's fields are {list(blank)}"
        fields, opener = blank | prefilled(form) | typed, form.opener
        where = {"custom_id": form.modal["custom_id"], "card": opener.card, "at": opener.at}
        return await self._step(rolls, refused, typed=fields, form=True, **where)

    async def _press(self, card, custom_id, values, rolls, refused):
        assert card.stored.visible_to(self.id), f"{self.actor.name} cannot see {card!r}"
        return await self._step(rolls, refused, custom_id=custom_id, values=values, card=card)

    async def _step(self, rolls, refused, **what):
        step = Step(self.member, rolls=tuple(rolls), refused=refused, **what)
        answer = await self.hook(step)
        assert refusal(answer) == refused, f"{step} was answered with {answer!r}"
        return answer if isinstance(answer, Card) else OpenForm(answer.modal, step)


@dataclass(frozen=True)
class OpenForm:
    modal: dict
    opener: Step


class Tour:
    """The table as a tour sees it: the same, but for its members' hook."""

    def __init__(self, table, hook, read):
        self.table, self.hook, self.read = table, hook, read
        members = (table.gm, table.ann, table.ben, table.cam)
        self.gm, self.ann, self.ben, self.cam = (Tourist(each, hook, read) for each in members)

    def seat(self, name, *roles):
        return Tourist(self.table.seat(name, *roles), self.hook, self.read)

    async def crowd(self, command, times, /, **options):
        """Fill a list to its second page: the GM makes many named things, outside the hook."""
        for number in range(times):
            assert not refusal(await self.table.gm.run(command, name=f"No {number}", **options))

    def __getattr__(self, name):
        return getattr(self.table, name)


async def take_tour(tour, table, hook=Step.take, read=str):
    """Returns the table as the tour left it, for further steps through the same hook.

    `hook(step)` must end by taking the step, or one like it, and return the answer. If it changes
    names, `read` gives a label as the tour would spell it.
    """
    table.dice.random = random.Random(1)
    await tour(toured := Tour(table, hook, read))
    return toured


def text_options(bot):
    """For each command, by a step's name, the options that take any text."""
    return {
        f"/{command.qualified_name}": [
            option.display_name
            for option in command.parameters
            if option.type is AppCommandOptionType.string and not option.choices
        ]
        for command in bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
