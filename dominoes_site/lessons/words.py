"""What players read of each lesson. Only a lesson's own page is sent its sentences."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from dominoes_site.lessons import ideas
from dominoes_site.lessons.catalog import LESSONS, Lesson
from dominoes_site.lessons.ideas import Idea
from games.words import catalog
from games.words.catalog import Text


class About(NamedTuple):
    promise: Text
    learnt: tuple[Text, ...]


ABOUT: dict[str, About] = {
    "draw": About(
        _("Never played? Start here: match, draw and go out."),
        (
            _("Match a number at an open end, and draw when you cannot."),
            _("A double with both sides covered opens at its tips."),
            _("Whoever goes out first scores the pips that are left, so shed heavy tiles."),
        ),
    ),
    "partners": About(
        _("Play with a partner, pass, and read the others’ passes."),
        (
            _("Partners sit across the table and share a score."),
            _("There is no boneyard: if nothing fits, you pass."),
            _("A pass shows which numbers a player lacks. Leave those for an opponent."),
        ),
    ),
    "six_love": About(
        _("Two quick rounds: a mark is won, and then wiped."),
        (
            _("A round is one mark, and six to none wins the match."),
            _("The lightest hand wins a blocked round for its side."),
            _("If the side with no marks wins a round, the score is wiped."),
        ),
    ),
    "mexican_train": About(
        _("Your train, public trains, marks and doubles."),
        (
            _("Play on your own train, a public one, or any that is marked."),
            _("If nothing fits, draw one. A pass marks your train until you play on it."),
            _("A double must be covered before anything else."),
            _("Pips left in your hand count against you: the lowest total wins."),
        ),
    ),
    "chicken_foot": About(
        _("Toes, feet, and the tile that you must not keep."),
        (
            _("The engine takes four toes, and every other double takes three."),
            _("While a foot lacks a toe, nothing else may be played."),
            _("The lowest total wins, and the double blank costs 50."),
        ),
    ),
    "fives": About(
        _("Add up the ends, and score on every five."),
        (
            _("When your tile makes the open ends add up to 5, 10, 15…, you score that many."),
            _("A double counts both halves, until both of its sides are covered."),
            _("Going out also scores the pips that are left, to the nearest five."),
        ),
    ),
}

# `name` is the player in the idea's `seat`.
SAYINGS: dict[Idea, Text] = {
    ideas.drawn: _("You drew %(tile)s, and it fits. Play it."),
    ideas.only_tile: _("Only %(tile)s fits, and you must play when you can."),
    ideas.any_tile: _("Your choice: play any tile with a gold edge."),
    ideas.must_draw: _("Nothing fits, so press Draw."),
    ideas.must_pass: _("Nothing fits, so press Pass."),
    ideas.lead: _("The aim is to run out of tiles. The highest double opens, and it is yours: tap %(tile)s."),
    ideas.match_an_end: _(
        "A tile must match the number at an open end. Your %(tile)s fits an open %(number)s: play it."
    ),
    ideas.draw_until: _("None of your tiles fits. Press Draw to take from the boneyard, until one does."),
    ideas.spinner: _(
        "A double with a tile on each side opens at its tips too. Your %(tile)s fits a tip of %(double)s."
    ),
    ideas.shed_pips: _(
        "The dots, or pips, left in your hand can score for your opponent. %(tile)s is the heaviest tile that fits."
    ),
    ideas.go_out: _("Play your last tile to win the round. You score the pips left in the other hand."),
    ideas.lead_for_the_side: _(
        "%(name)s is your partner, and you share one score. The highest double opens: tap %(tile)s."
    ),
    ideas.two_ends: _("The line has only two ends, now %(first)s and %(second)s. Play a tile that matches either."),
    ideas.no_boneyard: _("Nothing fits, and there is no boneyard: all the tiles were dealt. Press Pass."),
    ideas.shut_out: _("Remember passes. Play %(tile)s, and the ends show only what %(name)s has already passed on."),
    ideas.out_for_the_side: _(
        "Your last tile wins the round for you both. You score the pips in both opponents’ hands."
    ),
    ideas.one_mark: _("You play with %(name)s. A round won is one mark, and six to none wins. Open with %(tile)s."),
    ideas.lightest_hand: _(
        "If nobody can play, the lightest hand wins the round. Of the tiles that fit, %(tile)s sheds the most pips."
    ),
    ideas.at_love: _("They have a mark and you have none: “love”. Win this round, and their mark is wiped. Play on."),
    ideas.wipe: _("Your last tile wins the round. Both sides may never have marks, so the score goes back to nothing."),
    ideas.own_train: _("Every train leaves from the engine, %(double)s. Start your own with %(tile)s."),
    ideas.draw_one: _("Nothing fits a train that is open to you. Press Draw to take one tile."),
    ideas.mark: _("That does not fit either, so press Pass. It marks your train, and then anyone may play on it."),
    ideas.unmark: _("Your train is still marked. Play %(tile)s on it to take the mark off."),
    ideas.public_train: _("Anyone may play on a public train. Your %(tile)s fits there."),
    ideas.double_again: _("Play %(tile)s. A double must be covered at once, so your turn goes on."),
    ideas.cover: _("Cover the double with %(tile)s. Until it is covered, nobody may play anywhere else."),
    ideas.out_for_least: _(
        "Your last tile ends the round. Each is charged for the pips they hold, and the lowest total wins."
    ),
    ideas.engine_toes: _(
        "The engine, %(double)s, needs four toes before anything else is played. Add one, such as %(tile)s."
    ),
    ideas.open_toes: _("The foot is complete, so the end of every toe is open. Your %(tile)s fits one."),
    ideas.new_foot: _(
        "Every double starts a chicken foot, which takes three toes. Give %(double)s one, such as %(tile)s."
    ),
    ideas.foot_first: _(
        "Your %(other)s matches an end, but must wait until %(double)s has all its toes. Play %(tile)s."
    ),
    ideas.out_with_the_blank: _(
        "The lowest total wins, and being left with %(tile)s costs %(points)s. Play it, and go out."
    ),
    ideas.count_the_lead: _(
        "The open ends are added up. Open with %(tile)s: a double counts both halves, so the count will be %(count)s."
    ),
    ideas.make_five: _(
        "The count is %(count)s. Play %(tile)s to make it %(points)s: a multiple of five scores that many."
    ),
    ideas.covered_double: _(
        "With both sides covered, %(double)s has dropped out of the count. Play a tile, and watch the sum."
    ),
    ideas.best_score: _("Two ways to score: %(other)s makes %(less)s, and %(tile)s makes %(points)s. Choose."),
    ideas.out_in_fives: _(
        "Play your last tile. Going out also scores the pips in the other hand, to the nearest five."
    ),
}


def sayings_of(lesson: Lesson) -> dict[str, str]:
    return {idea.__name__: str(SAYINGS[idea]) for idea in (*lesson.ideas, *ideas.PLAIN)}


def lesson_for(preset: str) -> Lesson | None:
    """That of the game's family."""
    for family in catalog.FAMILIES:
        if preset in family.presets:
            return next((LESSONS[key] for key in family.presets if key in LESSONS), None)
    return None
