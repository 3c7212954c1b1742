"""The docs' Python, so that tests run what a reader would copy."""

import re

from tests.support.server import ROOT


def examples_in(page):
    text = (ROOT / "docs" / "programming" / page).read_text(encoding="utf-8")
    return re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run_example(page, index, **names):
    """The names that the example leaves behind."""
    exec(examples_in(page)[index], names)
    return names
