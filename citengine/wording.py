"""Counts, lists and sizes, as messages word them."""

from collections.abc import Sequence


def listed(items: Sequence[object], most: int = 12) -> str:
    """The items as a phrase: "a, b and c"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def file_size(count: int) -> str:
    return f"{count:,} bytes" if count % 10**6 else f"{count // 10**6:,} MB"


def tuple_noun(strength: int, mixed: bool = False) -> str:
    """The word for a tuple that people read."""
    return "combination" if mixed else {1: "value", 2: "pair"}.get(strength, "combination")
