"""Damage, Stress and stabilizing, and what costs Stress: hacks and Triggers."""

from dataclasses import replace
from typing import Literal

from bot import roster
from bot.consent import Consent
from bot.notices import Notice
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.hardware.actions import reports, saves
from cogs.hardware.records import ADMIN, SHEET, Character, HarmRequest, Offer, Report, require_alive
from rules.errors import Refusal
from rules.events import Outcome, told
from rules.hardware import harm, inventory
from rules.hardware.harm import Harm
from rules.hardware.sheet import Attribute, Item, Sheet
from rules.text import listing

CONSEQUENCES = ("Strain", "Module destroyed", "Wound", "Death", "Nothing")


async def _suffer(table: Table, character: Character, blow: Harm) -> tuple[Notice, list[Offer]]:
    harmed = harm.suffer(character.value, blow, table, npc=roster.is_npc(character))
    lines = [*filter(None, [blow.working]), *await reports.apply(table, character, harmed.outcome)]
    left = "" if roster.is_npc(character) else harm.worst_hit(character.value, harmed.outcome.sheet)
    title = " · ".join(filter(None, (str(blow), harmed.verdict or left)))
    if blow.hack:
        works = harm.hack_works(character.value, harmed.outcome.sheet)
        title = f"{blow.hack} {'works' if works else 'has no effect'} · {title}"
    offers = []
    if harmed.morale:
        lone = harmed.morale == "lone foe"
        lines.append(
            "Out of Stamina: a lone foe checks morale." if lone else "They must check morale."
        )
        offers.append(Offer("morale", "Check morale", character.key))
    return Notice(title, tuple(lines), character.name, "bad"), offers


async def _land(table: Table, character: Character, blow: Harm) -> list[Show]:
    notice, offers = await _suffer(table, character, blow)
    return [await reports.post(table, notice, character, offers=offers)]


HARMS = Consent("hardware.harm", SHEET, HarmRequest, _land)


async def hurt(
    table: Table,
    sort: Literal["damage", "Stress"],
    amount: str,
    name: str | None,
    cover: int = 0,
    direct: Attribute | None = None,
) -> Reply:
    character = await roster.find(table, SHEET, name, "any")
    require_alive(character)
    blow = Harm(0, sort, cover, direct)
    points, working = harm.roll_amount(amount, table)
    blow = replace(blow, amount=points, working=working)
    return await HARMS.inflict(
        table, character, blow, f"{blow} ({working.rstrip('.')})" if working else str(blow)
    )


async def stabilize(
    table: Table, name: str | None, remedy: Literal["medkit", "drugs"] | None
) -> Reply:
    character = await roster.find(table, SHEET, name, "any")
    return await reports.tell(
        table, character, "Stabilized", harm.stabilize(character.value, remedy), "good"
    )


def _stress(table: Table, size: int) -> Harm:
    face = table.roll(size)
    return Harm(face, "Stress", working=f"The d{size} rolls {face}.")


async def trigger(table: Table, implant_name: str, name: str | None) -> Reply:
    character = await roster.find(table, SHEET, name)
    require_alive(character)
    implant = inventory.find_implant(character.value, implant_name)
    if not implant.trigger:
        raise Refusal(f"{implant.name} is passive: it has no Trigger.")
    notice, offers = await _suffer(table, character, _stress(table, implant.trigger))
    notice = replace(notice, title=f"Triggers {implant.name} · {notice.title}")
    return await reports.post(table, notice, character, offers=offers)


def _module(sheet: Sheet, name: str | None, die: str | None) -> Item:
    if die:
        return Item(name or "A hack", "module", die=harm.parse_die(die))
    if name:
        return sheet.items[inventory.find_item(sheet, name, "module")]
    modules = [item for item in sheet.items if item.kind == "module"]
    if len(modules) != 1:
        names = listing((module.name for module in modules), "or")
        raise Refusal(
            f"Name the Module: {names}."
            if modules
            else "They carry no Module. Add one with /hardware item add, or give a die."
        )
    return modules[0]


async def hack(
    table: Table,
    module_name: str | None,
    target_name: str | None,
    name: str | None,
    die: str | None,
    pressure: bool,
    waive: bool,
) -> Reply:
    user = await roster.find(table, SHEET, name)
    target = await roster.find(table, SHEET, target_name, "any") if target_name else None
    require_alive(user, target)
    if target and target.key == user.key:
        raise Refusal("A hack stresses its user anyway. Name another target, or none.")
    if waive:
        table.require_gm("waive the Cyberdeck", ADMIN)
    elif not user.value.has_cyberdeck:
        raise Refusal(
            f"{user.name} has no Cyberdeck. Add an item or implant with that word in its name, "
            "or have the Admin use waive."
        )
    module = _module(user.value, module_name, die)
    stress = _stress(table, module.die)
    notice, offers = await _suffer(table, user, stress)
    lines = [*notice.lines, "NetCops will notice, and so will rival hackers."]
    if pressure or user.value.deprived:
        lines.append(
            f"{'Under pressure' if pressure else 'Deprived'}: the Admin may ask for a CTR save."
        )
        offers.append(
            Offer(
                "complication",
                "Complication save",
                user.key,
                module=module.name,
                amount=max(0, stress.amount - user.value.damping),
            )
        )
    title = f"{module.name} {'fires' if target else 'works'} · {notice.title}"
    shows = [
        await reports.post(
            table, replace(notice, title=title, lines=tuple(lines)), user, offers=offers
        )
    ]
    if target:
        aimed = replace(stress, hack=module.name, working="")
        shows += await HARMS.inflict(table, target, aimed, f"{aimed} from {user.name}'s hack")
    return shows


async def complication(table: Table, record: Record[Report], offer: Offer, user: Character) -> None:
    table.require_control(user)
    rolled = saves.roll(table, Attribute.CTR, None, user)
    carried = any(item.die and item.name == offer.module for item in user.value.items)
    possible = (each for each in CONSEQUENCES if carried or each != "Module destroyed")
    choices = () if rolled.tone == "good" else possible
    offers = [replace(offer, sort="consequence", label=choice) for choice in choices]
    await reports.extend(
        table, record, [f"Complication save: {rolled.title}."], user, taken=offer, offers=offers
    )


async def consequence(table: Table, record: Record[Report], offer: Offer, user: Character) -> None:
    table.require_gm("pick the consequence", ADMIN)
    sheet = user.value
    outcome: Outcome[Sheet] = told(sheet, "Nothing comes of it.")
    if offer.label in ("Strain", "Wound"):
        scar = harm.scar("strain" if offer.label == "Strain" else "wound", offer.amount)
        outcome = told(sheet, f"A {scar.name} fills a slot.").followed_by(
            inventory.burden(sheet, [scar])
        )
    elif offer.label == "Death":
        outcome = told(replace(sheet, killed=True), "Dead.")
    elif offer.label != "Nothing":
        lost = inventory.drop(sheet, inventory.find_item(sheet, offer.module, "module"))
        outcome = told(sheet, f"{offer.module} is destroyed.").followed_by(lost)
    await reports.extend(
        table, record, await reports.apply(table, user, outcome), user, taken=offer
    )
