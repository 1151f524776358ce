"""Routes. Each makes the link for a button, menu or form, and checks and handles its presses.

A route's name and the order of its arguments are on posted cards, so they never change. Arguments
are text, whole numbers, booleans, string enums, literals, None, or tuples of those. A handler also
gets a form's fields, by keyword.
"""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Generic, Literal, TypeVar, TypeVarTuple

from bot.access import Who
from bot.parts import Part
from bot.store.records import Kind, Record, Ref
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Reply
from bot.ui.custom_ids import ArgumentReader, Press
from rules.errors import Refusal, Settled
from rules.text import Text, say

T = TypeVar("T")
A = TypeVarTuple("A")
Span = Literal["round", "scene"]

SETTLED = say("That has been answered, or has changed since. Look at the card again.")


async def load_pressed(table: Table, ref: Ref) -> Record[Any]:
    """Returns the record that a press is on, or refuses if it is gone or hidden from the member."""
    if ref[0] not in table.registry.kinds:
        raise Refusal(custom_ids.UNKNOWN)
    record = await table.get(table.registry.kinds[ref[0]], ref[1])
    if record is None and (await table.row(ref)).body is not None:
        raise Refusal(
            "That is no longer part of this channel's campaign, so its buttons do not work here."
        )
    if record is None and table.actor.outside_server:
        raise Refusal("That is someone else's, or has been undone or deleted.")
    if record is None:
        raise Refusal("That has been undone or deleted, so its buttons no longer work.")
    if not table.sees(record):
        raise Refusal("That is hidden from you.")
    return record


class Route(Part):
    """What `PlainRoute` and `RecordRoute` have in common.

    - `prompt`: on a private message, the answer replaces the question.
    - `once`: a prompt is answered once. Elsewhere a member makes each choice once on a message.
    - `lasts`: on a prompt, its link expires with the round or the scene in which it was sent.
    - `rolls`: it leads to a roll that takes `table.picks`, so a card's Modifier offers it.
    """

    arguments: ArgumentReader

    def __init__(
        self,
        name: str,
        who: Who,
        *,
        prompt: bool = False,
        once: bool = False,
        lasts: Span | None = None,
        rolls: bool = False,
    ) -> None:
        self.name, self.who, self.prompt, self.once, self.lasts = name, who, prompt, once, lasts
        self.rolls = rolls
        self._handler: Callable[..., Awaitable[Reply]] | None = None

    @property
    def key(self) -> str:
        """Its name."""
        return self.name

    def ref(self, press: Press) -> Ref | None:
        """The record that a press is on, if any."""
        return None

    async def run(self, table: Table, press: Press) -> Reply:
        """Checks who is pressing, and calls the handler."""
        raise NotImplementedError

    def _bind(self, handler: Callable[..., Awaitable[Reply]], skipped: int) -> None:
        if self._handler:
            raise ValueError(f"The route {self.name} has two handlers.")
        self._handler, self.arguments = handler, ArgumentReader(handler, skipped)

    def dependencies(self) -> Iterable[Part | Kind[Any]]:
        """Returns nothing. Raises if the route has no handler."""
        if self._handler is None:
            raise ValueError(f"The route {self.name} has no handler.")
        return ()

    async def _act(self, table: Table, press: Press, *values: object) -> Reply:
        assert self._handler
        return await self._handler(table, *values, **press.fields)


