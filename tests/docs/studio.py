"""The demo in Chromium, with members who type and tap in the page, and a camera."""

import asyncio
import io
from types import SimpleNamespace

import simcord
from PIL import Image
from playwright.async_api import expect

from tests.support.table import Member


class Visitor(Member):
    """The verbs of the play tests, done through the browser."""

    async def run(self, command, /, *, rolls=(), **options):
        return await self._in_page(lambda screen: screen.slash(command, **options), rolls)

    async def tap(self, card, label, rolls=()):
        pressed = next(c["label"] for c in card.components if c["custom_id"] == card.button(label))
        return await self._in_page(lambda s: s.tap(s.message(card.id), pressed), rolls, card)

    async def pick(self, card, label, rolls=()):
        if not any(option.startswith(label) for option in card.options):
            return await self.tap(card, label, rolls)
        menus = [c["custom_id"] for c in card.components if "options" in c]
        menu = menus.index(card.option(label)[0])
        return await self._in_page(lambda s: s.pick(s.message(card.id), label, menu), rolls, card)

    async def open_form(self, command, /, **options):
        await self.table.look(self)
        await self.table.screen.slash(command, **options)

    async def submit(self, **typed):
        return await self._in_page(lambda screen: screen.submit(**typed), look=False)

    async def _in_page(self, act, rolls=(), pressed=None, *, look=True):
        async def doing():
            await act(self.table.screen)
            await self.table.settle()
            return SimpleNamespace(acknowledged=True, modal=None)

        if look:
            await self.table.look(self)
        return await self._do(doing(), rolls, pressed)


class Understudy(Member):
    """A member who acts behind the page, which is many times quicker."""

    async def open_form(self, command, /, **options):
        self._form = await self.run(command, **options)

    async def submit(self, **typed):
        fields = {
            c["label"].lower(): c["component"]["custom_id"] for c in self._form.modal["components"]
        }
        keyed = {
            next(key for label, key in fields.items() if label.startswith(start)): text
            for start, text in typed.items()
        }
        return await super().submit(self._form, **keyed)


class Studio:
    """Given the `wanted` pictures, which must be of public cards, it takes no others."""

    def __init__(self, demo, dice, screen, wanted=None):
        self.env, self.channel, self.dice, self.screen = demo.env, demo.channel, dice, screen
        self.gm, self.ann, self.ben = (
            (Understudy if wanted else Visitor)(self, demo.members[who])
            for who in ("gm", "first", "second")
        )
        self.shots = {}
        self._preview, self._wanted, self._viewer = demo.preview, wanted, None

    async def settle(self):
        """On a busy machine, the page can look idle while its action is still running."""
        for _ in range(100):
            try:
                return await self.env.settle()
            except simcord.SetupError:
                await asyncio.sleep(0.2)
        await self.env.settle()

    async def look(self, member):
        if member is not self._viewer:
            await self.screen.view_as(member.actor.name)
            self._viewer = member

    async def shoot(self, name, card):
        await self._keep(name, self.screen.message(card.id))

    async def shoot_form(self, name):
        await self._keep(name, self.screen.form)

    async def _keep(self, name, element):
        if self._wanted:
            if name not in self._wanted:
                return
            await self._preview.refresh()
            await self.screen.page.wait_for_timeout(2000)  # The page polls for it.
            await self.screen.settled()
        # Focus and hover bring up the page's own toolbar, and it scrolls a moment after a post.
        await self.screen.page.mouse.move(0, 0)
        await self.screen.page.evaluate("document.activeElement.blur()")
        await element.scroll_into_view_if_needed()
        await self.screen.page.wait_for_timeout(700)
        await expect(element.locator("img:not([src])")).to_have_count(0, timeout=20_000)
        self.shots[name] = Image.open(io.BytesIO(await element.screenshot()))
