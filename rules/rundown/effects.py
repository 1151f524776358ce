"""What circumstances do in Blade Runner: they give advantage or disadvantage."""

from rules.circumstances.values import Circumstance, Dial, Effect, Effects
from rules.text import say

EDGE = "advantage"

DIALS = (
    Dial(
        EDGE,
        say("Advantage or disadvantage"),
        {1: say("Advantage"), -1: say("Disadvantage")},
        {"adv": 1, "dis": -1, "disadv": -1},
    ),
)
EFFECTS = Effects(
    DIALS,
    stock=(
        Circumstance(say("Darkness"), (Effect(EDGE, -1),)),
        Circumstance(say("Smoke"), (Effect(EDGE, -1, "against"),)),
        Circumstance(say("High ground"), (Effect(EDGE, 1, "attacks"),)),
        Circumstance(say("Good tools"), (Effect(EDGE, 1),), lasts="roll"),
    ),
    aim=(Effect(EDGE, 1, "attacks"),),
    cover=(Effect(EDGE, -1, "against"),),
    help=(Effect(EDGE, 1),),
)
