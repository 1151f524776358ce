"""What circumstances do in LaneRunner: they move the TN, or give free rerolls."""

from rules.circumstances.values import Circumstance, Dial, Effect, Effects
from rules.text import minus, plural, say, signed

TN, REROLLS = "tn", "rerolls"
_SHIFTS, _REROLLS = (-4, -3, -2, -1, 1, 2, 3, 4), (1, 2, 3)

DIALS = (
    Dial(
        TN,
        say("Target number"),
        {n: signed(n) for n in _SHIFTS},
        {form.format(signed(n)): n for n in _SHIFTS for form in ("tn{}", "{}tn", "{}totn")}
        | {minus(n): n for n in _SHIFTS},
    ),
    Dial(
        REROLLS,
        say("Free rerolls"),
        {n: plural(n, "{n} reroll", "{n} rerolls") for n in _REROLLS},
        {
            form.format(count, word): n
            for n in _REROLLS
            for count in (n, signed(n))
            for word in ("reroll", "rerolls")
            for form in ("{0}{1}", "{1}{0}")
        }
        | {"reroll": 1},
    ),
)
EFFECTS = Effects(
    DIALS,
    stock=(
        Circumstance(say("Darkness"), (Effect(TN, -2),)),
        Circumstance(say("Smoke"), (Effect(TN, -2, "against"),)),
        Circumstance(say("High ground"), (Effect(TN, 1, "attacks"),)),
        Circumstance(say("Good tools"), (Effect(TN, 2),), lasts="roll"),
    ),
    aim=(Effect(TN, 2, "attacks"), Effect(REROLLS, 1, "attacks")),
    cover=(Effect(TN, -2, "against"),),
    help=(Effect(REROLLS, 1),),
)
