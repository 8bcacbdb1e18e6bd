"""What a search counts as the same word: "armor" and "armoured", "rallying" and "rallies"."""

import re

# Made in order, on a word in lower case. The page makes them too, so they must mean the same in JavaScript.
REWRITES = (
    (r"^dice$", "die"),
    (r"^(?:aeroplane|airplane|aircraft)s?$", "plane"),
    (r"^grey", "gray"),
    (r"oeuv", "euv"),
    (r"(?<=[a-z]{3})our", "or"),
    (r"(?<=^(?:def|off))enc", "ens"),
    (r"iz", "is"),
    (r"(?<=[a-z]{3})(?:ings?|ed|es|s)$", ""),
    (r"(?<=[a-z]{2}[btv])(?:re?|er)$", "r"),
    (r"(?<=[a-z]{3})[eiy]$", ""),
    (r"([a-z])(?=\1$)", ""),
)


def stem(word: str) -> str:
    for pattern, replacement in REWRITES:
        word = re.sub(pattern, replacement, word)
    return word


def holds(text: str, search: str) -> bool:
    """Whether a text has every word of a search, as it is typed or in another form."""
    text = text.lower()
    missing = [word for word in search.lower().split() if word not in text]
    return not missing or set(map(stem, missing)) <= set(map(stem, set(re.findall(r"[a-z]+", text))))
