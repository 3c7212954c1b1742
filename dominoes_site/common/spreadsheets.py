"""CSV for spreadsheets, in which players' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# Where commas are decimal marks, a spreadsheet splits at semicolons, even inside quotes.
_FORMULA = re.compile(r"""(^|;)(?=[\s"\u200b-\u200f\u2060\ufeff]*[-=+@＝＋－＠])""")
_NUMBER_OR_DATE = re.compile(r"[\W\d]*\d[\W\d]*")


def as_text(name: str) -> str:
    """An apostrophe wherever a spreadsheet would begin to reckon."""
    guarded = _FORMULA.sub(r"\1'", name)
    return f"'{name}" if guarded == name and _NUMBER_OR_DATE.fullmatch(name) else guarded


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
