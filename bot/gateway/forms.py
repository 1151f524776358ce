"""Two buttons that every cog shares: Fix it, which reopens a refused form, and Cancel."""

from pydantic import TypeAdapter

from bot.access import ANYONE
from bot.routes import PlainRoute
from bot.store import drafts
from bot.store.engine import Unavailable
from bot.store.store import Store
from bot.store.unit import Actor
from bot.table import Table
from bot.ui.card import Button, Card, Form, FormRefused, Reply
from bot.ui.markup import private_card
from rules.errors import Refusal
from rules.text import say

# A draft is kept under its member's id, so nobody can reopen another's.
FIX_IT = PlainRoute[str]("redo", ANYONE)
CANCEL = PlainRoute[()]("cancel", ANYONE, prompt=True)
KEPT_FORMS = 20
_FORMS = TypeAdapter(Form)


async def offer_again(store: Store, actor: Actor, refusal: FormRefused) -> Card:
    """Saves a refused form as a draft. Returns the refusal's card, with Fix it."""
    key = f"form.{actor.interaction}"
    try:
        await drafts.save(store, actor, key, _FORMS.dump_json(refusal.form).decode())
        await drafts.keep_latest(store, actor, "form.", KEPT_FORMS)
    except Unavailable:
        return private_card(refusal.text, tone="bad")
    return private_card(refusal.text, [[Button(say("Fix it"), FIX_IT(key), "blue")]], "bad")


@FIX_IT.handler
async def _reopen(table: Table, key: str) -> Reply:
    body = await drafts.read(table.store, table.actor, key)
    if body is None:
        raise Refusal(
            "That form is more than a day old, or {n} forms back. Start it again.", n=KEPT_FORMS
        )
    return _FORMS.validate_json(body)


@CANCEL.handler
async def _cancel(_table: Table) -> Reply:
    return private_card(say("Cancelled. Nothing has changed."))
