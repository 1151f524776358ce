"""The route to a member's list of waits, which the gateway shows again after each answer."""

from bot.access import ANYONE
from bot.routes import PlainRoute

WAITING = PlainRoute[int]("pace.waiting", ANYONE, prompt=True)
