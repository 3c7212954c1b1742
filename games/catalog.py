"""The catalog's words: what players read of each board, preset and bot. `games.engine.catalog` has the rules."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.bots.levels import Level
from games.engine.catalog import board_keys

Text = str | Promise


class Game(NamedTuple):
    """A board as the site presents it. `art` is the line of tiles on its card."""

    title: Text
    blurb: Text = ""
    art: str = ""
    rules_page: str = ""


class Bot(NamedTuple):
    level: Text
    name: Text


# In the order in which pages show them.
GAMES: dict[str, Game] = {
    "draw": Game(_("Draw"), _("The classic: be first to run out of tiles."), "3-6 6-6", "rules/draw.html"),
    "fives": Game(_("Fives"), _("Score when the ends add up to 5, 10, 15…"), "4-1 1-6", "rules/fives.html"),
    "mexican_train": Game(
        _("Mexican Train"), _("Build your train. The lowest score wins."), "12-12 12-9", "rules/mexican_train.html"
    ),
    "block": Game(_("Block"), _("No drawing: make do with your hand."), "1-3 3-4", "rules/block.html"),
    "partners": Game(_("Partners"), _("Two against two, across the table."), "3-3 3-5 5-5", "rules/partners.html"),
    "cuban": Game(_("Cuban double-nine")),
    "six_love": Game(_("Six Love")),
    "fives_threes": Game(_("Fives and Threes")),
    "chicken_foot": Game(_("Chicken Foot")),
}
# The presets that do not stand for a board.
PRESET_TITLES: dict[str, Text] = {
    "draw_nine": _("Draw, double-nine"),
    "draw_one_line": _("Draw, one line"),
    "fives_one_round": _("Fives, one round"),
    "all_fives": _("All Fives"),
    "train_12_to_6": _("Mexican Train, 12 down to 6"),
    "train_6_to_1": _("Mexican Train, 6 down to 1"),
    "all_fives_150": _("All Fives to 150"),
    "train_chain": _("Mexican Train, with an opening chain"),
    "train_free": _("Mexican Train, free play"),
    "venezuelan": _("Partners, Venezuelan"),
    "partners_200": _("Partners to 200"),
    "dominican": _("Partners, Dominican"),
    "puerto_rican": _("Partners, Puerto Rican 500"),
    "first_to_six": _("First to six"),
    "cut_throat": _("Cut-throat"),
    "fives_threes_pairs": _("Fives and Threes, pairs"),
    "chicken_foot_short": _("Chicken Foot, 9 down to 6"),
}
BOTS: dict[Level, Bot] = {
    "easy": Bot(_("Easy"), _("Easy bot")),
    "medium": Bot(_("Medium"), _("Medium bot")),
    "expert": Bot(_("Expert"), _("Expert bot")),
}


def games() -> dict[str, Game]:
    """Every board. One that has no words yet comes last, under its key, so that it can be tried."""
    return GAMES | {key: Game(title_of(key)) for key in board_keys() if key not in GAMES}


def board_order() -> tuple[str, ...]:
    return tuple(games())


def first_game() -> str:
    return board_order()[0]


def title_of(key: str) -> Text:
    """Of a board, a variant or a preset."""
    if key in GAMES:
        return GAMES[key].title
    return PRESET_TITLES.get(key, key.replace("_", " ").capitalize())
