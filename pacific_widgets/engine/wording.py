"""Small pieces of English that every game needs."""

from collections.abc import Iterable


def counted(count: float, noun: str, plural: str = "") -> str:
    """'1 hit', '3 hits'."""
    return f"{count:g} {noun if count == 1 else plural or noun + 's'}"


def series(items: Iterable[str], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def spoken(value: object) -> str:
    """A key or a setting's value as it is read aloud: 'air base', 'on'."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).replace("_", " ")


def folded(text: str) -> str:
    """The key that a person means, in whatever letter case and with spaces or hyphens."""
    return "_".join(text.lower().replace("-", " ").split())
