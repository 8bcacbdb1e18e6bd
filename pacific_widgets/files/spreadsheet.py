"""Tables for spreadsheets."""

import csv
import io
import re
from numbers import Number
from typing import Any

# Where the comma is the decimal mark, a spreadsheet splits at semicolons or tabs instead, and our quotes hold nothing
# together. So a cell may also begin after either, or after a line break.
_FORMULA_START = re.compile(r'(\A|[;\t\n])(?=[\s"\x00-\x1f\u200b\ufeff]*+[-=+@\uff0d\uff1d\uff0b\uff20])')
_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")


def _as_text(value: object) -> object:
    """A spreadsheet would run text that starts as a formula does."""
    if value is None or isinstance(value, Number):
        return value
    return _FORMULA_START.sub(r"\1'", _LINE_BREAK.sub("\n", str(value)))


def csv_text(rows: list[dict[str, Any]]) -> str:
    """With a BOM, without which Excel misreads names."""
    text = io.StringIO()
    lines = [*rows[:1], *(row.values() for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, line) for line in lines)
    return "\ufeff" + text.getvalue()
