"""The buttons of /waiting, and who may use each."""

from bot.access import ANYONE
from bot.routes import PlainRoute
from bot.turns import waiting

WAITING = waiting.WAITING
PINGS = PlainRoute[bool]("pace.pings", ANYONE, prompt=True)
