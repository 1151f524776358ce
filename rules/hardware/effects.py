"""What circumstances do in Hardware: Easy or Hard saves, and Edges or Impaired attacks."""

from rules.circumstances.values import Circumstance, Dial, Effect, Effects
from rules.text import say

SAVE, EDGE = "save", "edge"

DIALS = (
    Dial(
        SAVE,
        say("Saves"),
        {1: say("Easy"), -1: say("Hard")},
        {"easysave": 1, "easysaves": 1, "hardsave": -1, "hardsaves": -1},
        attacks=False,
    ),
    Dial(EDGE, say("Attacks"), {1: say("Edge"), -1: say("Impaired")}, {"1edge": 1}, rolls=False),
)
# Hardware has an Aim, cover and Assists of its own.
EFFECTS = Effects(
    DIALS,
    stock=(
        Circumstance(say("Darkness"), (Effect(SAVE, -1), Effect(EDGE, -1))),
        Circumstance(say("High ground"), (Effect(EDGE, 1),)),
        Circumstance(say("Good tools"), (Effect(SAVE, 1),), lasts="roll"),
    ),
)
