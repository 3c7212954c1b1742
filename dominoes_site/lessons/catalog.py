"""The lessons: a first one for each family of games, and sequels. `scripts/lesson_deals.py` helps to find a deal."""

from typing import Any, NamedTuple

from dominoes_site.lessons import ideas, questions
from dominoes_site.lessons.ideas import Idea
from games.engine.catalog import PRESETS, shared_rules
from games.engine.match import Match
from games.engine.options import Options
from games.engine.rules import Rules
from games.engine.shuffle import Deal
from games.engine.tiles import Hand

LEARNER = 0
# It plays by habit, with no search and no chance, so the same moves always get the same replies.
BOT_LEVEL = "medium"


def in_order(tiles: Hand, deal: str) -> Hand:
    chosen = deal.replace("|", " ").split()
    return (*chosen, *(tile for tile in tiles if tile not in chosen))


class Lesson(NamedTuple):
    """`game` is a board, and `options` shorten it. A deal is each hand and then the top of the boneyard.

    A second lesson in a game has a `name`, and other options than the first, by which a room tells them apart.
    """

    game: str
    options: Options
    ideas: tuple[Idea, ...]
    deals: tuple[str, ...]
    name: str = ""

    @property
    def key(self) -> str:
        return self.name or self.game

    def rules(self) -> Rules[Any]:
        preset = PRESETS[self.game]
        return shared_rules(preset.variant, preset.seat_counts[0], {**preset.options, **self.options})

    def next_deal(self, match: Match) -> Deal:
        """The learner wins any lot."""
        tiles = match.next_tiles()
        return Deal(in_order(tiles, self.deals[len(match.rounds)]), (tiles[-1], *tiles[: match.rules.seats - 1]))

    def is_over(self, match: Match) -> bool:
        """Also when its game would have more rounds."""
        return len(match.pad) >= len(self.deals)


_ONE_ENGINE: Options = {"set": 9, "first_engine": 9, "last_engine": 9}

_LESSONS = (
    Lesson(
        "draw",
        {"hand": 5, "rounds": 1},
        (ideas.lead, ideas.match_an_end, ideas.draw_until, ideas.spinner, ideas.shed_pips, ideas.go_out),
        ("4-1 3-0 3-2 6-6 2-0 | 6-5 3-3 5-4 4-4 6-4 | 6-3 1-1",),
    ),
    Lesson(
        "partners",
        {"rounds": 1},
        (ideas.lead_for_the_side, ideas.two_ends, ideas.no_boneyard, ideas.shut_out, ideas.out_for_the_side),
        (
            "0-0 6-4 4-2 6-3 6-1 6-6 4-4 | 3-2 4-3 3-3 6-2 5-4 5-0 4-1 | "
            "2-0 2-1 6-0 1-0 4-0 3-0 5-5 | 6-5 5-3 3-1 5-1 5-2 1-1 2-2",
        ),
    ),
    Lesson(
        "partners",
        {"rounds": 1, "winner_leads": False},
        (ideas.seven_of_each, questions.force_a_pass, questions.spare_the_partner, questions.keep_an_end),
        (
            "6-6 4-0 4-1 5-5 3-0 4-3 6-4 | 3-1 6-3 3-3 2-2 5-1 3-2 2-1 | "
            "1-0 5-2 5-4 2-0 4-2 1-1 5-3 | 0-0 4-4 6-5 6-0 6-2 5-0 6-1",
        ),
        name="counting",
    ),
    Lesson(
        "six_love",
        {},
        (ideas.one_mark, ideas.two_ends, ideas.lightest_hand, ideas.at_love, ideas.wipe),
        (
            "6-6 2-2 4-3 5-4 4-2 5-5 6-2 | 6-1 3-3 5-0 5-2 4-0 6-0 6-4 | "
            "1-1 3-1 0-0 4-4 6-5 3-2 2-0 | 6-3 2-1 5-1 5-3 1-0 4-1 3-0",
            "3-1 6-6 4-3 3-3 3-0 6-0 2-2 | 4-0 6-1 6-4 6-2 2-0 1-0 2-1 | "
            "4-1 5-2 5-3 1-1 5-5 5-1 6-5 | 4-4 4-2 5-0 5-4 6-3 0-0 3-2",
        ),
    ),
    Lesson(
        "mexican_train",
        {"hand": 4, **_ONE_ENGINE},
        (
            ideas.own_train,
            ideas.draw_one,
            ideas.mark,
            ideas.unmark,
            ideas.public_train,
            ideas.double_again,
            ideas.cover,
            ideas.out_for_least,
        ),
        ("9-7 6-3 2-1 1-1 | 9-8 5-5 7-6 9-2 | 4-0 6-5 4-1 6-6",),
    ),
    Lesson(
        "chicken_foot",
        {"hand": 6, **_ONE_ENGINE},
        (ideas.engine_toes, ideas.open_toes, ideas.new_foot, ideas.foot_first, ideas.out_with_the_blank),
        ("9-4 9-6 4-2 2-1 3-2 0-0 | 9-8 9-7 2-2 2-0 5-5 5-3",),
    ),
    Lesson(
        "fives",
        {"hand": 5, "rounds": 1},
        (ideas.count_the_lead, ideas.make_five, ideas.covered_double, ideas.best_score, ideas.out_in_fives),
        ("6-6 6-4 2-0 5-5 0-0 | 6-1 4-2 5-1 2-2 3-2 | 4-3",),
    ),
)
LESSONS = {lesson.key: lesson for lesson in _LESSONS}
# By board.
SEQUELS = {lesson.game: lesson for lesson in _LESSONS if lesson.name}


def lesson_under(rules: Rules[Any]) -> Lesson:
    """The lesson of a room with these rules."""
    sequel = SEQUELS.get(rules.board)
    return sequel if sequel and sequel.rules().options == rules.options else LESSONS[rules.board]
