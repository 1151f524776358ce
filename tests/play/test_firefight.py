"""Four rounds as a table plays them, in each game, with the typing and the tapping counted.

It is dark, some are behind cover, one aims, one helps, and a guard surrenders.
"""

import logging
import random
from collections import Counter

import pytest

from bot.store import metrics

PCS = ("Jin", "Okoro", "Sol", "Vey")
ROUNDS = 4
NEW = "Ringing ears"


class Fight:
    """Everyone acts only on the newest card that has the button, as they would on a phone."""

    def __init__(self, table):
        self.table, self.gm = table, table.gm
        seats = (table.ann, table.ben, table.cam, table.seat("Player 4"))
        self.players = dict(zip(PCS, seats, strict=True))
        self.counts, self.public = Counter(), set()
        # PostgreSQL is also asked, at each tap that writes nothing, whether the cache is current.
        self.reads_per_tap = 0.4 if table.config.database.startswith("sqlite") else 1

    async def prepare(self, game, pc, guard, boss, position):
        """Before the evening, the GM sets the scene once and saves it."""
        for name, player in self.players.items():
            await player.create(name, pc, game)
        await self.gm.run("npc save", name="Guard", game=game, stats=guard)
        await self.gm.run("npc save", name="Boss", game=game, stats=boss)
        board = await self.gm.run("npc spawn", name="Guard x6, Boss")
        await self.gm.pick(await self.gm.tap(board, "Add"), "Darkness")
        await self.harm(position, "Guard 1", "Guard 2")
        await self.gm.run("npc encounter", name="Warehouse")
        await self.gm.tap(board, "End scene")

    async def start(self, seed):
        self.table.dice.random = random.Random(seed)
        self.earlier = {card.id for card in self.table.messages()}
        for member in (self.gm, *self.players.values()):
            self._watch(member)
        self.reads = metrics.counts["sql.read"]
        await self.gm.run("npc spawn", name="Warehouse")
        assert self.counts.pop("run") == 1
        assert all(name in self.board for name in (*PCS, "Guard 6", "Boss", "Darkness"))

    def _watch(self, member):
        def counted(verb, do):
            async def counting(*arguments, **typed):
                self.counts[verb] += 1
                self.counts["typed"] += len(typed.get("name", "")) * (verb == "submit")
                answer = await do(*arguments, **typed)
                self.public |= {card.id for card in self.table.public_messages()} - self.earlier
                return answer

            return counting

        # A pick that falls back on a button is still one tap.
        member._do = counted("taps", member._do)
        member.run, member.submit = counted("run", member.run), counted("submit", member.submit)

    def newest(self, label):
        cards = reversed(self.table.public_messages())
        return next(card for card in cards if label in card.buttons)

    @property
    def board(self):
        return self.newest("Harm")

    def can_act(self, name):
        return not any(f"{name} · {state}" in self.board for state in ("down", "out", "misses"))

    async def harm(self, choice, *names):
        panel = await self.gm.several(await self.gm.tap(self.board, "Harm"), *names)
        return await self.gm.pick(panel, choice)

    async def act(self, name, *choices):
        player = self.players[name]
        card = await player.tap(self.newest("Act"), "Act")
        for choice in choices:
            card = await player.pick(card, choice)
        return card

    async def attack(self, name, change=None):
        """At the first foe on offer: two taps, or four with a change of its own."""
        player, before = self.players[name], self.counts["taps"]
        question = await player.tap(self.newest("Attack"), "Attack")
        assert "Darkness" in question
        if change:
            question = await player.pick(await player.tap(question, "Modifier"), change)
        card = await player.tap(question, question.buttons[0])
        assert self.counts["taps"] - before == (4 if change else 2)
        return card

    async def npcs_attack(self):
        """One tap to begin, and one for each of them."""
        before, cards = self.counts["taps"], []
        question = await self.gm.tap(self.newest("Attack"), "Attack")
        while question:
            targets = [label for label in question.buttons if label in PCS]
            card = await self.gm.tap(question, targets[len(cards) % len(targets)])
            cards.append(card)
            question = next((each for each in (card, *card.also) if "At whom?" in each), None)
        assert self.counts["taps"] - before == 1 + len(cards)
        return cards

    async def settle(self, card):
        """The plainest answer to all that a card asks, by whoever it asks."""
        plain = ("Keep", "Defend", "−1 BOD")
        while asked := [label for label in card.buttons if label in plain or label.endswith("BOD")]:
            waited = [name for name in PCS if f"for {name}" in card]
            await (self.players[waited[0]] if waited else self.gm).tap(card, asked[0])
        return card

    async def make_one_up(self, name, **picked):
        await self.gm.submit(await self.harm("New circumstance", name), name=NEW, **picked)
        assert NEW in self.board

    async def finish(self):
        assert self.board.title == f"Round {ROUNDS + 1}" and "Guard 6 · out" in self.board
        assert self.counts["run"] == 0 and self.counts["typed"] == len(NEW)
        assert len(self.public) <= 50
        assert metrics.counts["sql.read"] - self.reads <= self.counts["taps"] * self.reads_per_tap
        await self.gm.pick(
            await self.gm.tap(await self.gm.tap(self.board, "Harm"), "All NPCs"), "Surrendered"
        )
        assert self.board.title == "The fight is over"
        taker = self.players[next(filter(self.can_act, PCS))]
        await self.gm.tap(self.board, "End scene")
        loot = await taker.tap(self.newest("Loot"), "Loot")
        assert " takes " in await taker.pick(loot, loot.options[0]) and self.counts["run"] == 0


