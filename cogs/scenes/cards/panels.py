"""The GM's private panels, which the Harm and Add buttons open."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.roster import Character
from bot.scenes import short_ids
from bot.scenes.combatants import ALL_NPCS, ALL_PCS
from bot.scenes.rules import SceneRules
from bot.scenes.short_ids import ShortIds
from bot.ui.card import Button, Card, Field, Form, Option, Row
from bot.ui.markup import menu, private_card
from cogs.scenes import routes
from cogs.scenes.lineup import Lineup
from rules.text import listing

# As many as a link has room for.
PICK_LIMIT = 10
QUICK_DAMAGE, QUICK_HEALING, QUICK_COPIES = range(1, 6), range(1, 9), range(1, 11)


def character_menu(
    placeholder: str, characters: Sequence[Character], link: Callable[[ShortIds], str]
) -> Row:
    """Returns a menu for picking one or several characters."""
    return menu(
        placeholder,
        [Option(c.name, link(short_ids.of_characters([c]))) for c in characters],
        PICK_LIMIT,
    )


def harm_target_prompt(lineup: Lineup) -> Card:
    groups = {"All PCs": ALL_PCS, "All NPCs": ALL_NPCS}
    buttons = [
        Button(label, routes.HARM_PANEL((g,))) for label, g in groups.items() if lineup.group(g)
    ]
    rows = [character_menu("Pick one or several", lineup.present, routes.HARM_PANEL), buttons]
    return private_card("Harm, heal, give a status to, or take out whom?", rows)


def harm_panel(
    rules: SceneRules[Any], who: ShortIds, characters: Sequence[Character], copies: bool
) -> Card:
    verbs = rules.verbs
    amounts = [Button(f"Damage {n}", routes.DAMAGE(who, n), "red") for n in QUICK_DAMAGE]
    healing = [
        Option(f"Heal {n} {pool.title()}".strip(), routes.HEAL(who, pool, n))
        for pool in verbs.words.get("pool", ("",))[:3]
        for n in QUICK_HEALING
    ]
    statuses = [Option(s.title(), routes.STATUS(who, s)) for s in verbs.words.get("status", ())]
    buttons = [Button("Other damage…", routes.DAMAGE(who, None))] if verbs.damage else []
    buttons += [Button("Take out", routes.TAKE_OUT(who))]
    buttons += [Button("Switch sides", routes.SWITCH_SIDES(who))]
    buttons += [Button("Keep after the scene", routes.KEEP(who))] if copies else []
    rows: list[Row] = [
        amounts if verbs.damage else [],
        menu("Heal", healing if verbs.heal else ()),
        menu("Give a status", statuses if verbs.add_status else ()),
        buttons,
    ]
    return private_card(f"{listing(character.name for character in characters)}:", rows)


def damage_form(rules: SceneRules[Any], who: ShortIds) -> Form:
    fields = [Field("amount", "Damage", hint="A number, or dice such as d6+1", required=True)]
    if types := rules.verbs.words.get("type"):
        options = tuple(Option(word.title(), word) for word in types)
        fields.append(Field("type", "Type", types[0], options=options))
    if "location" in rules.verbs.suggest:
        fields.append(Field("location", "Location", hint="Leave it empty for the usual one"))
    return Form("Deal damage", routes.DAMAGE(who, None), tuple(fields))


def add_panel(absent: Sequence[Character], templates: Sequence[str]) -> Card:
    pcs = [Button("All PCs", routes.BRING((ALL_PCS,)), "blue")] * any(c.owner for c in absent)
    spawns = [Option(name, routes.SPAWN(short_ids.of_name(name), None)) for name in templates]
    rows = [
        pcs,
        character_menu("Bring in one or several", absent[:50], routes.BRING),
        menu("Spawn from a template", spawns[:50]),
    ]
    beyond = " /scene add and /npc spawn have the rest." if absent[50:] or spawns[50:] else ""
    return private_card(f"Who joins the scene?{beyond}", rows)


def copies_prompt(template: str) -> Card:
    buttons = [
        Button(str(n), routes.SPAWN(short_ids.of_name(template), n), "blue") for n in QUICK_COPIES
    ]
    return private_card(f"How many of {template}?", [buttons])
