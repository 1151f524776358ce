"""Chromium on the demo's page."""

import os
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

# Without these, Chromium calls home as it starts.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]

expect.set_options(timeout=30_000)  # The default of 5 s is too short for a busy machine.


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Screen:
    def __init__(self, page):
        self.page = page

    @property
    def messages(self):
        return self.page.locator("#channel-message-list [data-message-id]")

    @property
    def form(self):
        return self.page.get_by_role("dialog")

    def message(self, id):
        return self.page.locator(f'#channel-message-list [data-message-id="{id}"]').first

    def card(self, words):
        return self.messages.filter(has_text=words).last

    async def settled(self):
        await self.page.wait_for_timeout(250)
        await expect(self.page.locator("#preview-app")).to_have_attribute(
            "aria-busy", "false", timeout=20_000
        )

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settled()

    async def slash(self, command, **options):
        """Pick a command from the list, and fill in its options."""
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator("[data-entry-key]").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            field = page.locator(f"input[data-option={name}]")
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.locator(f".command-suggestion[data-value={name}]").click()
            await field.fill(str(value))
            await page.wait_for_timeout(300)  # The page waits for a pause before it autocompletes.
            await self.settled()
        await page.locator("#send-message").click()
        await self.settled()

    async def tap(self, card, label):
        await card.get_by_role("button", name=label).first.click()
        await self.settled()

    async def pick(self, card, label, menu=0):
        await card.get_by_role("combobox").nth(menu).click()
        await self.page.get_by_role("option", name=label).first.click()
        await self.settled()

    async def submit(self, **typed):
        """Fill in the open form's fields, each named by the start of its label."""
        for label, text in typed.items():
            await self.form.get_by_role("textbox", name=re.compile(f"^{label}", re.I)).fill(text)
        await self.form.get_by_role("button", name="Submit").click()
        await self.settled()


@asynccontextmanager
async def open_screen(url, width=390, height=844):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height})
            await page.goto(url)
            screen = Screen(page)
            await expect(screen.messages.first).to_be_visible()
            yield screen
        finally:
            await browser.close()
