"""Protection, weapons, attachments and Ammo."""

from dataclasses import replace

from rules.hardware.catalogue.ware import Ware, ware
from rules.hardware.profile import AMMO_NAMES, Ammo, Effect
from rules.names import own
from rules.text import N_, Term, say

PROTECTION = (
    ware(N_("Riot Shield"), "+1 Armor", 750),
    ware(N_("Helmet"), "+1 Armor", 1_000),
    ware(N_("Kevlar Vest"), "1 Armor, bulky", 1_000),
    ware(N_("Combat Jacket"), "1 Armor", 7_500),
    ware(N_("Assault Suit"), "2 Armor, bulky", 20_000),
    ware(N_("Heavy ExoSuit"), "3 Armor, bulky, slow", 50_000),
    ware(N_("Kuang MK.1 Cyberdeck"), "+1 Damping, bulky", 3_000),
    ware(N_("Onosen VIII Cyberdeck"), "+2 Damping, bulky", 15_000),
    ware(N_("Akuma Deepdive Netsuit"), "1 Armor, 1 Damping", 20_000),
)

MELEE = (
    ware(N_("Taser"), "shock", 50),
    ware(N_("Brass Knuckles"), "d4", 20),
    ware(N_("Combat Knife"), "d4, piercing", 50),
    ware(N_("DEFTECH M9-Justice Stun Baton"), "d4, shock", 200),
    ware(N_("Machete"), "d6", 150),
    ware(N_("Baseball Bat"), "d6", 100),
    ware(N_("Akuma Monoblade Katana"), "d8, parry", 1_000),
    ware(N_("Sledgehammer"), "d10, bulky, slow", 150),
    ware(N_("Chainsaw"), "d10, bulky, loud, shred", 1_000),
)

HANDGUNS = (
    ware(N_("CheapMart SelfGuard Pistol"), "d6, unreliable", 150),
    ware(N_("Akuma Standard Pistol"), "d6", 800),
    ware(N_("Korsakov Streetshot Pistol"), "d8, unreliable", 650),
    ware(N_("Kuang S.10 Submachine Gun"), "d4, blast", 1_500),
    ware(N_("Korsakov Viper Submachine Gun"), "d6, blast, unreliable", 1_200),
    ware(N_("Swesson 409 Tactical Revolver"), "d6", 500),
    ware(N_("Kuang MA35 Hand Cannon Heavy Pistol"), "d10, bulky", 3_000),
)

RIFLES = (
    ware(N_("CheapMart AutoShot Assault Rifle"), "d8, bulky, autofire, suppress, unreliable", 950),
    ware(N_("Kuang X.20 Assault Rifle"), "d8, bulky, autofire, suppress", 3_000),
    ware(N_("Korsakov Striker Assault Rifle"), "d10, bulky, autofire, suppress, unreliable", 2_250),
    ware(N_("DEFTECH R7-Intercess Sniper Rifle"), "d8, bulky, accurate", 10_000),
    ware(N_("Akuma Shinobi Sniper Rifle"), "d10, bulky, accurate", 18_000),
    ware(N_("DEFTECH L2-Heavy Heavy Machine Gun"), "d10, bulky, slow, autofire, suppress", 15_000),
)

SHOTGUNS = (
    ware(N_("Akuma Antibody Combat Shotgun"), "d6, bulky, impact, shred", 2_000),
    ware(N_("Swesson Buckshot Double-barrel Shotgun"), "d4, bulky, blast, impact, reload", 300),
)

EXPLOSIVES = (
    ware(
        N_("DEFTECH G1-Launcher Grenade Launcher"), "d8, bulky, blast, destructive, reload", 10_000
    ),
    ware(
        N_("DEFTECH N31-Lancer Rocket Launcher"),
        "d12, bulky, blast, destructive, reload, slow",
        20_000,
    ),
    ware(N_("Frag"), "d6, blast, destructive, thrown, crushing", 150),
    ware(
        N_("Flashbang"),
        "blast, thrown, ranged",
        75,
        N_("Blinds whoever fails an AGL save."),
        Effect.FLASH,
    ),
    ware(
        N_("Smoke bomb"), "thrown", 100, N_("Every attack in the room is Impaired."), Effect.SMOKE
    ),
)

BOWS = (
    ware(N_("Swesson Bullseye Compound Bow"), "d6, bulky, quiet", 750),
    ware(N_("Akuma Ghost Crossbow Sniper"), "d6, bulky, quiet, accurate", 1_000),
)

SMART = (
    ware(N_("Aegis Vector Smart Pistol"), "d4, smart", 1_200),
    ware(N_("Aegis Surge Smart SMG"), "d4, smart, blast", 6_000),
    ware(N_("Aegis Fractal Smart Rifle"), "d6, bulky, smart, autofire, suppress", 11_000),
    ware(N_("Aegis Contact Smart Shotgun"), "d4, bulky, smart, impact, shred", 5_000),
)

ATTACHMENTS = (
    ware(N_("Silencer"), "quiet, attachment", 200, N_("Makes its carrier's guns quiet.")),
    ware(
        N_("Scope"), "accurate, attachment", 450, N_("Makes its carrier's guns and bows accurate.")
    ),
    ware(
        N_("DEFTECH G2-Module Grenade Launcher"),
        "d6, blast, destructive, reload",
        2_000,
        N_("Mounts on a gun, and fires as a weapon of its own."),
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
    *(ware(AMMO_NAMES[group], "", price) for group, price in STANDARD_AMMO.items()),
    ware(
        N_("Injector Round"),
        "reload, ammo",
        100,
        N_("For any gun. Delivers a drug or a poison, if the hit reaches BOD."),
        Effect.INJECTOR,
    ),
    ware(
        N_("EMP Round"),
        "reload, ammo",
        350,
        N_("For any gun. A failed CTR save shuts down a machine, or cyberware, for the fight."),
        Effect.EMP,
    ),
    ware(
        N_("Tracer Round"), "reload, ammo", 150, N_("For any gun."), notes=N_("tracks the target")
    ),
)

# Each is made for any group, and its price is added to that group's.
SPECIAL_ROUNDS = (
    ware(N_("Explosive Rounds"), "destructive, ammo", 500),
    ware(N_("Armor Piercing Rounds"), "piercing, ammo", 1_000),
    ware(N_("Shredder Rounds"), "shred, ammo", 500),
    ware(N_("Incendiary Rounds"), "ammo", 100, notes=N_("starts fires")),
    ware(
        N_("Rubber Rounds"),
        "ammo",
        0,
        N_("They subdue and do not kill."),
        Effect.RUBBER,
        notes=N_("non-lethal"),
    ),
)


def ammo_for_group(rounds: Ware, group: Ammo) -> Ware:
    """Returns special rounds as made for one Ammo group, such as Explosive Rifle Ammo."""
    assert rounds.item and rounds.price is not None
    ammo = Term(AMMO_NAMES[group])
    names = (
        say("Explosive {ammo}", ammo=ammo),
        say("Armor Piercing {ammo}", ammo=ammo),
        say("Shredder {ammo}", ammo=ammo),
        say("Incendiary {ammo}", ammo=ammo),
        say("Rubber {ammo}", ammo=ammo),
    )
    name = own(names[SPECIAL_ROUNDS.index(rounds)])
    item = replace(rounds.item, name=name, profile=replace(rounds.item.profile, ammo=group))
    return replace(rounds, name=name, price=STANDARD_AMMO[group] + rounds.price, item=item)


SPECIAL_AMMO = tuple(ammo_for_group(rounds, group) for group in Ammo for rounds in SPECIAL_ROUNDS)
