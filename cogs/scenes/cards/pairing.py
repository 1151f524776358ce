"""The question of who attacks whom, where a GM has picked several attackers and several targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.roster import Character
from bot.scenes.short_ids import ShortIds
from bot.ui.card import Button, Card, Option
from bot.ui.markup import menu, private_card
from cogs.scenes import routes
from cogs.scenes.routes import Aim
from rules.text import say


@dataclass(frozen=True)
class Pairing:
    """An attack's targets, and for each attacker the index of theirs. It is kept in a draft."""

    aim: Aim
    whom: ShortIds
    at: tuple[int, ...]

    def changed(self, changes: Sequence[int]) -> "Pairing":
        """Returns it with some pairs changed. Each is a number, as the card's menu counts them."""
        picked = dict(divmod(change, len(self.whom)) for change in changes)
        return replace(self, at=tuple(picked.get(n, was) for n, was in enumerate(self.at)))


def pairing_card(
    who: ShortIds,
    token: str,
    pairing: Pairing,
    attackers: Sequence[Character],
    targets: Sequence[Character],
) -> Card:
    pairs = {
        (n, at): say("{who} at {whom}", who=attacker.name, whom=target.name)
        for n, attacker in enumerate(attackers)
        for at, target in enumerate(targets)
    }
    chosen = list(enumerate(pairing.at))
    others = [
        Option(label, routes.PAIR(who, token, (n * len(targets) + at,)))
        for (n, at), label in pairs.items()
        if (n, at) not in chosen
    ]
    buttons = [
        Button(say("Attack"), routes.STRIKE_PAIRED(who, token, True), "red"),
        Button(say("Each attacks all"), routes.STRIKE_PAIRED(who, token, False)),
    ]
    lines = [say("Who attacks whom?"), *(pairs[pair] for pair in chosen)]
    return private_card(lines, [buttons, menu(say("Change a target"), others, len(attackers))])
