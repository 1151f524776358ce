"""LaneRunner's part in scenes and fights, and in the commands that all games share."""

from bot.plain_gear import PlainGear
from bot.scenes.attacks import Attacks
from bot.scenes.combatants import present
from bot.scenes.loot import attacks_and_gear
from bot.scenes.record import Scene
from bot.scenes.rules import Banner, Doing, SceneRules, Standing
from bot.scenes.verbs import Verbs
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Option
from cogs.lanerunner import inputs, routes
from cogs.lanerunner.actions import attacks, contests, harm, recovery, rounds, statuses
from cogs.lanerunner.cards.sheet import SHEETS, aptitude_options, describe_condition
from cogs.lanerunner.inputs import parse_test
from cogs.lanerunner.records import SHEET, Character
from rules.lanerunner import attack, stats, upkeep
from rules.lanerunner.effects import EFFECTS
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet
from rules.lanerunner.status import INTENTS, Name
from rules.lanerunner.stock.foes import ENCOUNTERS, FOES
from rules.lanerunner.stock.gear import GEAR, WEAPONS
from rules.lanerunner.terms import (
    DEFAULT_LOCATION,
    LIMBS,
    LOCATIONS,
    Aptitude,
    Attribute,
    DamageType,
    Derived,
)
from rules.lanerunner.vocabulary import VOCABULARY
from rules.names import shown
from rules.text import Text, say


async def _standing(_table: Table, character: Character) -> Standing:
    sheet = character.value
    return Standing(
        {pool.text: sheet.pool(pool) for pool in (Derived.VITALITY, Derived.WILLPOWER)},
        [say("Track {n}/{length}", n=sheet.track, length=TRACK_LENGTH)] if sheet.track else [],
        describe_condition(sheet),
    )


async def _bars(table: Table, character: Character, doing: Doing) -> Text:
    if character.value.unconscious and doing == "act":
        return say("{who} is unconscious, and cannot act.", who=character.name)
    if character.value.unconscious and doing == "roll" and not table.gm:
        return say("{who} is unconscious. Only a GM can roll for them.", who=character.name)
    return ""


async def _banner(table: Table, scene: Record[Scene]) -> Banner:
    owed = any(c.value.crossings for c in await present(table, SHEET, scene.channel))
    return Banner(
        buttons=[Button(say("Choose Impairments"), routes.GATHER_FROM_BOARD(scene), "red")] * owed
    )


async def _act_options(table: Table, character: Character) -> list[Option]:
    """Returns the Act menu: recoveries for anyone here, spending a token, and every Aptitude."""
    ailing = [c for c in await present(table, SHEET) if recovery.can_recover(c)]
    ailing.sort(key=lambda patient: (patient.key != character.key, not patient.owner))
    options = [
        recovery.recover_option(
            patient,
            say("Recover")
            if patient.key == character.key
            else say("Help {name} recover", name=patient.name),
            character.key,
        )
        for patient in ailing[:6]
    ]
    if character.value.tokens:
        options.append(Option(say("Token: +2 Willpower"), routes.SPEND_TOKEN(character)))
    return options + aptitude_options(character)


_LOOT = attacks_and_gear(attack.Attack, lambda weapon: weapon.text)
_GEAR_EXAMPLE = say("With commas: Rope, Medkit x2, {weapon}", weapon=attack.BARE_EXAMPLE)

RULES = SceneRules(
    SHEETS,
    standing=_standing,
    down=lambda sheet: sheet.unconscious,
    bars=_bars,
    restored=upkeep.restore,
    lasting=lambda sheet: [status.label for status in sheet.statuses if not status.ends_with_scene],
    lingers=upkeep.has_scene_state,
    entering=upkeep.begin_scene,
    leaving=rounds.end_scene,
    end_round=rounds.end_round,
    banner=_banner,
    acts=_act_options,
    attacks=Attacks(
        saved=lambda sheet: {each.name: each for each in sheet.attacks},
        shown=shown,
        read=VOCABULARY.reader(attack.parse_attack),
        example=attack.BARE_EXAMPLE,
        keep=Sheet.with_attack,
        resolve=attacks.start_attack,
        hint=attacks.hit_chance_hint,
        switches=[attacks.UNAWARE],
        locations=[at for at in LOCATIONS if at not in (DEFAULT_LOCATION, *LIMBS, *LIMBS.values())],
        coverable=lambda weapon: weapon.type.pool is Derived.VITALITY,
    ),
    effects=EFFECTS,
    loot=_LOOT,
    gear=PlainGear(_LOOT, VOCABULARY.reader(stats.read_gear)).gear(
        _GEAR_EXAMPLE, [*GEAR, *WEAPONS.values()]
    ),
    templates={name: stats.stat_block(foe.stats) for name, foe in FOES.items()},
    template_hints={name: foe.text for name, foe in FOES.items()},
    encounters=ENCOUNTERS,
    recoveries=recovery.list_recoveries,
    verbs=Verbs(
        damage=harm.deal_damage,
        heal=harm.heal,
        add_status=statuses.add_status,
        remove_status=statuses.remove_status,
        list_statuses=statuses.list_statuses,
        call=contests.start_call,
        opposed=contests.start_opposed,
        parse=parse_test,
        words={
            "type": [*map(str, DamageType)],
            "attribute": [*map(str, Attribute)],
            "pool": ["vitality", "willpower"],
            "status": [*map(str, Name)],
            "intent": [*INTENTS],
        },
        labels={
            **{sort: sort.heading for sort in DamageType},
            **{pool.lower(): pool.text for pool in Derived},
            **{status: status.text for status in Name},
        },
        tests=[aptitude.text for aptitude in Aptitude],
        suggest={"test": inputs.suggest_tests, "location": inputs.suggest_locations},
    ),
    rank=1,
)
