"""Blade Runner's scene rules, which link /attack, /damage, /heal, /call and /opposed to actions."""

from dataclasses import replace

from bot.plain_gear import PlainGear
from bot.scenes.attacks import Attacks
from bot.scenes.buttons import mend_option
from bot.scenes.loot import attacks_and_gear
from bot.scenes.rules import Doing, SceneRules, Standing
from bot.scenes.verbs import Verbs, suggest_from
from bot.table import Table
from bot.ui.card import Option
from cogs.rundown import rolling
from cogs.rundown.actions import (
    attacks_and_opposed,
    called_rolls,
    damage_and_healing,
    points_and_injuries,
)
from cogs.rundown.cards.sheet import SHEETS, skill_options
from cogs.rundown.records import Character
from rules.names import shown
from rules.rundown import attack, stats
from rules.rundown.damage import DamageType
from rules.rundown.dice import SKILL_NAMES, Skill
from rules.rundown.effects import EFFECTS
from rules.rundown.sheet import Reserve, Sheet
from rules.rundown.stock.foes import ENCOUNTERS, FOES
from rules.rundown.stock.gear import GEAR, WEAPONS
from rules.rundown.vocabulary import VOCABULARY
from rules.text import Text, say


def _conditions(sheet: Sheet) -> list[Text]:
    return [say("Broken")] if sheet.broken else []


def _lasting(sheet: Sheet) -> list[Text]:
    return [*_conditions(sheet), *sheet.injuries, *filter(None, [stats.unnamed_entry(sheet)])]


async def _standing(_table: Table, character: Character) -> Standing:
    sheet = character.value
    return Standing(
        {reserve.text: sheet.pool(reserve) for reserve in Reserve},
        stats.armor_entries(sheet),
        _conditions(sheet),
    )


async def _bars(table: Table, character: Character, doing: Doing) -> Text:
    if character.value.broken and doing == "act":
        return say("{who} is Broken, and cannot act.", who=character.name)
    if character.value.broken and doing == "roll" and not table.gm:
        return say(
            "{who} is Broken, and rolls only Stamina or what a GM calls for.", who=character.name
        )
    return ""


def _restored(sheet: Sheet) -> Sheet:
    return replace(sheet, current={}, injuries=(), unnamed=())


async def _acts(_table: Table, character: Character) -> list[Option]:
    return skill_options(character)


async def _recoveries(table: Table, patient: Character) -> list[Option]:
    pools = ((reserve, patient.value.pool(reserve)) for reserve in Reserve)
    healing = [
        mend_option(
            say("Heal {name}'s {pool}", name=patient.name, pool=reserve),
            patient,
            reserve.lower(),
            pool,
        )
        for reserve, pool in pools
        if pool != pool.refilled()
    ]
    return [*healing, *points_and_injuries.injury_options(table, patient)]


_LOOT = attacks_and_gear(attack.Attack, lambda weapon: weapon.label)
_GEAR_EXAMPLE = say("With commas: Rope, Medkit x2, {weapon}", weapon=attack.LONE_EXAMPLE)

RULES = SceneRules(
    SHEETS,
    standing=_standing,
    down=lambda sheet: sheet.broken,
    bars=_bars,
    restored=_restored,
    lasting=_lasting,
    acts=_acts,
    attacks=Attacks(
        saved=lambda sheet: {each.name: each for each in sheet.attacks},
        shown=shown,
        read=VOCABULARY.reader(attack.parse_attack),
        example=attack.LONE_EXAMPLE,
        keep=Sheet.with_attack,
        resolve=attacks_and_opposed.start_attack,
        switches=tuple(attacks_and_opposed.SWITCHES),
    ),
    effects=EFFECTS,
    loot=_LOOT,
    gear=PlainGear(_LOOT, VOCABULARY.reader(stats.read_gear)).gear(
        _GEAR_EXAMPLE, [*GEAR, *WEAPONS.values()]
    ),
    templates={name: stats.stat_block(foe.stats) for name, foe in FOES.items()},
    template_hints={name: foe.text for name, foe in FOES.items()},
    encounters=ENCOUNTERS,
    recoveries=_recoveries,
    verbs=Verbs(
        damage=damage_and_healing.deal_damage,
        heal=damage_and_healing.heal,
        call=called_rolls.start_call,
        opposed=attacks_and_opposed.start_opposed_roll,
        parse=rolling.parse_test,
        words={"type": tuple(DamageType), "pool": [reserve.lower() for reserve in Reserve]},
        labels={
            DamageType.PHYSICAL: say("Physical"),
            DamageType.STRESS: say("Stress"),
            DamageType.DIRECT: say("Direct"),
            **{reserve.lower(): reserve.text for reserve in Reserve},
        },
        tests=[skill.text for skill in Skill],
        suggest={"test": suggest_from(SKILL_NAMES)},
    ),
    rank=2,
)
