"""Hardware's answers to /damage, /heal, /call and /opposed."""

from collections.abc import Sequence

from bot import roster
from bot.scenes import gate
from bot.scenes.verbs import Damage, Healing, Opposed, Verbs, refuse_unused, suggest_from
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware.actions import downtime, harm, saves, statuses
from cogs.hardware.records import SHEET, Character
from rules.errors import Refusal, within
from rules.hardware import recovery, save
from rules.hardware.attributes import ST, Attribute
from rules.hardware.harm import AMOUNT_LIMIT, Harm
from rules.hardware.sheet import Sheet
from rules.hardware.statuses import STATUS_NAMES, STATUS_WORDS
from rules.text import say

_SAVES = [save.format_name(a, how) for how in (None, *save.DIFFICULTIES) for a in Attribute]


async def _damage(table: Table, who: Sequence[Character], damage: Damage) -> Reply:
    refuse_unused("Hardware", location=damage.location)
    direct = Attribute(damage.attribute) if damage.attribute else None
    blow = Harm(0, "Stress" if damage.type == "stress" else "damage", direct=direct)
    return await harm.deal_harm(table, who, blow, damage.dice or str(damage.amount))


async def _heal(table: Table, who: Sequence[Character], healing: Healing) -> Reply:
    refuse_unused("Hardware", treatment=healing.treatment)
    who = await gate.keep_able(table, "undergo", who)
    amount = within(say("The amount"), healing.amount, 1, AMOUNT_LIMIT)
    attribute = Attribute(healing.pool) if healing.pool and healing.pool != "st" else None
    return await downtime.apply_to_all(
        table, say("Healing"), who, lambda s: recovery.regain(s, amount, attribute)
    )


async def _opposed(table: Table, contest: Opposed) -> Reply:
    refuse_unused("Hardware", rerolls=contest.rerolls)
    if not contest.opponent:
        raise Refusal(
            "In Hardware only the one most at risk saves. Name the opponent, or use /save."
        )
    mine = await roster.find(table, SHEET, contest.character)
    theirs = await roster.find(table, SHEET, contest.opponent, "known")
    test = save.read(contest.test)
    against = save.read(contest.against) if contest.against else test
    return await saves.offer_most_at_risk(table, [(mine, *test), (theirs, *against)], contest.note)


VERBS: Verbs[Sheet] = Verbs(
    damage=_damage,
    heal=_heal,
    add_status=statuses.add_status,
    remove_status=statuses.remove_status,
    list_statuses=statuses.list_statuses,
    call=saves.call_for_save,
    opposed=_opposed,
    parse=save.read,
    words={
        "type": ("physical", "stress"),
        "attribute": tuple(map(str, Attribute)),
        "pool": ("st", "bod", "ctr", "agl"),
        "status": STATUS_WORDS,
    },
    labels={
        "physical": say("Physical"),
        "stress": say("Stress"),
        "attribute": say("Straight off an Attribute"),
        "st": ST,
        **{attribute: attribute.text for attribute in Attribute},
        **STATUS_NAMES,
    },
    tests=_SAVES,
    suggest={"test": suggest_from([str(name) for name in _SAVES])},
)
