"""Hardware's part in the Attack button and /attack: weapons, switches and the damage hint."""

from dataclasses import dataclass, replace

from bot import roster
from bot.scenes.attacks import Attacks, Strike, Switch
from bot.scenes.verbs import refuse_unused
from bot.table import Table
from bot.ui.card import Posts
from cogs.hardware import fight_state
from cogs.hardware.actions import turns
from cogs.hardware.actions.hacks import require_cyberdeck
from cogs.hardware.records import require_alive
from rules.errors import Refusal
from rules.hardware import attacks, catalogue, hacks, inventory, protection, weapons
from rules.hardware.attacks import EDGE_LIMIT, Attack
from rules.hardware.deeds import Deed
from rules.hardware.items import Item
from rules.hardware.sheet import Sheet
from rules.hardware.stance import COVER, Feature
from rules.hardware.tags import Tag

EDGE, MORE_EDGES, IMPAIRED = Switch("Edge"), Switch("+2 Edges"), Switch("Impaired")
OUT_OF_RANGE, TARGET_MOVED = Switch("Distant, or foe beside"), Switch("Target moved")
CLOSE, MOVED = Switch("Close range"), Switch("Moved")
AUTOFIRE, SUPPRESS = Switch("Autofire"), Switch("Suppress")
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


def _list_options(sheet: Sheet) -> dict[str, AttackOption]:
    """Returns a sheet's options by label: weapons, Modules, other Ammo and dual wields."""
    held = weapons.list_weapons(sheet)
    options = {
        weapon.name: _make_option(Attack(weapon.name), weapon, sheet.features) for weapon in held
    }
    for item in sheet.items if sheet.has_cyberdeck or not held else ():
        options |= {f"Hack: {item.name}": AttackOption(module=item.name)} if item.die else {}
    for at, weapon in enumerate(held):
        for ammo in weapons.carried_ammo(sheet, weapon):
            if ammo != weapons.loaded_ammo(sheet, weapon):
                loaded = Attack(weapon.name, ammo=ammo.name)
                options[f"{ammo.name} in {weapon.name}"] = _make_option(
                    loaded, weapon, sheet.features
                )
        for other in (
            each for each in weapons.dual_wield_partners(sheet, weapon) if each in held[at:]
        ):
            pair = Attack(weapon.name, second=other.name)
            options[f"Dual: {weapon.name} + {other.name}"] = _make_option(
                pair, weapon, sheet.features
            )
    return dict(list(options.items())[:20])


def _parse_weapon(text: str) -> AttackOption:
    item = catalogue.read_item(text)
    if not item.profile.weapon:
        raise Refusal(f"{item.name} needs its die, as in {ATTACKS.example}.")
    return _make_option(Attack(item.name, borrowed=item), weapons.Weapon(item.name, item.profile))


def _carry_weapon(sheet: Sheet, option: AttackOption) -> Sheet:
    assert option.attack and isinstance(option.attack.borrowed, Item)
    return inventory.carry(sheet, option.attack.borrowed).sheet


def _make_deed(strike: Strike[Sheet, AttackOption]) -> Deed:
    """Returns the deed to declare. A modifier is that many Edges or, below 0, Impaired."""
    option, on, by = strike.weapon, strike.switches, strike.attacker.key
    targets = tuple(target.key for target in strike.targets)
    refuse_unused("Hardware", location=strike.location)
    if option.attack is None:
        refuse_unused("A hack", modifier=strike.modifier)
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
    return Deed(by, "attack", targets, attack=declared)


async def _declare_attack(table: Table, strike: Strike[Sheet, AttackOption]) -> Posts:
    require_alive(strike.attacker, *strike.targets)
    if strike.weapon.module:
        require_cyberdeck(table, strike.attacker)
    return await turns.declare(table, strike.attacker, _make_deed(strike))


async def _describe_damage(table: Table, strike: Strike[Sheet, AttackOption]) -> str:
    """Describes the dice, their range and modifiers, and any protection that is no secret."""
    sheet, target = strike.attacker.value, strike.targets[0]
    state = await fight_state.find_for_character(table, strike.attacker)
    try:
        if (declared := _make_deed(strike).attack) is None:
            module = hacks.find_module(sheet, strike.weapon.module)
            return f"d{module.die}, which also stresses its user"
        smoke = bool(state and state.fight.value.smoke)
        aimed = sheet.stance.aim == target.key
        held = attacks.load_weapons(sheet, declared)
        dice = attacks.choose_dice(sheet, declared, held, target.value, aimed=aimed, smoke=smoke)
    except Refusal as refusal:
        return str(refusal)
    if not dice.dice:
        return "No damage: it forces a save"
    profile, (least, most) = dice.dice[0][1].profile, dice.damage_range
    parts = [f"{dice}, {most if least == most else f'{least}–{most}'} damage", *dice.modifiers]
    parts += [tag for tag in profile.tags if tag in (Tag.PIERCING, Tag.SMART, Tag.BLAST)]
    if (cover := target.value.stance.cover) and Tag.SMART not in profile.tags:
        parts.append(f"−{cover} for {COVER[cover]} cover")
    if Tag.PIERCING not in profile.tags:
        armor = protection.armor(target.value, "ranged" if profile.ranged else "melee")
        known = table.sees(target) or not roster.is_npc(target)
        parts += ([f"−{armor} for Armor"] if armor else []) if known else ["before any Armor"]
    return " · ".join(parts + ["its quarry"] * (sheet.stance.quarry == target.key))


ATTACKS: Attacks[Sheet, AttackOption] = Attacks(
    saved=_list_options,
    read=_parse_weapon,
    example="Pistol (d6)",
    keep=_carry_weapon,
    resolve=_declare_attack,
    hint=_describe_damage,
    switches=SWITCHES,
    bears=lambda option, switch: switch in option.switches,
)
