"""Resolves a side's turn: each deed rolls in the order declared, and then all harm is applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat

from rules.circumstances.modifiers import Modifiers
from rules.dice import Dice
from rules.errors import Refusal, Unknown
from rules.events import Outcome, RuleEvent, happened
from rules.hardware import attacks, consumables, deeds, hacks, harm, hits, inventory, weapons
from rules.hardware.attacks import Attack, AttackDice
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed
from rules.hardware.events.combat import Acted, ActionLost, AttackRolled, Jammed, Smoked
from rules.hardware.events.hacks import StressRolled
from rules.hardware.events.harm import Shaken
from rules.hardware.hits import Die, Incoming
from rules.hardware.profile import Effect, Profile
from rules.hardware.sheet import Sheet
from rules.hardware.stance import State
from rules.hardware.tags import TAGS, Tag
from rules.names import shown
from rules.text import listing, say


@dataclass(frozen=True)
class Fighter:
    name: str
    sheet: Sheet
    npc: bool = False
    # Out of the fight by a circumstance.
    out: bool = False
    # What bears on the saves that attacks at them call for.
    defending: Modifiers = ()


# What bears on one deed: by each target's key for an attack, and by its maker's for a retreat.
DeedModifiers = Mapping[str, Modifiers]


@dataclass(frozen=True)
class Entry:
    """One fighter's events: what they did or, if `suffered`, what was done to them."""

    key: str
    events: tuple[RuleEvent, ...]
    suffered: bool = False


@dataclass
class Resolution:
    sheets: dict[str, Sheet]
    smoke: bool = False
    entries: list[Entry] = field(default_factory=list)
    # The NPCs whom Critical Stress has shaken, and those who have just run out of ST.
    shaken: list[str] = field(default_factory=list)
    spent: list[str] = field(default_factory=list)


def resolve(
    fighters: Mapping[str, Fighter],
    declared: Sequence[Deed],
    dice: Dice,
    *,
    smoke: bool = False,
    tracked: bool = True,
    modifiers: Sequence[DeedModifiers] = (),
) -> Resolution:
    """Resolves the declared deeds, each with its `modifiers`.

    `tracked` is whether PCs count their Ammo. NPCs never do.
    """
    turn = _Turn(fighters, dice, smoke, tracked)
    for deed, bearing in zip(declared, chain(modifiers, repeat({})), strict=False):
        turn.act(deed, bearing)
    turn.apply_harm()
    return turn.result


