"""A Blade Runner sheet as a line of text, and back."""

from dataclasses import replace

from rules.pool import Pool
from rules.rundown.dice import LETTERS, RATING, SKILL_NAMES, Attribute, Skill, parse_rating
from rules.rundown.sheet import UNTRAINED, Reserve, Sheet
from rules.stats import NUMBER, Entry, Seen, entries
from rules.text import fold, term

EXAMPLE = "STR B, AGI A, INT C, EMP C, Mobility B, Firearms C, replicant"
_NATURES = ("human", "replicant")
_LABELS: dict[str, Attribute | Skill | Reserve | str] = {
    **{attribute.name.title(): attribute for attribute in Attribute},
    **{attribute.value: attribute for attribute in Attribute},
    **SKILL_NAMES,
    "Hand-to-Hand Combat": Skill.HAND_TO_HAND,
    **{reserve.value: reserve for reserve in Reserve},
    **{f"Max {reserve}": f"Max {reserve}" for reserve in Reserve},
    **{nature: nature for nature in _NATURES},
    "Maneuverability": "Maneuverability",
    "Manoeuvrability": "Maneuverability",
}


def create(text: str) -> Sheet:
    return change(Sheet(), text)


def rewrite(_sheet: Sheet, text: str) -> Sheet:
    return create(text)


def change(sheet: Sheet, text: str) -> Sheet:
    seen, current = Seen(), sheet.current
    # Pools come last, so that they are measured against the new ratings in any order of typing.
    pools: list[tuple[Reserve, Entry]] = []
    sheet = replace(sheet, current={})
    for entry in entries(text, f"{NUMBER}|{RATING}"):
        first, _, rest = entry.label.partition(" ")
        if rest and fold(first) in _NATURES:
            raise entry.unreadable(f"Put a comma after {first}.")
        label = term("rating", entry.label, _LABELS, f"Stats look like: {EXAMPLE}")
        seen.add("Human or replicant" if label in _NATURES else getattr(label, "label", label))
        if isinstance(label, Reserve):
            pools.append((label, entry))
        elif label in _NATURES:
            sheet = replace(sheet, replicant=(label == "replicant") == entry.switch())
        elif label.startswith("Max "):
            sheet = replace(sheet, maxima=sheet.maxima | {Reserve(label[4:]): entry.number()})
        else:
            sheet = _rate(sheet, label, entry)
    for reserve, points in current.items():
        maximum = sheet.maximum(reserve)
        sheet = sheet.with_pool(reserve, Pool(min(points, maximum), maximum))
    for reserve, entry in pools:
        sheet = sheet.with_pool(reserve, sheet.pool(reserve).set(reserve, *entry.pool()))
    return sheet


def _rate(sheet: Sheet, label: str, entry: Entry) -> Sheet:
    if not entry.value:
        raise entry.unreadable("Give it a rating: A, B, C or D.")
    size = parse_rating(entry.value)
    if isinstance(label, Attribute):
        return replace(sheet, attributes=sheet.attributes | {label: size})
    if isinstance(label, Skill):
        skills = sheet.skills | {label: size}
        return replace(sheet, skills={s: n for s, n in skills.items() if n != UNTRAINED})
    return replace(sheet, maneuverability=size)


def skill_entries(sheet: Sheet) -> list[str]:
    return [f"{s.label} {LETTERS[sheet.skills[s]]}" for s in Skill if s in sheet.skills]


def lines(sheet: Sheet) -> tuple[str, str, str]:
    """Attributes, skills and the rest, as `rewrite` reads them."""
    rest = [
        _NATURES[sheet.replicant],
        f"Maneuverability {LETTERS[sheet.maneuverability]}",
        *(f"Max {reserve} {maximum}" for reserve, maximum in sheet.maxima.items()),
        *(f"{reserve} {points}" for reserve, points in sheet.current.items()),
    ]
    attributes = ", ".join(f"{a} {LETTERS[sheet.attributes[a]]}" for a in Attribute)
    return attributes, "\n".join(skill_entries(sheet)), ", ".join(rest)
