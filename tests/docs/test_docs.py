import re

from tests.docs.generate import DOCS, pages


async def test_the_generated_pages_are_current():
    stale = [path.name for path, text in (await pages()).items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tests.docs.generate"


def test_every_link_between_pages_leads_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