class _Turn:
    def __init__(
        self, fighters: Mapping[str, Fighter], dice: Dice, smoke: bool, tracked: bool
    ) -> None:
        self._fighters, self._dice, self._smoke, self._tracked = fighters, dice, smoke, tracked
        self._incoming: dict[str, Incoming] = {}
        self.result = Resolution({key: each.sheet for key, each in fighters.items()}, smoke)

    def _record(self, key: str, outcome: Outcome[Sheet], suffered: bool = False) -> None:
        before, after = self.result.sheets[key], outcome.sheet
        self.result.sheets[key] = after
        self.result.entries.append(Entry(key, outcome.events, suffered))
        if self._fighters[key].npc:
            self.result.shaken += [key] * bool(outcome.of(Shaken))
            self.result.spent += [key] * (before.stamina.current > 0 == after.stamina.current)

    def act(self, deed: Deed, bearing: DeedModifiers) -> None:
        if deed.by not in self._fighters:
            return
        sheet, tracked = self.result.sheets[deed.by], self._tracks_ammo(deed.by)
        present = (k for k in deed.targets if k in self._fighters)
        targets = tuple(
            k for k in present if deed.sort == "use" or not self._fighters[k].sheet.dead
        )
        try:
            if self._fighters[deed.by].out:
                raise Refusal("They are out of the fight.")
            if deed.targets and not targets:
                raise Refusal("Its target has gone.")
            deeds.validate(deed := replace(deed, targets=targets), sheet, tracked=tracked)
            outcome = self._perform(deed, sheet, bearing)
        except Unknown:
            outcome = happened(sheet, ActionLost(say("They no longer have that.")))
        except Refusal as refusal:
            outcome = happened(sheet, ActionLost(refusal.text))
        self._record(deed.by, outcome)

    def _tracks_ammo(self, key: str) -> bool:
        return self._tracked and not self._fighters[key].npc

    def _perform(self, deed: Deed, sheet: Sheet, bearing: DeedModifiers) -> Outcome[Sheet]:
        stance, target = sheet.stance, ""
        match deed.sort:
            case "attack":
                assert deed.attack
                return self._attack(deed, deed.attack, sheet, bearing)
            case "hack":
                return self._hack(deed, sheet)
            case "use":
                return self._use(deed, sheet)
            case "retreat":
                return self._retreat(sheet, bearing.get(deed.by, ()))
            case "trigger":
                which, npc = hacks.find_trigger(sheet, deed.what), self._fighters[deed.by].npc
                harmed = hacks.use_trigger(sheet, which, self._dice, npc=npc)
                return happened(sheet, Acted("trigger", deed.what)).followed_by(harmed.outcome)
            case "aim":
                stance = replace(stance, aim=deed.targets[0])
                target = self._fighters[deed.targets[0]].name
            case "unjam":
                return happened(sheet.unjammed(), Acted("unjam"))
            case "reboot":
                stance = stance.losing(State.HIJACKED)
        return happened(sheet.with_stance(stance), Acted(deed.sort, target=target))

    def _attack(
        self, deed: Deed, attack: Attack, sheet: Sheet, bearing: DeedModifiers
    ) -> Outcome[Sheet]:
        outcome, held = Outcome(sheet), attacks.load_weapons(sheet, attack)
        blows, fumbled = [], []
        # An aim that is taken in this turn is for the next.
        aim = self._fighters[deed.by].sheet.stance.aim
        name = listing(shown(hand.weapon.name) for hand in held)
        notes = [shown(h.ammo.name) for h in held if h.ammo and weapons.is_special_ammo(h.ammo)]
        notes += [tag.text for tag in held[0].profile.tags if TAGS[tag].fiction]
        for key in deed.targets:
            # Results are simultaneous, so each target is taken as the turn found it.
            target, aimed = self._fighters[key], aim == key
            attack_dice = attacks.choose_dice(
                sheet,
                attack,
                held,
                target.sheet,
                aimed=aimed,
                smoke=self._smoke,
                modifiers=bearing.get(key, ()),
            )
            faces = attacks.roll(attack_dice, self._dice)
            if attack.mode == "suppress":
                said = [Tag.SUPPRESS.text, *notes]
            else:
                said = attack_dice.modifiers * bool(faces)
                said += [Tag.BLAST.text] * attack_dice.blast + notes
            sizes = tuple(size for size, _ in attack_dice.dice)
            outcome = outcome.plus(
                AttackRolled(target.name, name, attack_dice.text, faces, tuple(said), aimed, sizes)
            )
            blows.append((key, attack_dice, faces))
            rolled = zip(faces, attack_dice.dice, strict=True)
            fumbled += [hand for face, (_, hand) in rolled if face == 1]
        jammed = [h for h in fumbled if Tag.UNRELIABLE in h.weapon.tags]
        for hand in held:
            spends = Tag.RELOAD in hand.profile.tags or attack.mode == "suppress"
            fired = weapons.fire(
                outcome.sheet,
                hand.weapon,
                hand.ammo,
                spends=spends,
                autofire=attack.mode == "autofire",
                jams=any(hand is each for each in jammed),
                tracked=self._tracks_ammo(deed.by),
            )
            outcome = outcome.followed_by(fired)
        # Last, so that an action which is lost can have done no harm.
        for key, attack_dice, faces in blows:
            self._queue_blow(key, deed.by, attack, held[0].profile, attack_dice, faces)
        names = dict.fromkeys(hand.weapon.name for hand in jammed)
        stance = outcome.sheet.stance.ending(Effect.TARGET_LOCK, Effect.CAMO)
        stance = replace(stance, aim="" if stance.aim == aim else stance.aim)
        return outcome.plus(*map(Jammed, names), sheet=outcome.sheet.with_stance(stance))

    def _queue_blow(
        self,
        key: str,
        by: str,
        attack: Attack,
        weapon: Profile,
        attack_dice: AttackDice,
        faces: tuple[int, ...],
    ) -> None:
        sheet, incoming = self.result.sheets[by], self._incoming.setdefault(key, Incoming())
        rolled = zip(faces, attack_dice.dice, strict=True)
        dice = [Die(face, hand.profile, by, sheet.features) for face, (_, hand) in rolled]
        kept = dice if attack_dice.both else sorted(dice, key=lambda die: -die.face)[:1]
        suppresses = attack.mode == "suppress"
        incoming.blows.append(hits.Blow(tuple(kept), weapon, attack_dice.blast, suppresses))

    def _hack(self, deed: Deed, sheet: Sheet) -> Outcome[Sheet]:
        module = hacks.find_module(sheet, deed.what)
        outcome = hacks.deploy(sheet, module, self._dice, npc=self._fighters[deed.by].npc).outcome
        for key in deed.targets:
            amount = outcome.of(StressRolled)[0].theirs
            aimed = hacks.harm_to_target(sheet, module, amount, self._fighters[key].sheet)
            self._incoming.setdefault(key, Incoming()).hacks.append(aimed)
        names = [self._fighters[key].name for key in deed.targets]
        did = Acted("hack", module.name, *names)
        return happened(sheet, did).followed_by(outcome)

    def _use(self, deed: Deed, sheet: Sheet) -> Outcome[Sheet]:
        at, patient = inventory.find_item(sheet, deed.what), (*deed.targets, deed.by)[0]
        lighter = inventory.remove_item(sheet, at)
        on = "" if patient == deed.by else self._fighters[patient].name
        did = happened(lighter, Acted("use", deed.what, on))
        effect = consumables.apply_effect(
            sheet.items[at], self.result.sheets[patient] if on else lighter, self._dice
        )
        self.result.smoke |= bool(effect.of(Smoked))
        if on:
            self.result.sheets[patient] = effect.sheet
        return did.plus(*effect.events) if on else did.followed_by(effect)

    def _retreat(self, sheet: Sheet, modifiers: Modifiers) -> Outcome[Sheet]:
        difficulty = harm.evasion_difficulty(sheet)
        saved = harm.make_save(sheet, Attribute.AGL, self._dice, difficulty, modifiers)
        outcome = happened(sheet, Acted("retreat")).followed_by(saved)
        if not harm.save_passed(saved):
            return outcome
        return outcome.followed_by(harm.put_out(sheet, "fled"))

    def apply_harm(self) -> None:
        names = {key: fighter.name for key, fighter in self._fighters.items()}
        for key, incoming in self._incoming.items():
            sheet, npc = self.result.sheets[key], self._fighters[key].npc
            incoming.modifiers = self._fighters[key].defending
            self._record(
                key, hits.apply_incoming(sheet, incoming, names, self._dice, npc=npc), True
            )
