"""Hardware's part in scenes and fights."""

from bot.scenes.rules import Fate, SceneRules
from cogs.hardware.actions import aftermath, fights, gear
from cogs.hardware.actions.attacks import ATTACKS
from cogs.hardware.actions.verbs import VERBS
from cogs.hardware.bars import find_bar
from cogs.hardware.cards import board
from cogs.hardware.cards.sheet import SHEETS
from cogs.hardware.records import tracks_ammo
from rules.hardware import fight, recovery
from rules.hardware.effects import EFFECTS
from rules.hardware.sheet import Sheet
from rules.hardware.stance import AT_EASE
from rules.hardware.stock.encounters import ENCOUNTERS
from rules.hardware.threats import THREATS
from rules.names import shown


def _fate(sheet: Sheet) -> Fate:
    if sheet.dead:
        return "died"
    return "fled" if sheet.stance.out in ("fled", "routed") else "fell"


RULES = SceneRules(
    SHEETS,
    standing=board.draw_standing,
    down=lambda sheet: sheet.down,
    bars=find_bar,
    restored=recovery.restore,
    fate=_fate,
    lasting=lambda sheet: [*sheet.conditions, *(shown(i.name) for i in sheet.items if i.burden)],
    lingers=lambda sheet: sheet.stance != AT_EASE or bool(sheet.jammed),
    leaving=lambda table, sheet: fight.leave_scene(sheet, table, tracked=tracks_ammo(table)),
    end_round=fights.end_round,
    passed=fights.on_passed,
    taken_out=fights.on_taken_out,
    ended=fights.on_scene_ended,
    own_turns=True,
    banner=board.draw_banner,
    acts=board.list_acts,
    attacks=ATTACKS,
    effects=EFFECTS,
    loot=aftermath.LOOT,
    gear=gear.GEAR,
    recoveries=aftermath.list_recoveries,
    verbs=VERBS,
    templates={name: threat.sheet for name, threat in THREATS.items()},
    template_hints={name: threat.about for name, threat in THREATS.items()},
    encounters=ENCOUNTERS,
    open_fight=fights.open_fight,
    rank=3,
)
