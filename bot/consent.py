"""Harm to someone else's character, which waits for a tap from its owner or a GM."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from bot.registry import Route, View
from bot.store.records import Kind, Record, erase
from bot.table import Table
from bot.ui.card import Button, Card, Show, press
from bot.ui.markup import plain
from rules.errors import Refusal

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Request(Generic[T]):
    character: str
    name: str
    what: str
    harm: T
    proposer: str
    state: Literal["waiting", "Accepted", "Declined"] = "waiting"


class Consent(Generic[S, T]):
    """One sort of harm: done at once by whoever controls the character, and else asked for."""

    def __init__(
        self,
        name: str,
        sheets: Kind[S],
        request: type[Request[T]],
        apply: Callable[[Table, Record[S], T], Awaitable[list[Show]]],
    ) -> None:
        self._kind = Kind(name, request, forget=erase)
        self._sheets, self._apply = sheets, apply
        self.parts: tuple[View[Any], Route] = (
            View(self._kind, self._draw),
            Route(name, self._kind, self._answer, fresh=True),
        )

    async def inflict(self, table: Table, character: Record[S], harm: T, what: str) -> list[Show]:
        if table.controls(character):
            return await self._apply(table, character, harm)
        table.log(f"{character.name}: {what} proposed", character)
        request = Request(character.key, character.name, what, harm, table.actor.name)
        return [Show(await table.add(self._kind, request))]

    async def _answer(self, table: Table, record: Record[Request[T]], answer: str) -> list[Show]:
        request = record.value
        character = await table.get(self._sheets, request.character)
        if request.state != "waiting":
            return []
        if answer == "no" and (character is None or table.controls(record)):
            pass  # Whoever proposed it may take it back.
        elif character is None:
            raise Refusal(f"{request.name} has been deleted. Press Decline to close this.")
        else:
            table.require_control(character)
        table.follow(record)
        state: Literal["Accepted", "Declined"] = "Accepted" if answer == "yes" else "Declined"
        await table.put(record, replace(request, state=state))
        table.log(f"{state}.", character)
        if character is None or state == "Declined":
            return []
        return await self._apply(table, character, request.harm)

    async def _draw(self, table: Table, record: Record[Request[T]]) -> Card:
        request = record.value
        proposed = f"Proposed by {plain(request.proposer)}."
        if request.state != "waiting":
            title = f"{request.state}: {plain(request.what)}"
            return Card(title, [proposed], heading=request.name, tone="muted")
        character = await table.get(self._sheets, request.character)
        owners = [character.owner] if character and character.owner else []
        player = f"{plain(request.name)}'s player or " if owners else ""
        waiting = f"{player}{table.registry.gm_title(self._sheets)}"
        buttons = [
            Button("Accept", press(self._kind.name, record, "yes"), "red"),
            Button("Decline", press(self._kind.name, record, "no")),
        ]
        return Card(
            f"{plain(request.what)}?",
            [f"{proposed} Waiting for {waiting}."],
            rows=[buttons],
            heading=request.name,
            tone="waiting",
            ping=owners,
        )
