"""CSV for spreadsheets, in which players' text stays text."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache

# Where commas are decimal marks, a spreadsheet splits at semicolons, even inside quotes.
_FORMULA = re.compile(r"""(^|;)(?=[\s"\u200b-\u200f\u2060\ufeff]*[-=+@＝＋－＠])""")
_NUMBER_OR_DATE = re.compile(r"[\W\d]*\d[\W\d]*")


def as_text(name: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would read as a formula, a number or a date."""
    guarded = _FORMULA.sub(r"\1'", name)
    return f"'{name}" if guarded == name and _NUMBER_OR_DATE.fullmatch(name) else guarded


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """The CSV starts with a byte order mark, by which Excel knows that it is UTF-8."""
    # A club's head-to-head sheet has the same few names in thousands of rows.
    text, guarded = io.StringIO(), cache(as_text)
    csv.writer(text).writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
