"""What players read of each lesson. Only a lesson's own page is sent its sentences."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from dominoes_site.lessons import ideas, questions
from dominoes_site.lessons.catalog import LESSONS, Lesson
from dominoes_site.lessons.ideas import Idea
from games.words import catalog
from games.words.catalog import Text


class About(NamedTuple):
    """A sequel has no card with a game's title, so its `promise` is its title."""

    promise: Text
    learnt: tuple[Text, ...]


ABOUT: dict[str, About] = {
    "draw": About(
        _("Never played? Start here."),
        (
            _("Match the number at an open end. If you cannot, draw."),
            _("Once a double has a tile on each side, you may play on its tips too."),
            _("Play all your tiles first, and you score the pips that the others still hold."),
        ),
    ),
    "partners": About(
        _("Play with a partner, and learn from passes."),
        (
            _("Partners sit across the table and share a score."),
            _("There is no boneyard: if nothing fits, you pass."),
            _("When an opponent passes, remember the ends. Leave them those numbers again."),
        ),
    ),
    "counting": About(
        _("Counting and passes"),
        (
            _("Whoever passes has neither end’s number, for the rest of the round."),
            _("Leave an opponent the numbers that they passed on, and cover those that your partner passed on."),
            _("Each number is on seven tiles. If you hold all that are left, an end with that number is yours alone."),
        ),
    ),
    "six_love": About(
        _("Two quick rounds: a point is won, then lost."),
        (
            _("Each round is worth one point. Get to 6 while they have 0, and you win."),
            _("If nobody can play, the hand with the fewest pips wins for its pair."),
            _("If the pair on 0 wins a round, the other pair goes back to 0 too."),
        ),
    ),
    "mexican_train": About(
        _("Your train, public trains, marks and doubles."),
        (
            _("Play on your own train, a public one, or any that is marked."),
            _("If nothing fits, draw one. A pass marks your train until you play on it."),
            _("After a double, the next tile must go on that double."),
            _("Pips left in your hand count against you: the lowest total wins."),
        ),
    ),
    "chicken_foot": About(
        _("Build a foot on every double."),
        (
            _("The first double needs four tiles, called toes. Every other double needs three."),
            _("Until a double has all its toes, nobody may play anywhere else."),
            _("The lowest total wins, and the double blank costs 50."),
        ),
    ),
    "fives": About(
        _("Add up the ends, and score on every five."),
        (
            _("When your tile makes the open ends add up to 5, 10, 15…, you score that many."),
            _("A double counts both halves, until it has a tile on each side."),
            _("Play all your tiles first, and you also score the pips left, to the nearest five."),
        ),
    ),
}

