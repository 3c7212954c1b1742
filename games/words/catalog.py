"""The catalog's words: what players read of each board, preset and bot. `games.engine.catalog` has the rules."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.bots.levels import Level
from games.engine.catalog import PRESETS, board_keys

Text = str | Promise


class Game(NamedTuple):
    """A board or a preset as the site presents it. `art` is the line of tiles on its card."""

    title: Text
    blurb: Text = ""
    art: str = ""
    rules_page: str = ""


class Family(NamedTuple):
    """A game and its variants. The first preset stands for them all, and `more` is a hint of the others."""

    presets: tuple[str, ...]
    more: Text = ""

    @property
    def key(self) -> str:
        return self.presets[0]


class Bot(NamedTuple):
    level: Text
    name: Text


# In the order in which pages show them.
GAMES: dict[str, Game] = {
    "draw": Game(_("Draw"), _("The classic: be first to run out of tiles."), "3-6 6-6", "play/rules/draw.html"),
    "fives": Game(_("Fives"), _("Score when the ends add up to 5, 10, 15…"), "4-1 1-6", "play/rules/fives.html"),
    "mexican_train": Game(
        _("Mexican Train"), _("Build your train. The lowest score wins."), "12-12 12-9", "play/rules/mexican_train.html"
    ),
    "block": Game(_("Block"), _("No drawing: make do with your hand."), "1-3 3-4", "play/rules/block.html"),
    "partners": Game(_("Partners"), _("Two against two, across the table."), "3-5 5-5", "play/rules/partners.html"),
    "cuban": Game(
        _("Cuban double-nine"), _("Pairs with 55 tiles, 15 of them not in play."), "9-9 9-7", "play/rules/cuban.html"
    ),
    "six_love": Game(
        _("Six Love"), _("Jamaica’s game: six rounds to none, in pairs."), "6-6 6-0", "play/rules/six_love.html"
    ),
    "fives_threes": Game(
        _("Fives and Threes"), _("The pub game: first to exactly 61."), "5-5 5-3", "play/rules/fives_threes.html"
    ),
    "chicken_foot": Game(
        _("Chicken Foot"),
        _("Every double grows three toes. Low score wins."),
        "9-4 4-4",
        "play/rules/chicken_foot.html",
    ),
}
# The presets that are not a board's standard rules. Each has a section, with its key as id, on its board's rules page.
OTHER_PRESETS: dict[str, Game] = {
    "draw_nine": Game(_("Draw, double-nine"), _("The classic with 55 tiles."), "7-9 9-9"),
    "draw_one_line": Game(_("Draw, one line"), _("Two ends and no branches, to 100 points."), "2-4 4-5"),
    "fives_one_round": Game(_("Fives, one round"), _("One round decides it."), "2-0 0-3"),
    "all_fives": Game(_("All Fives"), _("Only the first double branches."), "5-5 5-0"),
    "all_fives_150": Game(_("All Fives to 150"), _("Shorter, and your first score must be 10 or more."), "6-1 1-4"),
    "train_box": Game(
        _("Mexican Train, as in the box"), _("The rules that come with the set: 13 rounds."), "12-12 12-0"
    ),
    "train_chain": Game(
        _("Mexican Train, with an opening chain"), _("Start by laying the longest train you can."), "12-7 7-3"
    ),
    "train_free": Game(_("Mexican Train, free play"), _("After a double, go again on any open train."), "12-8 8-8"),
    "train_12_to_6": Game(_("Mexican Train, 12 down to 6"), _("Shorter: 7 rounds."), "12-6 6-6"),
    "train_6_to_1": Game(_("Mexican Train, 6 down to 1"), _("Shortest: 6 rounds."), "6-6 6-1"),
    "venezuelan": Game(_("Partners, Venezuelan"), _("As in Venezuela: you take turns to start. To 100."), "6-6 6-4"),
    "partners_200": Game(_("Partners to 200"), _("The pips in all four hands count."), "2-2 2-0"),
    "dominican": Game(_("Partners, Dominican"), _("As in the Dominican Republic: to 200, with bonuses."), "4-2 2-5"),
    "puerto_rican": Game(_("Partners, Puerto Rican 500"), _("As in Puerto Rico: to 500, with big bonuses."), "5-0 0-0"),
    "first_to_six": Game(_("First to six"), _("In pairs. The first to win six rounds."), "1-6 6-5"),
    "cut_throat": Game(_("Cut-throat"), _("Six Love with no partners."), "6-6 6-3"),
    "fives_threes_pairs": Game(_("Fives and Threes, pairs"), _("Two against two, to exactly 121."), "3-3 3-6"),
    "chicken_foot_short": Game(_("Chicken Foot, 9 down to 6"), _("Four rounds in place of ten."), "9-6 6-6"),
}
# The options that a preset's title states. With one of them changed, house rules cannot go by that title.
NAMED_FOR: dict[str, tuple[str, ...]] = {
    "draw_nine": ("set",),
    "draw_one_line": ("spinners",),
    "fives_one_round": ("rounds",),
    "all_fives_150": ("target",),
    "train_box": ("opening", "after_double", "public_trains"),
    "train_chain": ("opening",),
    "train_free": ("opening", "after_double"),
    **dict.fromkeys(("train_12_to_6", "train_6_to_1", "chicken_foot_short"), ("first_engine", "last_engine")),
    "venezuelan": ("later_lead",),
    "partners_200": ("target",),
    "puerto_rican": ("target",),
    "first_to_six": ("love", "target"),
    **dict.fromkeys(("cut_throat", "fives_threes_pairs"), ("teams",)),
}
_OTHER_KINDS = _("Other kinds of this game")
# Pages show these first, and a family's other presets a tap further.
FAMILIES = (
    Family(("draw", "draw_one_line", "draw_nine"), _OTHER_KINDS),
    Family(("fives", "all_fives", "all_fives_150", "fives_one_round"), _OTHER_KINDS),
    Family(
        ("mexican_train", "train_box", "train_chain", "train_free", "train_12_to_6", "train_6_to_1"),
        _("Other kinds, like the boxed game"),
    ),
    Family(
        ("partners", "dominican", "puerto_rican", "venezuelan", "partners_200", "cuban"),
        _("Other kinds, like Dominican"),
    ),
    Family(("block",)),
    Family(("chicken_foot", "chicken_foot_short"), _OTHER_KINDS),
    Family(("six_love", "first_to_six", "cut_throat"), _OTHER_KINDS),
    Family(("fives_threes", "fives_threes_pairs"), _OTHER_KINDS),
)
BOTS: dict[Level, Bot] = {
    "easy": Bot(_("Easy"), _("Easy bot")),
    "medium": Bot(_("Medium"), _("Medium bot")),
    "expert": Bot(_("Expert"), _("Expert bot")),
    "master": Bot(_("Master"), _("Master bot")),
}


def games() -> dict[str, Game]:
    """Every board. One that has no words yet comes last, under its key, so that it can be tried."""
    return GAMES | {key: Game(title_of(key)) for key in board_keys() if key not in GAMES}


def families() -> list[Family]:
    """Every preset, once. One that has no family yet comes last, by itself, so that it can be tried."""
    placed = {key for family in FAMILIES for key in family.presets}
    return [*FAMILIES, *(Family((key,)) for key in PRESETS if key not in placed)]


def family_of(key: str) -> Family:
    return next(family for family in families() if key in family.presets)


def words_for(key: str) -> Game:
    """The words of a board, a variant or a preset."""
    return GAMES.get(key) or OTHER_PRESETS.get(key) or Game(key.replace("_", " ").capitalize())


def board_order() -> tuple[str, ...]:
    return tuple(games())


def first_game() -> str:
    return board_order()[0]


def title_of(key: str) -> Text:
    return words_for(key).title
