"""Which servers the bot has been a member of, and when it was removed from them."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Executable, delete, insert, select

from bot.store.schema import departures, facts
from bot.store.store import Store


@dataclass(frozen=True)
class Presence:
    """One application's memberships. Another application on the same database starts with none."""

    store: Store
    application: int

    async def known(self) -> dict[int, int | None]:
        """Returns each server that the bot has been in, with the time of its removal, if any.

        A departure with no membership behind it is left out, since it shows only an absence.
        """
        prefix = self._key("")
        joined = await self.store.fetch(select(facts.c.key).where(facts.c.key.startswith(prefix)))
        left = {row["guild"]: row["at"] for row in await self.store.fetch(select(departures))}
        guilds = (int(row["key"].removeprefix(prefix)) for row in joined)
        return {guild: left.get(guild) for guild in guilds}

    async def joined(self, guilds: Collection[int]) -> None:
        if guilds:
            await self.store.execute(*self._clear(guilds), self._member_of(guilds))

    async def removed(self, guild: int, at: int) -> None:
        departure = insert(departures).values(guild=guild, at=at)
        await self.store.execute(*self._clear([guild]), self._member_of([guild]), departure)

    async def forget(self, guild: int) -> None:
        await self.store.execute(*self._clear([guild]))

    def _key(self, guild: int | str) -> str:
        return f"member.{self.application}.{guild}"

    def _member_of(self, guilds: Collection[int]) -> Executable:
        return insert(facts).values([{"key": self._key(guild), "value": ""} for guild in guilds])

    def _clear(self, guilds: Collection[int]) -> list[Executable]:
        return [
            delete(facts).where(facts.c.key.in_([self._key(guild) for guild in guilds])),
            delete(departures).where(departures.c.guild.in_(guilds)),
        ]
