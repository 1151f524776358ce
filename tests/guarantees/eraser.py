"""Forgetting a tour's members, and searching every row for what is left of them."""

import re
from collections import defaultdict

from tests.guarantees.rehearsal import call, rehearsal, rows
from tests.support.touring import refusal

# Besides at its end, a tour's members are forgotten this often, to catch things half done.
EVERY = 12


class Eraser:
    """No row may keep a forgotten member's id, name or characters, and no sheet of another's may
    change. `take` takes each step."""

    def __init__(self, table, sql, take):
        self.table, self.sql, self.faults, self.steps = table, sql, set(), 0
        self.take, self.members, self.questions = take, {}, {}
        # By a character's kind and key: their last player, and each name had in their hands.
        self.names, self.players = defaultdict(set), {}

    def _alias(self, member):
        return f"Member{list(self.members).index(member.id)}x"

    async def __call__(self, step):
        if step.member.id not in self.members:
            self.members[step.member.id] = step.member
            call(step.member, self._alias(step.member))
        self.steps += 1
        if self.steps % EVERY == 0:
            await self.forget(step.member)
        answer = await self.take(step)
        named = "SELECT kind, key, name, owner FROM records WHERE guild = ? AND name != ''"
        for *ref, name, owner in self.sql.execute(named, (self.table.guild.id,)):
            if self.players.get(tuple(ref)) != owner:
                self.names[tuple(ref)].clear()
            self.names[tuple(ref)].add(name)
            self.players[tuple(ref)] = owner
        return answer

    def _traces(self, member):
        theirs, others = set(), set()
        for ref, names in self.names.items():
            (theirs if self.players[ref] == member.id else others).update(names)
        return {str(member.id), self._alias(member), *(theirs - others)}

    def _the_others(self, member):
        """Sheets, scenes and all else with a name, but for the member's characters and counters."""
        query = "SELECT key, owner, body FROM records WHERE guild = ? AND (name != '' OR kind = ?)"
        found = self.sql.execute(query, (self.table.guild.id, "lanerunner.scene")).fetchall()
        held = [f'"character":"{key}"' for key, owner, _ in found if owner == member.id]
        return {
            (key, body)
            for key, owner, body in found
            if owner != member.id and not any(each in str(body) for each in held)
        }

    async def forget(self, member):
        traces = re.compile(rf"\b({'|'.join(map(re.escape, self._traces(member)))})\b", re.I)
        if member.id not in self.questions:
            self.questions[member.id] = await member.run("data forget-me")
        with rehearsal(self.table, self.sql):
            kept = self._the_others(member)
            assert not refusal(await member.tap(self.questions[member.id], "Forget me"))
            self.faults |= {f"forget-me changed {row}" for row in kept - self._the_others(member)}
            for name, left in rows(self.table, self.sql).items():
                for text in (" ".join(map(str, row)).replace("\\n", " ") for row in left):
                    if found := traces.search(text):
                        self.faults.add(f"{name} keeps {found[0]} in: {text:.400}")
            kinds = self.table.env.bot.registry.kinds
            kept = "SELECT kind, body FROM records WHERE guild = ? AND body IS NOT NULL"
            for kind, body in self.sql.execute(kept, (self.table.guild.id,)):
                kinds[kind].load(body)
