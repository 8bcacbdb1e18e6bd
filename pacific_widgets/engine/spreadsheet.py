"""Tables for spreadsheets."""

import csv
import io
from typing import Any


def _as_text(value: object) -> object:
    """A spreadsheet would run text that starts as a formula does."""
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@") else value


def csv_text(rows: list[dict[str, Any]]) -> str:
    """With a BOM, without which Excel misreads names."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([*rows[:1], *(map(_as_text, row.values()) for row in rows)])
    return "\ufeff" + text.getvalue()
