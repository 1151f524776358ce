"""Hardware's part in Attack: its weapons, its switches, and the damage that an attack can do."""

from dataclasses import dataclass, replace

from bot import roster
from bot.scenes.attacks import Attacks, Strike, Switch
from bot.scenes.verbs import refuse_unused
from bot.table import Table
from bot.ui.card import Posts
from cogs.hardware import battles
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
_BY_TAG = {Tag.AUTOFIRE: AUTOFIRE, Tag.SUPPRESS: SUPPRESS, Tag.IMPACT: CLOSE, Tag.STATIC: MOVED}


@dataclass(frozen=True)
class Way:
    """One way to do harm: an attack with the switches that bear on it, or else a Module."""

    attack: Attack | None = None
    switches: frozenset[Switch] = frozenset()
    module: str = ""


def _way(declared: Attack, weapon: weapons.Weapon, features: tuple[Feature, ...] = ()) -> Way:
    switches = {switch for tag, switch in _BY_TAG.items() if tag in weapon.tags}
    switches -= {AUTOFIRE, SUPPRESS} if declared.second else set()
    if weapon.profile.dice:
        switches |= {EDGE, MORE_EDGES, OUT_OF_RANGE if weapon.profile.ranged else IMPAIRED}
    switches |= {TARGET_MOVED} if Feature.LUMBERING in features else set()
    return Way(declared, frozenset(switches))


def _saved(sheet: Sheet) -> dict[str, Way]:
    """Each weapon, then Modules, other Ammo and pairs of weapons."""
    held = weapons.weapons(sheet)
    ways = {weapon.name: _way(Attack(weapon.name), weapon, sheet.features) for weapon in held}
    for item in sheet.items if sheet.has_cyberdeck or not held else ():
        ways |= {f"Hack: {item.name}": Way(module=item.name)} if item.die else {}
    for at, weapon in enumerate(held):
        for ammo in weapons.rounds(sheet, weapon):
            if ammo != weapons.loaded(sheet, weapon):
                loaded = Attack(weapon.name, ammo=ammo.name)
                ways[f"{ammo.name} in {weapon.name}"] = _way(loaded, weapon, sheet.features)
        for other in (each for each in weapons.partners(sheet, weapon) if each in held[at:]):
            pair = Attack(weapon.name, second=other.name)
            ways[f"Dual: {weapon.name} + {other.name}"] = _way(pair, weapon, sheet.features)
    return dict(list(ways.items())[:20])


def _read(text: str) -> Way:
    item = catalogue.read_item(text)
    if not item.profile.weapon:
        raise Refusal(f"{item.name} needs its die, as in {ATTACKS.example}.")
    return _way(Attack(item.name, borrowed=item), weapons.Weapon(item.name, item.profile))


def _keep(sheet: Sheet, way: Way) -> Sheet:
    assert way.attack and isinstance(way.attack.borrowed, Item)
    return inventory.carry(sheet, way.attack.borrowed).sheet


def _deed(strike: Strike[Sheet, Way]) -> Deed:
    """A modifier is that many Edges or, below 0, Impaired."""
    way, on, by = strike.weapon, strike.switches, strike.attacker.key
    targets = tuple(target.key for target in strike.targets)
    refuse_unused("Hardware", location=strike.location)
    if way.attack is None:
        refuse_unused("A hack", modifier=strike.modifier)
        return Deed(by, "hack", targets, way.module)
    if on >= {AUTOFIRE, SUPPRESS}:
        raise Refusal("Autofire and Suppress are each a whole action. Turn one of them off.")
    declared = replace(
        way.attack,
        mode="autofire" if AUTOFIRE in on else "suppress" if SUPPRESS in on else "single",
        edges=min(EDGE_LIMIT, (EDGE in on) + 2 * (MORE_EDGES in on) + max(0, strike.modifier)),
        impaired=bool(on & {IMPAIRED, OUT_OF_RANGE, TARGET_MOVED}) or strike.modifier < 0,
        close=CLOSE in on,
        moved=MOVED in on,
    )
    return Deed(by, "attack", targets, attack=declared)


async def _resolve(table: Table, strike: Strike[Sheet, Way]) -> Posts:
    require_alive(strike.attacker, *strike.targets)
    if strike.weapon.module:
        require_cyberdeck(table, strike.attacker)
    return await turns.declare(table, strike.attacker, _deed(strike))


async def _hint(table: Table, strike: Strike[Sheet, Way]) -> str:
    """The dice and their range, what bears on them, and any protection that is no secret."""
    sheet, target = strike.attacker.value, strike.targets[0]
    battle = await battles.battle_of(table, strike.attacker)
    try:
        if (declared := _deed(strike).attack) is None:
            module = hacks.find_module(sheet, strike.weapon.module)
            return f"d{module.die}, which also stresses its user"
        smoke = bool(battle and battle.fight.value.smoke)
        aimed = sheet.stance.aim == target.key
        weighed = attacks.weigh(sheet, declared, target.value, aimed=aimed, smoke=smoke)
    except Refusal as refusal:
        return str(refusal)
    if not weighed.dice:
        return "No damage: it forces a save"
    profile, (least, most) = weighed.dice[0][1].profile, weighed.span
    parts = [f"{weighed}, {most if least == most else f'{least}–{most}'} damage", *weighed.bearings]
    parts += [tag for tag in profile.tags if tag in (Tag.PIERCING, Tag.SMART, Tag.BLAST)]
    if (cover := target.value.stance.cover) and Tag.SMART not in profile.tags:
        parts.append(f"−{cover} for {COVER[cover]} cover")
    if Tag.PIERCING not in profile.tags:
        armor = protection.armor(target.value, "ranged" if profile.ranged else "melee")
        known = table.sees(target) or not roster.is_npc(target)
        parts += ([f"−{armor} for Armor"] if armor else []) if known else ["before any Armor"]
    return " · ".join(parts + ["its quarry"] * (sheet.stance.quarry == target.key))


ATTACKS: Attacks[Sheet, Way] = Attacks(
    _saved,
    _read,
    "Pistol (d6)",
    _keep,
    _resolve,
    _hint,
    SWITCHES,
    lambda way, switch: switch in way.switches,
)
