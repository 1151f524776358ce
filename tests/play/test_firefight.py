"""Four PCs against six guards and a boss, for four rounds, with the typing and tapping counted."""

import random
from collections import Counter

import pytest

SCORES = "BOD 4, DEX 3, REF 3, Ballistics 6, Physical Mastery 5, Armour torso 2"
RIFLE, KNIFE = "Attack Rifle (REF + Ballistics, damage 3)", "Attack Knife (DEX + Reason, damage 1)"
GUARD = "Ballistics 5, Physical Mastery 4, Armour 1, Attack Carbine (REF + Ballistics, damage 4)"
BOSS = f"{SCORES}, Attack Cutter (BOD + Physical Mastery, damage d6+1, Bleeding 1)"
PCS = ("Jin", "Okoro", "Sol", "Vey")
ROUNDS = 4


class Firefight:
    """Everyone acts only on the newest card that has the button, as they would on a phone."""

    def __init__(self, table):
        self.table, self.gm = table, table.gm
        self.players = dict(
            zip(PCS, (table.ann, table.ben, table.cam, table.seat("P4")), strict=True)
        )
        self.taps = Counter()
        self.attacks = 0
        self.public = set()

    def note(self):
        self.public |= {card.id for card in self.table.messages() if not card.private}

    async def tap(self, why, member, card, label):
        self.taps[why] += 1
        answer = await member.tap(card, label)
        self.note()
        return answer

    def newest(self, label):
        cards = reversed(self.table.messages())
        return next(card for card in cards if not card.private and label in card.buttons)

    def standing(self, name):
        return f"{name} · down" not in self.newest("Harm")

    async def player_attacks(self, name):
        player, before = self.players[name], self.taps["attack"]
        question = await self.tap("attack", player, self.newest("Attack"), "Attack")
        if "Knife" in question.buttons:
            question = await self.tap("attack", player, question, "Knife")
        card = await self.tap("attack", player, question, question.buttons[0])
        assert self.taps["attack"] - before == (3 if name == "Vey" else 2)
        assert card.title.startswith(("Hit", "Miss")) and not card.also
        self.attacks += 1

    async def npcs_attack(self):
        before, cards = self.taps["gm"], []
        question = await self.tap("gm", self.gm, self.newest("Attack"), "Attack")
        while question:
            targets = [label for label in question.buttons if label in PCS]
            card = await self.tap("gm", self.gm, question, targets[len(cards) % len(targets)])
            cards.append(card)
            question = next((each for each in card.also if "At whom?" in each), None)
        assert self.taps["gm"] - before == 1 + len(cards) <= 8
        self.attacks += len(cards)
        return cards

    async def settle(self, card):
        if "Defend" in card.buttons:
            name = next(name for name in PCS if f"at {name}" in card)
            await self.tap("defend", self.players[name], card, "Defend")
        assert card.title.startswith(("Hit", "Miss"))
        await self.choose_impairments(card)

    async def choose_impairments(self, card):
        while choice := [label for label in card.buttons if label.endswith("BOD")]:
            await self.tap("impairment", self.gm, card, choice[0])


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
async def test_a_firefight_takes_three_commands_and_then_only_taps(table, seed):
    fight = Firefight(table)
    for name, player in fight.players.items():
        await player.create(name, f"{SCORES}, {RIFLE}, {KNIFE if name == 'Vey' else ''}")
    await table.gm.run("npc save", name="Guard", stats=GUARD)
    await table.gm.run("npc save", name="Boss", stats=BOSS)
    table.dice.random = random.Random(seed)

    await table.gm.run("npc spawn", name="Guard", count=6)
    await table.gm.run("npc spawn", name="Boss")
    await table.gm.run("scene add", character="all pcs")
    fight.note()
    set_up, volleys = len(fight.public), []
    for _ in range(ROUNDS):
        for name in filter(fight.standing, PCS):
            await fight.player_attacks(name)
        volleys.append(await fight.npcs_attack())
        for card in volleys[-1]:
            await fight.settle(card)
        report = await fight.tap("round", table.gm, volleys[-1][-1], "End round")
        await fight.choose_impairments(report)

    board = fight.newest("Harm")
    assert board.title == f"Round {ROUNDS + 1}" and "Owed" not in board
    assert board.id == max(fight.public) and len(volleys[0]) == 7 and fight.attacks >= 36
    assert len(fight.public) - set_up == fight.attacks + ROUNDS
    assert 0 < fight.taps["defend"] <= sum(map(len, volleys))
