"""Finding the game that someone plays at home: a tree of plain questions, with a preset at the end of every path."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.words.catalog import Text


class Answer(NamedTuple):
    """It leads to another question, or to a preset's key."""

    text: Text
    leads_to: "Question | str"
    art: str = ""
    means_pairs: bool = False


class Question(NamedTuple):
    """The answers' keys are part of the address."""

    text: Text
    answers: dict[str, Answer]


_HOW_LONG = _("How long is a match?")
_HOW_SCORED = _("How do you score?")
_BY_PIPS = _("We add up the pips (dots) left in the hands when a round ends")
_BY_FIVES = _("When the ends add up to 5, 10, 15 and so on")
_BY_FIVES_AND_THREES = _("When the ends add up to a multiple of five or of three")
_BY_ROUNDS = _("One point for winning a round")

_FIVES = Question(
    _("Which doubles can be played on from all four sides?"),
    {
        "first": Answer(
            _("Only the first double of the round"),
            Question(
                _("What score wins?"),
                {"250": Answer(_("250, or thereabouts"), "all_fives"), "150": Answer("150", "all_fives_150")},
            ),
        ),
        "all": Answer(
            _("Every double"),
            Question(
                _HOW_LONG,
                {
                    "score": Answer(_("Until someone reaches a score"), "fives"),
                    "round": Answer(_("A single round"), "fives_one_round"),
                },
            ),
        ),
    },
)
_PIPS_ALONE = Question(
    _("What do you do when none of your tiles fits?"),
    {
        "draw": Answer(
            _("Take tiles from the pile"),
            Question(
                _("Which is most like your table?"),
                {
                    "line": Answer(_("One line, with two ends"), "draw_one_line"),
                    "branches": Answer(_("Branches grow from the doubles"), "draw"),
                    "nine": Answer(_("Branches, and tiles with up to nine pips a side"), "draw_nine"),
                },
            ),
        ),
        "pass": Answer(_("Knock or pass, and take nothing"), "block"),
    },
)
_PIPS_IN_PAIRS = Question(
    _("Which is most like your match?"),
    {
        "100": Answer(
            _("28 tiles, and we play to 100"),
            Question(
                _("Who starts the next round?"),
                {
                    "winner": Answer(_("Whoever ran out of tiles"), "partners"),
                    "next": Answer(_("Each player in turn"), "venezuelan"),
                },
            ),
        ),
        "200": Answer(
            _("28 tiles, and we play to 200"),
            Question(
                _("Is there a bonus for a capicúa, a last tile that fits both ends?"),
                {"yes": Answer(_("Yes"), "dominican"), "no": Answer(_("No"), "partners_200")},
            ),
        ),
        "500": Answer(_("28 tiles, and we play to 500, with prizes"), "puerto_rican"),
        "nine": Answer(_("55 tiles, with up to nine pips a side"), "cuban"),
    },
)
_ROUNDS_IN_PAIRS = Question(
    _("You are ahead, and the other pair wins a round. What happens?"),
    {
        "wipe": Answer(_("The score goes back to nothing"), "six_love"),
        "keep": Answer(_("They get a point, and we keep ours"), "first_to_six"),
    },
)
_TRAINS = Question(
    _("How do you start a round?"),
    {
        "box": Answer(_("As the rules in the box say"), "train_box"),
        "chain": Answer(_("Lay as long a train as I can"), "train_chain"),
        "free": Answer(
            _("Play one tile, on my train or the shared one"),
            Question(
                _("You play a double. What then?"),
                {
                    "cover": Answer(_("I must play on that double"), "train_box"),
                    "anywhere": Answer(_("I play again, on any open train"), "train_free"),
                },
            ),
        ),
        "own": Answer(
            _("Play one tile, and only on my own train"),
            Question(
                _HOW_LONG,
                {
                    "all": Answer(_("A round for each double, from twelve all the way down"), "mexican_train"),
                    "high": Answer(_("From double twelve down to double six"), "train_12_to_6"),
                    "low": Answer(_("From double six down"), "train_6_to_1"),
                },
            ),
        ),
    },
)
FIRST = Question(
    _("Which sounds most like your game?"),
    {
        "alone": Answer(
            _("We all add to the same line, each playing for themselves"),
            Question(
                _HOW_SCORED,
                {
                    "pips": Answer(_BY_PIPS, _PIPS_ALONE),
                    "fives": Answer(_BY_FIVES, _FIVES),
                    "threes": Answer(_BY_FIVES_AND_THREES, "fives_threes"),
                    "rounds": Answer(_BY_ROUNDS, "cut_throat"),
                },
            ),
            "1-3 3-4",
        ),
        "pairs": Answer(
            _("Two against two, with partners facing each other"),
            Question(
                _HOW_SCORED,
                {
                    "pips": Answer(_BY_PIPS, _PIPS_IN_PAIRS),
                    "rounds": Answer(_BY_ROUNDS, _ROUNDS_IN_PAIRS),
                    "fives": Answer(_BY_FIVES, _FIVES),
                    "threes": Answer(_BY_FIVES_AND_THREES, "fives_threes_pairs"),
                },
            ),
            "3-5 5-5",
            means_pairs=True,
        ),
        "trains": Answer(_("Everyone builds a train of their own from the middle"), _TRAINS, "12-12 12-9"),
        "feet": Answer(
            _("Each double needs three tiles on it, like a bird’s foot"),
            Question(
                _HOW_LONG,
                {
                    "all": Answer(_("A round for every double"), "chicken_foot"),
                    "few": Answer(_("Just a few rounds"), "chicken_foot_short"),
                },
            ),
            "9-4 4-4",
        ),
    },
)


def follow(keys: Sequence[str]) -> list[Answer] | None:
    """The answers that these keys stand for, or None if there is no such path."""
    place: Question | str = FIRST
    given = []
    for key in keys:
        if isinstance(place, str) or key not in place.answers:
            return None
        given.append(place.answers[key])
        place = given[-1].leads_to
    return given
