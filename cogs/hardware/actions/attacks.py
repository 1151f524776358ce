"""Hardware's part in the Attack button and /attack: weapons, switches and the damage hint."""

from dataclasses import dataclass, replace
from typing import Self

from bot import roster
from bot.scenes import gate
from bot.scenes.attacks import Attacks, Strike, Switch
from bot.scenes.verbs import refuse_unused
from bot.table import Table
from bot.ui.card import Posts
from cogs.hardware import fight_state
from cogs.hardware.actions import turns
from cogs.hardware.actions.hacks import require_cyberdeck
from rules.circumstances.modifiers import Picks
from rules.errors import Refusal
from rules.hardware import attacks, catalogue, hacks, inventory, protection, weapons
from rules.hardware.attacks import EDGE_LIMIT, Attack
from rules.hardware.deeds import Deed
from rules.hardware.items import Item
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature
from rules.hardware.tags import Tag
from rules.hardware.vocabulary import VOCABULARY
from rules.names import shown
from rules.text import Text, join, say

EDGE, MORE_EDGES, IMPAIRED = Switch(say("Edge")), Switch(say("+2 Edges")), Switch(say("Impaired"))
OUT_OF_RANGE, TARGET_MOVED = Switch(say("Distant, or foe beside")), Switch(say("Target moved"))
CLOSE, MOVED = Switch(say("Close range")), Switch(say("Moved"))
AUTOFIRE, SUPPRESS = Switch(say("Autofire")), Switch(say("Suppress"))
SWITCHES = (
    AUTOFIRE,
    SUPPRESS,
    CLOSE,
    MOVED,
    TARGET_MOVED,
    OUT_OF_RANGE,
    EDGE,
    MORE_EDGES,
    IMPAIRED,
)
_SWITCH_BY_TAG = {
    Tag.AUTOFIRE: AUTOFIRE,
    Tag.SUPPRESS: SUPPRESS,
    Tag.IMPACT: CLOSE,
    Tag.STATIC: MOVED,
}


@dataclass(frozen=True)
class AttackOption:
    """An entry of the weapon menu: an attack with the switches that apply to it, or a Module."""

    attack: Attack | None = None
    switches: frozenset[Switch] = frozenset()
    module: str = ""


def _make_option(
    declared: Attack, weapon: weapons.Weapon, features: tuple[Feature, ...] = ()
) -> AttackOption:
    switches = {switch for tag, switch in _SWITCH_BY_TAG.items() if tag in weapon.tags}
    switches -= {AUTOFIRE, SUPPRESS} if declared.second else set()
    if weapon.profile.dice:
        switches |= {EDGE, MORE_EDGES, OUT_OF_RANGE if weapon.profile.ranged else IMPAIRED}
    switches |= {TARGET_MOVED} if Feature.LUMBERING in features else set()
    return AttackOption(declared, frozenset(switches))


class _Label(str):
    """An option's name in English, as it is typed and linked to, with the message that shows it."""

    text: Text

    def __new__(cls, text: Text) -> Self:
        label = super().__new__(cls, str(text))
        label.text = text
        return label


def _show_label(name: str) -> Text:
    return name.text if isinstance(name, _Label) else shown(name)


def _list_options(sheet: Sheet) -> dict[str, AttackOption]:
    """Returns a sheet's options by label: weapons, Modules, other Ammo and dual wields."""
    held = weapons.list_weapons(sheet)
    options = {
        weapon.name: _make_option(Attack(weapon.name), weapon, sheet.features) for weapon in held
    }
    for item in sheet.items if sheet.has_cyberdeck or not held else ():
        if item.die:
            label = _Label(say("Hack: {module}", module=shown(item.name)))
            options[label] = AttackOption(module=item.name)
    for at, weapon in enumerate(held):
        name = shown(weapon.name)
        for ammo in weapons.carried_ammo(sheet, weapon):
            if ammo != weapons.loaded_ammo(sheet, weapon):
                label = _Label(say("{ammo} in {weapon}", ammo=shown(ammo.name), weapon=name))
                loaded = Attack(weapon.name, ammo=ammo.name)
                options[label] = _make_option(loaded, weapon, sheet.features)
        for other in (
            each for each in weapons.dual_wield_partners(sheet, weapon) if each in held[at:]
        ):
            label = _Label(say("Dual: {first} + {second}", first=name, second=shown(other.name)))
            pair = Attack(weapon.name, second=other.name)
            options[label] = _make_option(pair, weapon, sheet.features)
    return dict(list(options.items())[:20])


