"""The prompts between Attack and the dice: who attacks, with what, and at whom."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.roster import Character
from bot.scenes import picks, prompts, short_ids
from bot.scenes.attacks import TARGET_LIMIT, Attacks, Switch
from bot.ui.card import Button, Card, Field, Form, Menu, Option, Row
from bot.ui.markup import menu, private_card
from cogs.scenes import routes
from cogs.scenes.routes import NEW_WEAPON, Aim
from rules.errors import Refusal
from rules.text import Text, join, labelled, listing, plural, say

# As many as a link has room for.
ATTACKER_LIMIT = 8
# With Modifier, they fill two rows.
TARGET_BUTTONS = 9
# Two menus' worth.
MENU_LIMIT = 50


def strike_link(attackers: Sequence[Character], aim: Aim, targets: Sequence[Character]) -> str:
    link = routes.STRIKE(short_ids.of_characters(attackers), aim, short_ids.of_characters(targets))
    if not prompts.has_room(link, picks.ROOM):
        raise Refusal("That is too much to ask on buttons. Name the weapon in /attack.")
    return link


@dataclass(frozen=True)
class AttackPrompt:
    """Asks for the targets. Tapping one attacks, and any other tap redraws the prompt."""

    attackers: Sequence[Character]
    aim: Aim
    # The chosen attack's name, and what each saved one is shown as.
    weapon: str
    weapons: Mapping[str, Text]
    switches: Mapping[int, Switch]
    foes: Sequence[Character]
    others: Sequence[Character]
    hints: Mapping[str, Text]
    # Everyone whom the member could attack with instead, and the keys of those who have acted.
    able: Sequence[Character]
    acted: set[str]
    # What bears on the attack whoever is its target, and whether Modifier can change that.
    bearing: Text
    modifiable: bool

    @property
    def has_one_answer(self) -> bool:
        """Whether there is nothing to choose but a modifier, which /attack takes as an option."""
        choices = (self.foes[1:], self.others, self.switches, self.able[1:])
        return not any(choices) and len(self.weapons) <= 1

    def card(self) -> Card:
        near = (self.foes or self.others)[:TARGET_BUTTONS]
        lines = [self._question(), *filter(None, [self.bearing]), *self._hint_lines(near)]
        quick = [Button(c.name, self._link_to(c), "red") for c in near]
        everyone = [*self.foes, *self.others][:MENU_LIMIT]
        options = [Option(c.name, self._link_to(c), self.hints.get(c.key, "")) for c in everyone]
        targets = menu(
            say("Several targets, or someone else"), options if options[1:] else (), TARGET_LIMIT
        )
        # A GM's menus of a crowd leave no room for the buttons.
        crowded = len(options) > 25 and len(self.able) > 25
        link = routes.MODIFY_ATTACK(self.aim, short_ids.of_characters(self.attackers), "")
        modify = [Button(say("Modifier"), link)] if self.modifiable else []
        first, last = ([], modify) if crowded else ([*quick, *modify], [])
        rows: list[Row] = [first, targets, self._attacker_menu(), [*last, *self._option_buttons()]]
        return private_card(lines, rows)

    def _hint_lines(self, near: Sequence[Character]) -> list[Text]:
        """Returns a line for each hint, with the targets that it is about."""
        alike = defaultdict[Text, list[Text]](list)
        for target in near:
            alike[self.hints.get(target.key, "")].append(target.name)
        everyone = say("Any of them") if near[1:] and len(alike) == 1 else ""
        return [labelled(everyone or listing(who), hint) for hint, who in alike.items() if hint]

    def _question(self) -> Text:
        n, who = len(self.attackers), listing(c.name for c in self.attackers)
        if not self.weapon:
            return plural(n, "{who} attacks. At whom?", "{who} attack. At whom?", who=who)
        return plural(
            n,
            "{who} attacks with {weapon}. At whom?",
            "{who} attack with {weapon}. At whom?",
            who=who,
            weapon=self.weapons[self.weapon],
        )

    def _link_to(self, target: Character) -> str:
        aim = self.aim._replace(paired=bool(self.attackers[1:]))
        return strike_link(self.attackers, aim, [target])

    def _attacker_menu(self) -> Menu:
        able = sorted(self.able, key=lambda character: character.key in self.acted)[:MENU_LIMIT]
        # Another attacker starts from their own usual weapon.
        aim = self.aim._replace(weapon="")
        options = [
            Option(
                say("{name} attacks", name=c.name),
                routes.ATTACK_PROMPT(aim, short_ids.of_characters([c])),
                say("Has acted") if c.key in self.acted else "",
            )
            for c in (able if able[1:] else ())
        ]
        return menu(say("Another attacker, or several"), options, ATTACKER_LIMIT)

    def _option_buttons(self) -> list[Button]:
        aim, who = self.aim, short_ids.of_characters(self.attackers)
        weapons = {
            short_ids.of_name(name): label
            for name, label in self.weapons.items()
            if name != self.weapon
        }
        weapons |= {NEW_WEAPON: say("Another attack")} if self.weapon else {}
        buttons = [
            Button(label, routes.ATTACK_PROMPT(aim._replace(weapon=tag), who))
            for tag, label in weapons.items()
        ]
        for bit, switch in self.switches.items():
            link = routes.ATTACK_PROMPT(aim._replace(switches=aim.switches ^ bit), who)
            if aim.switches & bit:
                buttons.append(Button(join(" ", ["✓", switch.label]), link, "green"))
            else:
                buttons.append(Button(switch.label, link))
        return buttons


def attacker_prompt(pcs: Sequence[Character], aim: Aim) -> Card:
    """Asks a GM who has nobody of their own standing which PC attacks."""
    link = partial(routes.ATTACK_PROMPT, aim)
    options = [Option(pc.name, link(short_ids.of_characters([pc]))) for pc in pcs[:MENU_LIMIT]]
    question = say("Nobody of yours is standing. Which PC attacks?")
    return private_card(question, [menu(say("Pick a player's PC"), options)])


def weapon_prompt(
    attacker: Character, aim: Aim, weapons: Mapping[str, Text], targets: Sequence[Character]
) -> Card:
    """Asks which saved attack to use on targets that were typed."""
    aims = {name: aim._replace(weapon=short_ids.of_name(name)) for name in weapons}
    buttons = [
        Button(label, strike_link([attacker], aims[name], targets), "red")
        for name, label in weapons.items()
    ]
    return private_card(say("What does {name} attack with?", name=attacker.name), [buttons])


def new_attack_form(attacks: Attacks[Any, Any], link: str) -> Form:
    keep = (Option(say("Keep it on the sheet"), "yes"), Option(say("Just this once"), "no"))
    hint = say("Change this example to suit")
    fields = (
        Field("attack", say("The attack"), attacks.example, hint, required=True),
        Field("keep", say("For next time"), "yes", options=keep),
    )
    return Form(say("Attack with what?"), link, fields)