class PlainRoute(Route, Generic[*A]):
    """A route that is on no record, such as `PlainRoute[int]("x.page", ANYONE)`."""

    def __call__(self, *arguments: *A) -> str:
        """A link to it, for a button, a menu's option or a form."""
        return custom_ids.build(self.name, "", 0, arguments)

    @property
    def stem(self) -> str:
        """The id of a menu of roles, whose pick is the one argument."""
        return custom_ids.build(self.name, "", 0, ())

    def handler(
        self, handler: Callable[[Table, *A], Awaitable[Reply]]
    ) -> Callable[[Table, *A], Awaitable[Reply]]:
        """Decorates the function that acts on a press."""
        self._bind(handler, 1)
        return handler

    async def use(self, table: Table, *arguments: *A) -> Reply:
        """Runs the route from a command, with the same permission check as a press."""
        return await self.run(table, custom_ids.parse(self(*arguments)))

    async def run(self, table: Table, press: Press) -> Reply:
        """Checks who is pressing, and calls the handler."""
        arguments = self.arguments.read(press.arguments)
        await self.who.check(table, None, arguments)
        return await self._act(table, press, *arguments.values())


class RecordRoute(Route, Generic[T, *A]):
    """A route on a record's card, such as `RecordRoute[Roll, int]("x.die", ROLL, ROLLER)`.

    - `kind`: None serves records of any kind, whose name then goes first in the link.
    - `question`: returns the state that the button depends on, as a few plain values. If that has
      changed, a press is refused with `settled`. A handler can also raise `Settled` itself.
    - `follows`: the press carries on the action that made the record, and is undone with it.
    - `prepare`: brings the record up to date before the check and the handler get it.
    """

    def __init__(
        self,
        name: str,
        kind: Kind[T] | None,
        who: Who,
        *,
        question: Callable[[Record[T]], object] | None = None,
        settled: Text = SETTLED,
        follows: bool = False,
        prepare: Callable[[Table, Record[T]], Awaitable[Record[T]]] | None = None,
        prompt: bool = False,
        once: bool = False,
        lasts: Span | None = None,
        rolls: bool = False,
    ) -> None:
        super().__init__(name, who, prompt=prompt, once=once, lasts=lasts, rolls=rolls)
        self.kind, self.follows = kind, follows
        self._question, self._settled, self._prepare = question, settled, prepare

    def __call__(self, record: Record[T], *arguments: *A) -> str:
        """A link to it, for a button, a menu's option or a form."""
        leading = self.leading(record)
        return custom_ids.build(self.name, record.key, self._mark(record), (*leading, *arguments))

    def handler(
        self, handler: Callable[[Table, Record[T], *A], Awaitable[Reply]]
    ) -> Callable[[Table, Record[T], *A], Awaitable[Reply]]:
        """Decorates the function that acts on a press."""
        self._bind(handler, 2)
        return handler

    async def use(self, table: Table, record: Record[T], *arguments: *A) -> Reply:
        """Runs the route from a command, with the same permission check as a press."""
        return await self.run(table, custom_ids.parse(self(record, *arguments)))

    def leading(self, record: Record[T]) -> tuple[str, ...]:
        """Returns what goes in a link before the arguments. If it changes, the press is stale."""
        return () if self.kind else (record.kind.name,)

    def _mark(self, record: Record[T]) -> object:
        if self._question is None:
            return record.rev
        return f"q{custom_ids.checksum(repr(self._question(record)))}"

    def ref(self, press: Press) -> Ref:
        """The record that a press is on."""
        return self.kind.name if self.kind else "".join(press.arguments[:1]), press.key

    async def run(self, table: Table, press: Press) -> Reply:
        """Loads the record, checks the presser and the question, and calls the handler."""
        record = await load_pressed(table, self.ref(press))
        record = await self._prepare(table, record) if self._prepare else record
        leading = self.leading(record)
        if tuple(press.arguments[: len(leading)]) != leading:
            raise Settled(self._settled)
        arguments = self.arguments.read(press.arguments[len(leading) :])
        await self.who.check(table, record, arguments)
        # A card from before questions were marked carries the record's revision.
        if self._question and press.mark not in (self._mark(record), str(record.rev)):
            raise Settled(self._settled)
        if self.follows:
            table.follow(record)
        elif record.visibility != "secret":  # An NPC's sheet is secret, but its rolls are not.
            table.hide_with(record)
        return await self._act(table, press, record, *arguments.values())