@VOCABULARY.reader
def _parse_weapon(text: str) -> AttackOption:
    item = catalogue.read_item(text)
    if not item.profile.weapon:
        raise Refusal(
            "{item} needs its die, as in {example}.", item=shown(item.name), example=ATTACKS.example
        )
    return _make_option(Attack(item.name, borrowed=item), weapons.Weapon(item.name, item.profile))


def _carry_weapon(sheet: Sheet, option: AttackOption) -> Sheet:
    assert option.attack and isinstance(option.attack.borrowed, Item)
    return inventory.carry(sheet, option.attack.borrowed).sheet


def _make_deed(strike: Strike[Sheet, AttackOption], picks: Picks) -> Deed:
    """Returns the deed to declare. A modifier is that many Edges or, below 0, Impaired."""
    option, on, by = strike.weapon, strike.switches, strike.attacker.key
    targets = tuple(target.key for target in strike.targets)
    refuse_unused("Hardware", location=strike.location)
    if option.attack is None:
        if strike.modifier or picks:
            raise Refusal("A hack has no use for modifier here. Leave that option out.")
        return Deed(by, "hack", targets, option.module)
    if on >= {AUTOFIRE, SUPPRESS}:
        raise Refusal("Autofire and Suppress are each a whole action. Turn one of them off.")
    declared = replace(
        option.attack,
        mode="autofire" if AUTOFIRE in on else "suppress" if SUPPRESS in on else "single",
        edges=min(EDGE_LIMIT, (EDGE in on) + 2 * (MORE_EDGES in on) + max(0, strike.modifier)),
        impaired=bool(on & {IMPAIRED, OUT_OF_RANGE, TARGET_MOVED}) or strike.modifier < 0,
        close=CLOSE in on,
        moved=MOVED in on,
    )
    return Deed(by, "attack", targets, attack=declared, picks=picks)


async def _declare_attack(table: Table, strike: Strike[Sheet, AttackOption]) -> Posts:
    await gate.require(table, "undergo", *strike.targets)
    if strike.weapon.module:
        require_cyberdeck(table, strike.attacker)
    return await turns.declare(table, strike.attacker, _make_deed(strike, table.picks))


async def _describe_damage(table: Table, strike: Strike[Sheet, AttackOption]) -> Text:
    """Describes the dice, their range and modifiers, and any protection that is no secret."""
    sheet, target = strike.attacker.value, strike.targets[0]
    state = await fight_state.find_for_character(table, strike.attacker)
    try:
        if (declared := _make_deed(strike, table.picks).attack) is None:
            module = hacks.find_module(sheet, strike.weapon.module)
            return say("d{die}, which also stresses its user", die=module.die)
        smoke = bool(state and state.fight.value.smoke)
        aimed = sheet.stance.aim == target.key
        held = attacks.load_weapons(sheet, declared)
        dice = attacks.choose_dice(
            sheet,
            declared,
            held,
            target.value,
            aimed=aimed,
            smoke=smoke,
            modifiers=strike.bearing.modifiers,
        )
    except Refusal as refusal:
        return refusal.text
    if not dice.dice:
        return say("No damage: it forces a save")
    profile, (least, most) = dice.dice[0][1].profile, dice.damage_range
    damage = say("{dice}, {n} damage", dice=dice, n=most if least == most else f"{least}–{most}")
    parts = [damage, *dice.modifiers]
    parts += [tag.text for tag in profile.tags if tag in (Tag.PIERCING, Tag.SMART, Tag.BLAST)]
    if (cover := target.value.stance.cover) and Tag.SMART not in profile.tags:
        parts.append(say("−1 for light cover") if cover == 1 else say("−2 for heavy cover"))
    if Tag.PIERCING not in profile.tags:
        if roster.is_npc(target) and not table.sees(target):
            parts.append(say("before any Armor"))
        elif armor := protection.armor(target.value, "ranged" if profile.ranged else "melee"):
            parts.append(say("{n:-} for Armor", n=-armor))
    return join(" · ", parts + [say("its quarry")] * (sheet.stance.quarry == target.key))


ATTACKS: Attacks[Sheet, AttackOption] = Attacks(
    saved=_list_options,
    shown=_show_label,
    read=_parse_weapon,
    example=say("Pistol (d6)"),
    keep=_carry_weapon,
    resolve=_declare_attack,
    hint=_describe_damage,
    switches=SWITCHES,
    bears=lambda option, switch: switch in option.switches,
)
