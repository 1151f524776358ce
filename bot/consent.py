"""Asking a character's owner, or a GM, to accept harm that someone else proposes."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, Literal, TypeVar

from bot import roster
from bot.access import Arguments, Who
from bot.parts import Part
from bot.routes import RecordRoute
from bot.scenes.record import ended_since
from bot.store.records import Kind, Record, erase, stored
from bot.table import Table
from bot.ui.card import Button, Card, Posts, Reply, Show
from bot.views import View, Wait
from rules.errors import Settled
from rules.text import Reference, Text, labelled, listing, say, sentences

S = TypeVar("S")
T = TypeVar("T")
Answer = Literal["yes", "no"]
# Characters, each with the harm that is meant for them.
Blows = Sequence[tuple[Record[S], T]]


@dataclass(frozen=True)
class Request(Generic[T]):
    """Harm that has been proposed. A game stores it as `Request[ItsHarm]`."""

    character: str
    name: Text
    what: Text
    harm: T
    proposer: Reference
    state: Literal["waiting", "Accepted", "Declined"] = "waiting"
    # Further characters of the same owner, each with their harm. `name` then lists them all.
    others: tuple[tuple[str, T], ...] = ()


# One that waits for nobody has outlived its scene, or its characters.
_ENDINGS = {"Accepted": say("Accepted"), "Declined": say("Declined"), "waiting": say("Lapsed")}


async def _has_lapsed(table: Table, record: Record[Request[T]]) -> bool:
    return await ended_since(table, record.channel, record.action)


class Consent(Part, Generic[S, T]):
    """One type of harm, applied at once to characters that the member controls, else on request.

    `together` applies the harm to one character or several, on one card. With no `sheets`, it is
    for characters of any game. With `gm_only`, it is a GM's to accept, whoever controls them.
    """

    def __init__(
        self,
        name: str,
        sheets: Kind[S] | None,
        request: type[Request[T]],
        *,
        together: Callable[[Table, Blows[S, T]], Awaitable[Posts]],
        gm_only: bool = False,
    ) -> None:
        self._kind = stored(name, request, forget=erase)
        self._sheets, self._apply, self._gm_only = sheets, together, gm_only
        words = (
            say("a GM, and to decline it, its proposer")
            if gm_only
            else say("the character's player or a GM, and to decline it, its proposer")
        )
        who = Who(words, self._may)
        self._route = RecordRoute[Request[T], Answer](name, self._kind, who, follows=True)
        self._route.handler(self._answer)
        view = View(self._kind, self._draw, waits=self._waits)
        self.parts: tuple[Part, ...] = (view, self._route)

    @property
    def key(self) -> str:
        """The name of its kind and its route."""
        return self._kind.name

    def dependencies(self) -> tuple[Part, ...]:
        """Its view and its route."""
        return self.parts

    def _needs_no_tap(self, table: Table, character: Record[S]) -> bool:
        return table.gm if self._gm_only else table.controls(character)

    def _asked(self, character: Record[S]) -> int:
        """Returns the member who is asked about a character, or 0 for a GM."""
        return 0 if self._gm_only else character.owner

    async def inflict(self, table: Table, character: Record[S], harm: T, what: Text) -> Posts:
        """Applies the harm, or posts a request for it. `what` names the harm on that card."""
        return await self.inflict_all(table, [(character, harm)], what)

    async def inflict_all(self, table: Table, blows: Blows[S, T], what: Text) -> Posts:
        """Applies the harm that the member may, and posts one request to each owner of the rest."""
        own = [blow for blow in blows if self._needs_no_tap(table, blow[0])]
        return [
            *(await self._apply(table, own) if own else ()),
            *await self.ask(table, blows, what),
        ]

    async def ask(self, table: Table, blows: Blows[S, T], what: Text) -> list[Show]:
        """Posts the requests for the characters that the member does not control, and no more."""
        by_owner: dict[int, list[tuple[Record[S], T]]] = {}
        for character, harm in blows:
            if not self._needs_no_tap(table, character):
                by_owner.setdefault(self._asked(character), []).append((character, harm))
        shows = []
        for (first, harm), *rest in by_owner.values():
            characters = [first, *(character for character, _ in rest)]
            names = listing(character.name for character in characters)
            table.log(say("{names}: {harm} proposed", names=names, harm=what), *characters)
            others = tuple((character.key, theirs) for character, theirs in rest)
            request = Request(first.key, names, what, harm, table.actor.name, others=others)
            shows.append(Show(await table.add(self._kind, request)))
        return shows

    async def _blows(self, table: Table, request: Request[T]) -> Blows[S, T]:
        """Returns the request's characters that still exist, each with their harm."""
        meant = ((request.character, request.harm), *request.others)
        find = partial(table.get, self._sheets) if self._sheets else partial(roster.by_key, table)
        return [(character, harm) for key, harm in meant if (character := await find(key))]

    async def _may(self, table: Table, record: Record[Request[T]], arguments: Arguments) -> None:
        withdrawn = arguments["answer"] == "no" and table.controls(record)
        if self._gm_only and not withdrawn:
            table.require_gm(say("Only a GM can answer that."))
        for character, _ in () if withdrawn else await self._blows(table, record.value):
            table.require_control(character)

    async def _answer(self, table: Table, record: Record[Request[T]], answer: Answer) -> Reply:
        request = record.value
        if request.state == "Accepted":
            raise Settled("That has been accepted already.")
        if request.state == "Declined":
            raise Settled("That has been declined already.")
        if await _has_lapsed(table, record):
            raise Settled("That was proposed in a scene that is over. Nothing has changed.")
        blows = await self._blows(table, request)
        if not blows and answer == "yes":
            key = request.character
            raise Settled(await roster.describe_absence(table, self._sheets, key, request.name))
        answered = replace(request, state="Accepted" if answer == "yes" else "Declined")
        await table.put(record, answered)
        said = say("Accepted.") if answer == "yes" else say("Declined.")
        table.log(said, *(character for character, _ in blows))
        return await self._apply(table, blows) if answer == "yes" else None

    async def _waits(self, table: Table, record: Record[Request[T]]) -> list[Wait]:
        request = record.value
        open_ = request.state == "waiting" and not await _has_lapsed(table, record)
        blows = await self._blows(table, request) if open_ else ()
        if self._gm_only:
            what = say("allow {what} for {who}", what=request.what, who=request.name)
            return [Wait(say("The GM"), what)] * bool(blows)
        what = say("accept or decline {harm}", harm=request.what)
        return [Wait(request.name, what, character.owner) for character, _ in blows[:1]]

    async def _draw(self, table: Table, record: Record[Request[T]]) -> Card:
        request = record.value
        proposed = say("Proposed by {name}.", name=request.proposer)
        if not (waits := await self._waits(table, record)):
            title = labelled(_ENDINGS[request.state], request.what)
            return Card(title, [proposed], heading=request.name, tone="muted")
        owners = [wait.user for wait in waits if wait.user]
        gm = table.registry.gm_title(self._sheets or self._kind)
        waiting = (
            say("Waiting for {name}'s player or {gm}.", name=request.name, gm=gm)
            if owners
            else say("Waiting for {gm}.", gm=gm)
        )
        buttons = [
            Button(say("Accept"), self._route(record, "yes"), "red"),
            Button(say("Decline"), self._route(record, "no")),
        ]
        return Card(
            say("{harm}?", harm=request.what),
            [sentences(proposed, waiting)],
            rows=[buttons],
            heading=request.name,
            tone="waiting",
            ping=owners,
        )
