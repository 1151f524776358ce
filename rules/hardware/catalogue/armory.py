"""Protection, weapons, attachments and Ammo."""

from dataclasses import replace

from rules.hardware.catalogue.ware import Ware, ware
from rules.hardware.profile import Ammo, Effect

PROTECTION = (
    ware("Riot Shield (+1 Armor)", 750),
    ware("Helmet (+1 Armor)", 1_000),
    ware("Kevlar Vest (1 Armor, bulky)", 1_000),
    ware("Combat Jacket (1 Armor)", 7_500),
    ware("Assault Suit (2 Armor, bulky)", 20_000),
    ware("Heavy ExoSuit (3 Armor, bulky, slow)", 50_000),
    ware("Kuang MK.1 Cyberdeck (+1 Damping, bulky)", 3_000),
    ware("Onosen VIII Cyberdeck (+2 Damping, bulky)", 15_000),
    ware("Akuma Deepdive Netsuit (1 Armor, 1 Damping)", 20_000),
)

MELEE = (
    ware("Taser (shock)", 50),
    ware("Brass Knuckles (d4)", 20),
    ware("Combat Knife (d4, piercing)", 50),
    ware("DEFTECH M9-Justice Stun Baton (d4, shock)", 200),
    ware("Machete (d6)", 150),
    ware("Baseball Bat (d6)", 100),
    ware("Akuma Monoblade Katana (d8, parry)", 1_000),
    ware("Sledgehammer (d10, bulky, slow)", 150),
    ware("Chainsaw (d10, bulky, loud, shred)", 1_000),
)

HANDGUNS = (
    ware("CheapMart SelfGuard Pistol (d6, unreliable)", 150),
    ware("Akuma Standard Pistol (d6)", 800),
    ware("Korsakov Streetshot Pistol (d8, unreliable)", 650),
    ware("Kuang S.10 Submachine Gun (d4, blast)", 1_500),
    ware("Korsakov Viper Submachine Gun (d6, blast, unreliable)", 1_200),
    ware("Swesson 409 Tactical Revolver (d6)", 500),
    ware("Kuang MA35 Hand Cannon Heavy Pistol (d10, bulky)", 3_000),
)

RIFLES = (
    ware("CheapMart AutoShot Assault Rifle (d8, bulky, autofire, suppress, unreliable)", 950),
    ware("Kuang X.20 Assault Rifle (d8, bulky, autofire, suppress)", 3_000),
    ware("Korsakov Striker Assault Rifle (d10, bulky, autofire, suppress, unreliable)", 2_250),
    ware("DEFTECH R7-Intercess Sniper Rifle (d8, bulky, accurate)", 10_000),
    ware("Akuma Shinobi Sniper Rifle (d10, bulky, accurate)", 18_000),
    ware("DEFTECH L2-Heavy Heavy Machine Gun (d10, bulky, slow, autofire, suppress)", 15_000),
)

SHOTGUNS = (
    ware("Akuma Antibody Combat Shotgun (d6, bulky, impact, shred)", 2_000),
    ware("Swesson Buckshot Double-barrel Shotgun (d4, bulky, blast, impact, reload)", 300),
)

EXPLOSIVES = (
    ware("DEFTECH G1-Launcher Grenade Launcher (d8, bulky, blast, destructive, reload)", 10_000),
    ware(
        "DEFTECH N31-Lancer Rocket Launcher (d12, bulky, blast, destructive, reload, slow)", 20_000
    ),
    ware("Frag (d6, blast, destructive, thrown, crushing)", 150),
    ware(
        "Flashbang (blast, thrown, ranged)", 75, "Blinds whoever fails an AGL save.", Effect.FLASH
    ),
    ware("Smoke bomb (thrown)", 100, "Every attack in the room is Impaired.", Effect.SMOKE),
)

BOWS = (
    ware("Swesson Bullseye Compound Bow (d6, bulky, quiet)", 750),
    ware("Akuma Ghost Crossbow Sniper (d6, bulky, quiet, accurate)", 1_000),
)

SMART = (
    ware("Aegis Vector Smart Pistol (d4, smart)", 1_200),
    ware("Aegis Surge Smart SMG (d4, smart, blast)", 6_000),
    ware("Aegis Fractal Smart Rifle (d6, bulky, smart, autofire, suppress)", 11_000),
    ware("Aegis Contact Smart Shotgun (d4, bulky, smart, impact, shred)", 5_000),
)

ATTACHMENTS = (
    ware("Silencer (quiet, attachment)", 200, "Makes its carrier's guns quiet."),
    ware("Scope (accurate, attachment)", 450, "Makes its carrier's guns and bows accurate."),
    ware(
        "DEFTECH G2-Module Grenade Launcher (d6, blast, destructive, reload)",
        2_000,
        "Mounts on a gun, and fires as a weapon of its own.",
    ),
)

STANDARD_AMMO = {
    Ammo.HANDGUN: 50,
    Ammo.RIFLE: 150,
    Ammo.SHOTGUN: 100,
    Ammo.EXPLOSIVE: 200,
    Ammo.ARROW: 25,
    Ammo.SMART: 500,
}

AMMO = (
    *(ware(f"{group.title()} Ammo", price) for group, price in STANDARD_AMMO.items()),
    ware(
        "Injector Round (reload, ammo)",
        100,
        "For any gun. Delivers a drug or a poison, if the hit reaches BOD.",
        Effect.INJECTOR,
    ),
    ware(
        "EMP Round (reload, ammo)",
        350,
        "For any gun. A failed CTR save shuts down a machine, or cyberware, for the fight.",
        Effect.EMP,
    ),
    ware("Tracer Round (reload, ammo, tracks the target)", 150, "For any gun."),
)

# Each is made for any group, and its price is added to that group's.
SPECIAL_ROUNDS = (
    ware("Explosive Rounds (destructive, ammo)", 500),
    ware("Armor Piercing Rounds (piercing, ammo)", 1_000),
    ware("Shredder Rounds (shred, ammo)", 500),
    ware("Incendiary Rounds (ammo, starts fires)", 100),
    ware("Rubber Rounds (ammo, non-lethal)", 0, "They subdue and do not kill.", Effect.RUBBER),
)


def ammo_for_group(rounds: Ware, group: Ammo) -> Ware:
    """Returns special rounds as made for one Ammo group, such as Explosive Rifle Ammo."""
    assert rounds.item and rounds.price is not None
    name = f"{rounds.name.removesuffix(' Rounds')} {group.title()} Ammo"
    item = replace(rounds.item, name=name, profile=replace(rounds.item.profile, ammo=group))
    return replace(rounds, name=name, price=STANDARD_AMMO[group] + rounds.price, item=item)


SPECIAL_AMMO = tuple(ammo_for_group(rounds, group) for group in Ammo for rounds in SPECIAL_ROUNDS)
