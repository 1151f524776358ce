import re

from tests.docs.generate import DOCS, pages


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


async def test_the_generated_pages_are_current():
    stale = [path.name for path, text in (await pages()).items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tests.docs.generate"


def test_every_link_between_pages_leads_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {link}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"


def test_the_architecture_names_files_and_functions_that_exist():
    text = (DOCS / "architecture.md").read_text("utf-8")
    paths = re.findall(r"`((?:bot|cogs|rules)/[\w/.]+)`", text)
    assert len(paths) > 20 and [p for p in paths if not (DOCS.parent / p).exists()] == []
    steps = re.findall(r"^\| \d+\. .*\| (`.*) \|$", text, re.MULTILINE)
    source = "".join((DOCS.parent / p).read_text("utf-8") for p in paths if p.endswith(".py"))
    names = {name for step in steps for name in re.findall(r"(\w+)`", step)}
    assert [name for name in names if not re.search(rf"def {name}\(|\n{name} =", source)] == []
