"""Which of the scripts' texts a table comes with. It fetches the rest with its sheets and dialogs."""

import re
from functools import cache

from django.conf import settings

_ENTRIES = ("site/main.js", "site/theme.js", "room/main.js")
# These come through `lazy()`, which brings the whole catalog.
_LATER = (
    "room/dialogs.js",
    "room/scores/sheet.js",
    "room/scores/earlier-sheet.js",
    "room/social/votes.js",
    "room/social/seat-requests.js",
    "room/social/speaker.js",
    "room/play/hint.js",
)
# What only the tables of one surface load.
SURFACES = {
    "tree": ("board/surface/tree.js", "room/play/tips/tree.js"),
    "trains": ("board/surface/trains.js", "room/play/tips/trains.js", "room/play/chain.js"),
    "feet": ("board/surface/feet.js", "room/play/tips/feet.js"),
}
_IMPORT = re.compile(r"""(?:^import |^} from |^export .* from |\bimport\()[^"\n]*"(\.[^"#]+\.js)""", re.MULTILINE)


@cache
def _source(surface: str) -> str:
    """Every script that such a table's page can reach, in one text."""
    folder = (settings.ASSETS_DIR / "static/js").resolve()
    others = [name for other, names in SURFACES.items() if other != surface for name in names]
    sources = {folder / name: "" for name in (*_LATER, *others)}
    wanted = [folder / name for name in _ENTRIES]
    while wanted:
        # A comment may import a type, which has no script.
        if (path := wanted.pop()) not in sources and path.is_file():
            sources[path] = path.read_text(encoding="utf-8")
            wanted += [(path.parent / name).resolve() for name in _IMPORT.findall(sources[path])]
    return "".join(sources.values())


def is_needed_to_play(text: str, surface: str) -> bool:
    # A quote or a backslash is spelt otherwise in a script, so such a text is kept.
    return f'"{text}"' in _source(surface) or any(sign in text for sign in '"\\\n')
