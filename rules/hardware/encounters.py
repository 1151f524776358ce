"""Reactions, and the Die of Fate."""

# Each reaction's highest total on 2d6.
REACTIONS = {"Hostile": 2, "Wary": 5, "Curious": 8, "Kind": 11, "Helpful": 12}


def name_reaction(total: int) -> str:
    return next(name for name, highest in REACTIONS.items() if total <= highest)


def fate_favours(face: int) -> bool:
    return face >= 4