# `name` is the player in the idea's `seat`.
SAYINGS: dict[Idea, Text] = {
    ideas.drawn: _("You drew %(tile)s, and it fits. Play it."),
    ideas.only_tile: _("Only %(tile)s fits. Play it."),
    ideas.any_tile: _("Your choice: play any tile with a gold edge."),
    ideas.must_draw: _("Nothing fits, so press Draw."),
    ideas.must_pass: _("Nothing fits, so press Pass."),
    ideas.lead: _("Be the first to play all your tiles. The highest double starts, so tap %(tile)s."),
    ideas.match_an_end: _("Tiles join by the same number. There is a %(number)s at an open end, so play %(tile)s."),
    ideas.draw_until: _("None of your tiles fits. Press Draw to take new ones, until one fits."),
    ideas.spinner: _("%(double)s has a tile on each side, so now you may play on its tips too. Put %(tile)s there."),
    ideas.shed_pips: _("The dots are called pips. If you lose, your opponent scores yours, so get rid of %(tile)s."),
    ideas.go_out: _("Play your last tile to win the round. You score the pips left in the other hand."),
    ideas.lead_for_the_side: _(
        "%(name)s is your partner, and you share one score. The highest double opens: tap %(tile)s."
    ),
    ideas.two_ends: _("The line has only two ends, now %(first)s and %(second)s. Play a tile that matches either."),
    ideas.no_boneyard: _("Nothing fits, and there is no boneyard: all the tiles were dealt. Press Pass."),
    ideas.shut_out: _("A pass shows which numbers someone does not have. Play %(tile)s, and %(name)s must pass again."),
    ideas.out_for_the_side: _(
        "Your last tile wins the round for you both. You score the pips in both opponents’ hands."
    ),
    ideas.seven_of_each: _(
        "Each number is on seven tiles. Count yours with a %(number)s: the others hold the other %(others)s. "
        "Open with %(tile)s."
    ),
    questions.force_a_pass: _("%(name)s plays next, and has passed on %(numbers)s. Which move forces another pass?"),
    questions.spare_the_partner: _(
        "Your partner has passed on %(numbers)s. Which move leaves none of those at an end?"
    ),
    questions.keep_an_end: _("Count the tiles of each number. Which move leaves an end that only you can match?"),
    ideas.one_mark: _(
        "%(name)s is your partner. Each round is worth one point, and you need 6 in a row. Tap %(tile)s."
    ),
    ideas.lightest_hand: _("If nobody can play, the hand with the fewest pips (dots) wins. So get rid of %(tile)s."),
    ideas.at_love: _("They have 1 point and you have 0. Win this round, and they lose that point. Play a tile."),
    ideas.wipe: _("Play your last tile to win the round. They lose their point, and both pairs start again from 0."),
    ideas.own_train: _("Every train starts from %(double)s, the engine. Start your own with %(tile)s."),
    ideas.draw_one: _("Nothing fits where you may play. Press Draw to take one tile."),
    ideas.mark: _("That does not fit either, so press Pass. Your train gets a mark: now anyone may play on it."),
    ideas.unmark: _("Your train is still marked. Play %(tile)s on it to take the mark off."),
    ideas.public_train: _("Anyone may play on a public train. Your %(tile)s fits there."),
    ideas.double_again: _("Play %(tile)s. A double needs another tile on it, so you will play again."),
    ideas.cover: _("Cover the double with %(tile)s. Until it is covered, nobody may play anywhere else."),
    ideas.out_for_least: _(
        "Play your last tile to end the round. Everyone adds up the pips they still hold, and the lowest total wins."
    ),
    ideas.engine_toes: _("First, %(double)s needs four tiles on it, called toes. Add one, such as %(tile)s."),
    ideas.open_toes: _("The double has all its toes, so you may play on the end of any toe. Try %(tile)s."),
    ideas.new_foot: _("A new double needs three toes, like a chicken’s foot. Put %(tile)s on %(double)s."),
    ideas.foot_first: _("You cannot play %(other)s yet: %(double)s must get all its toes first. Play %(tile)s."),
    ideas.out_with_the_blank: _(
        "Play %(tile)s, your last tile. Left in your hand, it would count %(points)s against you."
    ),
    ideas.count_the_lead: _(
        "Add up the open ends: that is the count. Open with %(tile)s, and its two halves make %(count)s."
    ),
    ideas.make_five: _(
        "The count is %(count)s. Play %(tile)s to make it %(points)s. A count of 5, 10, 15… scores that many points."
    ),
    ideas.covered_double: _(
        "%(double)s has a tile on each side, so it no longer counts. Play a tile, and watch the count."
    ),
    ideas.best_score: _("Two ways to score: %(other)s makes %(less)s, and %(tile)s makes %(points)s. Choose."),
    ideas.out_in_fives: _("Play your last tile. You also score the pips in the other hand, to the nearest five."),
}

# After a right answer, and after a wrong one. Each stays on show while the others play, so it speaks of the past.
REMARKS: dict[Idea, tuple[Text, Text]] = {
    questions.force_a_pass: (
        _("Right! You left %(left)s, which %(name)s does not have."),
        _("That gave %(name)s a chance. %(better)s on the %(end)s would have left only %(left)s."),
    ),
    questions.spare_the_partner: (
        _("Right! You left %(left)s, which your partner had not passed on."),
        _("You left a number that your partner lacks. %(better)s on the %(end)s would have left %(left)s."),
    ),
    questions.keep_an_end: (
        _("Right! You could see all seven tiles with a %(number)s, so that end was yours alone."),
        _("You held every %(number)s that was left. %(better)s on the %(end)s would have kept that end yours."),
    ),
}


def title_of(lesson: Lesson) -> Text:
    return ABOUT[lesson.key].promise if lesson.name else catalog.title_of(lesson.game)


def remarks_of(lesson: Lesson) -> dict[str, list[str]]:
    return {idea.__name__: list(map(str, REMARKS[idea])) for idea in lesson.ideas if idea in REMARKS}


def sayings_of(lesson: Lesson) -> dict[str, str]:
    return {idea.__name__: str(SAYINGS[idea]) for idea in (*lesson.ideas, *ideas.PLAIN)}


def lesson_for(preset: str) -> Lesson | None:
    """That of the game's family, or of the family that is most like it."""
    family = catalog.family_of(preset).key
    return LESSONS.get({"block": "draw", "fives_threes": "fives"}.get(family, family))
