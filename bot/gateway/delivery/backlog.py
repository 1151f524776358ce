"""Holds private notices until a member's next interaction, as nothing else reaches them."""

from cachetools import LRUCache

from bot.store.unit import Actor
from rules.text import Text

REMEMBERED = 5000
WARN_EVERY = 6 * 3600


class Backlog:
    """The notices waiting for each member. It is only in memory: the results are stored."""

    def __init__(self) -> None:
        # Each is by server and member.
        self._waiting: LRUCache[tuple[int, int], dict[Text, None]] = LRUCache(REMEMBERED)
        self._warned: LRUCache[tuple[int, int], int] = LRUCache(REMEMBERED)

    def add(self, actor: Actor, *notices: Text) -> None:
        self._waiting.setdefault((actor.guild, actor.user), {}).update(dict.fromkeys(notices))

    def warn(self, actor: Actor, warning: Text) -> None:
        """Adds a notice, unless the member has had a warning lately."""
        if actor.at >= self._warned.get((actor.guild, actor.user), -WARN_EVERY) + WARN_EVERY:
            self._warned[actor.guild, actor.user] = actor.at
            self.add(actor, warning)

    def take(self, actor: Actor) -> list[Text]:
        return list(self._waiting.pop((actor.guild, actor.user), ()))
