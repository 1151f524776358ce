"""/shop."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.gateway.slash import WHO, Interaction, answer, completer
from cogs.hardware.actions import shop
from cogs.hardware.commands.options import SEVERAL, admin, own, player, several, several_known
from rules.text import N_, say


class Shop(commands.GroupCog, name="shop", description=N_("Hardware's market")):
    @player
    @command(description="The shelves, with prices, and a basket to buy from")
    @describe(character=WHO)
    @autocomplete(character=own)
    async def browse(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: shop.browse(t, character), private=True)

    @player
    @command(description="Buy several things at once. Implants are installed")
    @describe(
        items="With commas and counts, such as: Medkit x2, Machete",
        character=SEVERAL,
        free="Admin: at no cost",
    )
    @autocomplete(items=completer(shop.suggest_wares, narrow=False), character=several)
    async def buy(
        self, at: Interaction, items: str, character: str | None = None, free: bool = False
    ) -> None:
        await answer(at, lambda t: shop.buy(t, items, character, free))

    @player
    @command(description="Spend Creds, or hand them to others")
    @describe(
        amount="In Creds, for each",
        character=SEVERAL,
        to="Who gets them: one or more with commas, or all pcs (default: they are spent)",
    )
    @autocomplete(character=several, to=several_known)
    async def pay(
        self, at: Interaction, amount: int, character: str | None = None, to: str | None = None
    ) -> None:
        await answer(at, lambda t: shop.pay(t, amount, character, to))

    @admin(say("Only the Admin can grant Creds."))
    @command(description="Admin: pay one character, or each of the crew")
    @describe(amount="In Creds, for each", character="One or more, with commas (default: the crew)")
    @autocomplete(character=several)
    async def grant(self, at: Interaction, amount: int, character: str | None = None) -> None:
        await answer(at, lambda t: shop.grant(t, amount, character))

    @admin(say("Only the Admin can stock the market."))
    @command(description="Admin: add this table's own item to the market, or change a price")
    @describe(
        item="As the book writes it: Nailgun (d6, loud), Jets (Trigger d4), Spike (d6, hack)",
        price="In Creds",
        about="What it does, if that is not in its brackets",
    )
    async def stock(self, at: Interaction, item: str, price: int, about: str | None = None) -> None:
        await answer(at, lambda t: shop.stock(t, item, price, about))

    @admin(say("Only the Admin can stock the market."))
    @command(description="Admin: take one of this table's own items out of the market")
    @describe(name="The item")
    @autocomplete(name=completer(shop.stocked_names))
    async def unstock(self, at: Interaction, name: str) -> None:
        await answer(at, lambda t: shop.unstock(t, name))
