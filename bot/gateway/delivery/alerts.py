"""Sends pings, reminders and deadlines' notices, and stores those that must be tried again."""

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from bot.gateway.clock import Alarm
from bot.gateway.delivery.channel_messages import ChannelMessages
from bot.gateway.delivery.plan import Outgoing
from bot.gateway.delivery.responder import Responder
from bot.gateway.failures import SEND_ERRORS, Failure, classify, describe_failure
from bot.store import alerts
from bot.store.alerts import Alert
from bot.store.engine import Unavailable
from bot.store.store import Store
from bot.store.unit import Actor

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AlertSender:
    store: Store
    channels: ChannelMessages
    alarm: Alarm

    async def send(self, post: Outgoing, actor: Actor, responder: Responder | None) -> int | None:
        """Posts the message for some alerts, and returns its id, or None if that failed.

        It goes to the channel, where Discord drops a repeat. If the bot may not post there, it
        can still follow up an interaction.
        """
        responder = responder if post.channel == actor.channel else None
        if responder is None or responder.may_post_text:
            try:
                return await self.channels.send(post, actor, _nonce(post))
            except SEND_ERRORS as error:
                log.info("An alert could not be posted: %s", describe_failure(error))
                if (failure := classify(error)) is not Failure.LASTING:
                    # Discord remembers a nonce for only a few minutes.
                    last, now = failure is Failure.UNANSWERED, self.alarm.now()
                    await self.put_off(alerts.backed_off(post.alerts, now, last=last))
                    return None
        return await responder.send(post.card, essential=False) if responder else None

    async def put_off(self, later: Sequence[Alert]) -> None:
        """Stores alerts until they are due."""
        try:
            if later:
                await alerts.save(self.store, later)
        except Unavailable:
            log.warning("An alert in server %d could not be kept for later", later[0].guild)
        self.wake_for(later)

    def wake_for(self, stored: Sequence[Alert]) -> None:
        """Has the timers awake when those alerts are due."""
        for alert in stored:
            self.alarm.set(alert.due)


def _nonce(post: Outgoing) -> str:
    """Returns what is the same at every try of one message."""
    first = post.alerts[0]
    same = first.guild, first.ref, first.about, sorted((a.member, a.seq) for a in post.alerts)
    return hashlib.blake2b(repr(same).encode(), digest_size=12).hexdigest()
