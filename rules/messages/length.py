"""Measuring and shortening words, in the units that chat services count."""


def width(text: str) -> int:
    """Returns the length in UTF-16 units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Shortens to `limit` UTF-16 units, the strictest way of counting characters."""
    if len(text) * 2 <= limit or width(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: max(0, limit - 1) * 2]
    return kept.decode("utf-16-le", "ignore").rstrip("\\") + "…"
