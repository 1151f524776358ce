"""Reactions, and the Die of Fate."""

from rules.text import N_, Term, Text

# Each reaction's highest total on 2d6.
REACTIONS = {N_("Hostile"): 2, N_("Wary"): 5, N_("Curious"): 8, N_("Kind"): 11, N_("Helpful"): 12}


def name_reaction(total: int) -> Text:
    return next(Term(name) for name, highest in REACTIONS.items() if total <= highest)


def fate_favours(face: int) -> bool:
    return face >= 4
