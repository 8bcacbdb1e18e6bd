"""What is wrong with a file, in a player's words."""

import re

import msgspec

_PLAIN_WORDS = {
    r"`str` matching regex '\^\[a-z\]\[a-z0-9_\].*?'": "one word of up to 24 letters, digits and underscores",
    r"Expected `array`, got `(str|int)`": "A list is expected, so put square brackets round it",
    r"Object missing required field `(\w+)`": r"The key '\1' is missing",
    r"Object contains unknown field `(\w+)`": r"There is no key '\1'",
    r"Expected `(?:array|object)` of length <= (\d+)": r"There are too many entries: the limit is \1",
    r"Expected `(?:array|object)` of length >= 1\b": "There must be at least one entry",
    r"Expected `(?:array|object)` of length >= (\d+)": r"There must be at least \1 entries",
    r"Expected `array` of length (\d+)(?:, got \d+)?": r"There must be exactly \1 entries",
    r"Expected `str` of length <= (\d+)": r"The text is too long: the limit is \1 characters",
    r"Expected `str` of length >= \d+": "The text is empty",
    r"Expected `str` matching regex '\^\[\^\\+x00.*?'": "The text must be on one line",
    r"`(int|float)` <= (-?[\d.]*\d)": r"`\1` of at most \2",
    r"`(int|float)` >= (-?[\d.]*\d)": r"`\1` of at least \2",
    r"`(int|float)` < (-?[\d.]*\d)": r"`\1` below \2",
    r"`(int|float)` > (-?[\d.]*\d)": r"`\1` above \2",
    r"(?<=\d)\.0\b": "",
    r"`int(?: \| null)?`": "a whole number",
    r"`float(?: \| null)?`": "a number",
    r"`str(?: \| null)?`": "text",
    r"`bool(?: \| null)?`": "true or false",
    r"`array(?: \| null)?`": "a list",
    r"`object(?: \| null)?`": "a table",
    r"`null`": "nothing",
}


def plain(error: Exception) -> str:
    """A validation message in a player's words."""
    text = re.sub(r" - at `\$\.?(.*)`$", r" (at \1)", str(error))
    if isinstance(error, msgspec.ValidationError) and "`" in text:
        for jargon, words in _PLAIN_WORDS.items():
            text = re.sub(jargon, words, text)
    return text[:400]
