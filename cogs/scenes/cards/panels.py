"""The GM's private panels, which the Harm and Add buttons open."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.roster import Character
from bot.scenes import short_ids
from bot.scenes.combatants import ALL_PCS, GROUPS
from bot.scenes.lineup import Lineup
from bot.scenes.rules import SceneRules
from bot.scenes.short_ids import ShortIds
from bot.scenes.verbs import Verbs
from bot.ui.card import Button, Card, Field, Form, Option, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, private_card
from cogs.scenes import routes
from cogs.scenes.cards.circumstance_panels import circumstance_menu, end_button
from rules.circumstances.values import Circumstance
from rules.text import Text, listing, say, sentences

# As many as a link has room for.
PICK_LIMIT = 10
QUICK_DAMAGE, QUICK_HEALING, QUICK_COPIES = range(1, 6), range(1, 9), range(1, 11)


def character_menu(
    placeholder: Text, characters: Sequence[Character], link: Callable[[ShortIds], str]
) -> Row:
    """Returns a menu for picking one or several characters."""
    return menu(
        placeholder,
        [Option(c.name, link(short_ids.of_characters([c]))) for c in characters],
        PICK_LIMIT,
    )


def harm_target_prompt(lineup: Lineup) -> Card:
    groups = {label: group for group, label in GROUPS.items()}
    buttons = [
        Button(label, routes.HARM_PANEL((g,))) for label, g in groups.items() if lineup.group(g)
    ]
    rows = [character_menu(say("Pick one or several"), lineup.present, routes.HARM_PANEL), buttons]
    return private_card(
        say("Harm, heal, give a status or a circumstance to, or take out whom?"), rows
    )


def _healing_label(verbs: Verbs[Any], pool: str, n: int) -> Text:
    return say("Heal {n} {pool}", n=n, pool=verbs.label(pool)) if pool else say("Heal {n}", n=n)


def harm_panel(
    rules: SceneRules[Any],
    who: ShortIds,
    characters: Sequence[Character],
    offered: Sequence[Circumstance],
    *,
    copies: bool,
    held: bool,
) -> Card:
    """`copies` is whether any of them was spawned, and `held` whether any has a circumstance."""
    verbs = rules.verbs
    amounts = [Button(say("Damage {n}", n=n), routes.DAMAGE(who, n), "red") for n in QUICK_DAMAGE]
    healing = [
        Option(_healing_label(verbs, pool, n), routes.HEAL(who, pool, n))
        for pool in verbs.words.get("pool", ("",))[:3]
        for n in QUICK_HEALING
    ]
    statuses = [
        Option(verbs.label(s), routes.STATUS(who, s)) for s in verbs.words.get("status", ())
    ]
    buttons = [Button(say("Other damage…"), routes.DAMAGE(who, None))] if verbs.damage else []
    buttons += [Button(say("Take out of the scene"), routes.TAKE_OUT(who))]
    buttons += [Button(say("Switch sides"), routes.SWITCH_SIDES(who))]
    buttons += [Button(say("Keep after the scene"), routes.KEEP(who))] if copies else []
    buttons += [end_button(who)] if held else []
    rows: list[Row] = [
        amounts if verbs.damage else [],
        menu(say("Heal"), healing if verbs.heal else ()),
        menu(say("Give a status"), statuses if verbs.add_status else ()),
        circumstance_menu(say("Give a circumstance"), who, offered, rules.effects.dials),
        buttons,
    ]
    return private_card(say("{names}:", names=listing(c.name for c in characters)), rows)


def damage_form(rules: SceneRules[Any], who: ShortIds) -> Form:
    hint = say("A number, or dice such as d6+1")
    fields = [Field("amount", say("Damage"), hint=hint, required=True)]
    if types := rules.verbs.words.get("type"):
        options = tuple(Option(rules.verbs.label(word), word) for word in types)
        fields.append(Field("type", say("Type"), types[0], options=options))
    if "location" in rules.verbs.suggest:
        fields.append(
            Field("location", say("Location"), hint=say("Leave it empty for the usual one"))
        )
    if label := rules.verbs.labels.get("attribute"):
        named = (Option(rules.verbs.label(word), word) for word in rules.verbs.words["attribute"])
        fields.append(Field("attribute", label, "-", options=(Option(say("No"), "-"), *named)))
    return Form(say("Deal damage"), routes.DAMAGE(who, None), tuple(fields))


def add_panel(
    rules: SceneRules[Any],
    absent: Sequence[Character],
    spawns: Sequence[Option],
    offered: Sequence[Circumstance],
    *,
    held: bool,
    npcs: bool,
) -> Card:
    """`held` is whether the scene has a circumstance, and `npcs` whether it has any of those."""
    buttons = [Button(say("All PCs"), routes.BRING((ALL_PCS,)), "blue")] * any(
        c.owner for c in absent
    )
    buttons += [Button(say("New foe…"), routes.SAVE_TEMPLATE(rules.key))]
    buttons += [Button(say("Save as an encounter…"), routes.SAVE_ENCOUNTER())] if npcs else []
    buttons += [end_button(())] if held else []
    # Those two lists share three rows.
    most_spawns = 2 * MAX_OPTIONS if not absent[MAX_OPTIONS:] else MAX_OPTIONS
    most_absent = 3 * MAX_OPTIONS - most_spawns
    rows = [
        buttons,
        character_menu(say("Bring in one or several"), absent[:most_absent], routes.BRING),
        menu(say("An encounter or a template"), spawns[:most_spawns]),
        circumstance_menu(say("A circumstance for the scene"), (), offered, rules.effects.dials),
    ]
    more = absent[most_absent:] or spawns[most_spawns:]
    beyond = say("/scene add and /npc spawn have the rest.") if more else ""
    return private_card(sentences(say("Who or what joins the scene?"), beyond), rows)


def copies_buttons(template: str) -> list[Button]:
    tag = short_ids.of_name(template)
    return [Button(str(n), routes.SPAWN(tag, n), "blue") for n in QUICK_COPIES]


def call_prompt(rules: SceneRules[Any], who: ShortIds, lineup: Lineup, names: Text) -> Card:
    """Asks which roll is called for. A pick of other characters redraws it."""
    tests = [Option(test, routes.CALL(who, at)) for at, test in enumerate(rules.verbs.tests)]
    others = lineup.standing if lineup.standing[1:] else ()
    rows = [
        menu(say("Pick a roll"), tests),
        character_menu(say("Call on others instead"), others, lambda some: routes.CALL(some, None)),
    ]
    return private_card(say("What do you call on {names} to roll?", names=names), rows)
