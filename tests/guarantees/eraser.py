"""Forgetting a table's members, and comparing every row with what it was."""

import json
import re
from collections import defaultdict
from dataclasses import replace

from tests.guarantees.rehearsal import call, rehearsal, rows
from tests.support.touring import refusal, text_options

# Besides at its end, a tour's members are forgotten this often, to catch things half done.
EVERY = 12


class Eraser:
    """No row may keep a forgotten member's id, names or notes, and nothing else may change.

    `take` takes each step. `common` are names that the game's own words would be mistaken for.
    """

    def __init__(self, table, sql, take, common=()):
        self.table, self.sql, self.faults, self.steps = table, sql, set(), 0
        self.take, self.common, self.members, self.questions = take, set(common), {}, {}
        self.options = text_options(table.env.bot)
        # By a character's key: their last player, and each name had in their hands.
        self.names, self.players = defaultdict(set), {}
        # By a character's key or a member's id.
        self.macros = defaultdict(set)

    def _alias(self, member):
        return f"Member{list(self.members).index(member.id)}x"

    def _select(self, query, *values):
        return self.sql.execute(query, (self.table.guild.id, *values)).fetchall()

    def _signed(self, step):
        """The step with a note that can be traced, if it takes one."""
        option = "text" if step.command == "note" else "note"
        if step.refused or option not in self.options.get(step.name, ()):
            return step
        return replace(step, typed=step.typed | {option: f"from {self._alias(step.member)}"})

    async def __call__(self, step):
        if step.member.id not in self.members:
            self.members[step.member.id] = step.member
            call(step.member, self._alias(step.member))
        self.steps += 1
        if self.steps % EVERY == 0:
            await self.forget(step.member)
        answer = await self.take(self._signed(step))
        if step.command == "chase join" and "name" in step.typed and not refusal(answer):
            key = str(step.member.id)  # With no sheet, the name is the member's own.
            self.names[key].add(step.typed["name"])
        named = "SELECT key, name, owner FROM records WHERE guild = ? AND name != ''"
        for key, name, owner in self._select(named):
            if self.players.get(key) != owner:
                self.names[key].clear()
            self.names[key].add(name)
            self.players[key] = owner
        books = "SELECT key, plain_body(body) FROM records WHERE guild = ? AND kind = 'macros'"
        for key, body in self._select(books + " AND body IS NOT NULL"):
            self.macros[key.partition(".")[0]].update(m["name"] for m in json.loads(body)["macros"])
        return answer

    def _keys(self, member):
        return {str(member.id), *(key for key, owner in self.players.items() if owner == member.id)}

    def _traces(self, member):
        theirs, others, keys = set(), set(self.common), self._keys(member)
        for key, names in (*self.names.items(), *self.macros.items()):
            (theirs if key in keys else others).update(names)
        return {str(member.id), self._alias(member), *(theirs - others)}

    def _the_others(self, member):
        """The scenes, what has a name and is not theirs, and all that does not refer to them."""
        keys, kept = self._keys(member), set()
        query = "SELECT kind, key, name, owner, plain_body(body) FROM records WHERE guild = ?"
        for kind, key, name, owner, body in self._select(query + " AND body IS NOT NULL"):
            held = any(f'"character":"{each}"' in body for each in keys)
            lasting = (name and not held) or kind == "lanerunner.scene"
            if owner != member.id and (lasting or not any(each in key + body for each in keys)):
                kept.add((key, owner, body))
        query = "SELECT seq, member_name, dice, plain_summary(summary) FROM journal WHERE guild = ?"
        for *step, summary in self._select(query + " AND member NOT IN (0, ?)", member.id):
            kept.add((*step, summary.count("\n") if any(k in summary for k in keys) else summary))
            kept.add((*step, summary.count("\n")))
        return kept

    async def forget(self, member):
        traces = re.compile(rf"\b({'|'.join(map(re.escape, self._traces(member)))})\b")
        if member.id not in self.questions:
            self.questions[member.id] = await member.run("data forget-me")
        with rehearsal(self.table, self.sql):
            kept = self._the_others(member)
            question = self.questions[member.id]  # Random play may have changed its language.
            assert not refusal(await member.tap(question, question.buttons[0]))
            self.faults |= {f"forget-me changed {row}" for row in kept - self._the_others(member)}
            for name, left in rows(self.table, self.sql).items():
                if name == "drafts":  # What someone else has pasted is theirs, and goes in a day.
                    left = [row for row in left if row[1] == member.id]
                for text in (" ".join(map(str, row)).replace("\\n", " ") for row in left):
                    if found := traces.search(text):
                        near = text[max(0, found.start() - 200) : found.end() + 100]
                        self.faults.add(f"{name} keeps {found[0]} in: {near}")
            kinds = self.table.env.bot.registry.kinds
            kept = "SELECT kind, plain_body(body) FROM records WHERE guild = ? AND body IS NOT NULL"
            for kind, body in self._select(kept):
                kinds[kind].load(body)