async def play_by_tactics(fight, change, **made_up):
    """The rounds of LaneRunner and Blade Runner. Returns the attack that was aimed and helped."""
    for number in range(1, ROUNDS + 1):
        waiting = [name for name in PCS if fight.can_act(name)]
        if number == 1:
            await fight.act("Jin", "Aim")
            await fight.act("Okoro", "Take cover")
            await fight.act("Sol", "Help", "Jin")
            waiting = ["Vey"]
        if number == 2:
            await fight.harm("Surrendered", "Guard 6")
        if number == 3:
            await fight.make_one_up("Boss", **made_up)
        for name in waiting:
            card = await fight.settle(await fight.attack(name, change if name == "Vey" else None))
            assert "Darkness" in card
            if (number, name) == (2, "Jin"):
                aimed = card
        volley = await fight.npcs_attack()
        assert number == 1 or not any("Guard 6 ·" in card for card in volley)
        for card in volley:
            assert "Darkness" in await fight.settle(card)
        await fight.settle(await fight.gm.tap(fight.newest("End round"), "End round"))
    assert "Aim" in aimed and "Help from Sol" in aimed and "Aim" not in fight.board
    return aimed


@pytest.fixture(autouse=True)
def quiet(caplog):
    caplog.set_level(logging.ERROR)  # The simulator cannot clear a menu that opened a form.


SEEDS = pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])


@SEEDS
async def test_lanerunner(table, seed):
    scores = "BOD 4, DEX 3, REF 3, Ballistics 6, Physical Mastery 5, Armour torso 2"
    fight = Fight(table)
    await fight.prepare(
        "lanerunner",
        f"{scores}, Attack Rifle (REF + Ballistics, damage 3)",
        "Ballistics 5, Physical Mastery 4, Armour 1, Attack Carbine (REF + Ballistics, damage 4)",
        f"{scores}, Attack Cutter (BOD + Physical Mastery, damage d6+1, Bleeding 1)",
        "Cover",
    )
    await fight.start(seed)
    aimed = await play_by_tactics(fight, "head", tn=["-1"])
    assert "TN 6: Ballistics 6, Darkness −2, Aim +2" in aimed
    await fight.finish()


@SEEDS
async def test_blade_runner(table, seed):
    fight = Fight(table)
    await fight.prepare(
        "bladerunner",
        "STR A, AGI A, Firearms B, Armor B, Attack Blaster (Firearms, damage 2, crit d12)",
        "STR B, AGI C, Firearms D, Attack Pistol (Firearms, damage 1, crit d8)",
        "STR A, AGI B, Firearms C, Armor C, Attack Shotgun (Firearms, damage 2, crit d10)",
        "Cover",
    )
    await fight.start(seed)
    aimed = await play_by_tactics(fight, "Advantage", advantage=["-1"])
    assert "with advantage" in aimed
    await fight.finish()


@SEEDS
async def test_hardware(table, seed):
    fight = Fight(table)
    await fight.prepare(
        "hardware",
        "AGL 18, BOD 16, CTR 12, ST 12, Armor 2, Pistol (d6), Handgun Ammo",
        "AGL 9, BOD 14, CTR 18, ST 6, Club (d6), Creds 40",
        "AGL 12, BOD 14, CTR 18, ST 9, Armor 1, Shotgun (d8)",
        "High ground",
    )
    await fight.start(seed)
    await fight.harm("Light cover", "Guard 1", "Guard 2")
    await fight.gm.tap(fight.board, "Fight", [1] * 8)
    for number in range(1, ROUNDS + 1):
        waiting = [name for name in PCS if fight.can_act(name)]
        if number == 1:
            await fight.act("Jin", "Aim", "Guard 1")
            await fight.act("Okoro", "Take light cover")
            waiting.remove("Jin")  # The rest shoot at one foe, which is an Assist.
        if number == 2:
            await fight.harm("Surrendered", "Guard 6")
        if number == 3:
            await fight.make_one_up("Boss", save=["-1"])
        for name in waiting:
            await fight.attack(name, "Edge" if name == "Vey" else None)
        assert "Impaired (Darkness)" in fight.newest("Adjust")
        if "They fight on" in (turn := fight.newest("Adjust")).buttons:
            await fight.gm.tap(turn, "They fight on")
        await fight.npcs_attack()
    await fight.finish()
