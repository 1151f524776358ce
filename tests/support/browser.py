"""Chromium on the demo's page."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

# Without these, Chromium calls home as it starts.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Screen:
    def __init__(self, page):
        self.page = page

    @property
    def messages(self):
        return self.page.locator("#channel-message-list [data-message-id]")

    def card(self, words):
        return self.messages.filter(has_text=words).last

    async def settled(self):
        await self.page.wait_for_timeout(250)
        await expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settled()

    async def slash(self, command, **options):
        """Pick a command from the list, and fill in its required options."""
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator("[data-entry-key]").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            await self.page.locator(f"input[data-option={name}]").fill(value)
            await self.settled()
        await self.page.locator("#send-message").click()
        await self.settled()

    async def tap(self, card, label):
        await card.get_by_role("button", name=label).first.click()
        await self.settled()


@asynccontextmanager
async def open_screen(url, width=390, height=844):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height})
            await page.goto(url)
            screen = Screen(page)
            await expect(screen.messages.first).to_be_visible(timeout=20_000)
            yield screen
        finally:
            await browser.close()
