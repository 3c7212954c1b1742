"""What a puzzle asks, in words, and who sits at its table."""

from typing import Any

from django.utils.translation import gettext, gettext_lazy

from games.bots.knowledge import Knowledge
from games.catalog import Text
from games.engine.line import LineRules, lead_rank
from games.engine.view import SeatView
from games.puzzles.puzzle import Goal, Theme

THEME_TITLES: dict[Theme, Text] = {
    "score": gettext_lazy("Score the most"),
    "out": gettext_lazy("Go out"),
    "block": gettext_lazy("Block to win"),
    "train": gettext_lazy("Lay the longest train"),
}
THEME_LINES: dict[Theme, Text] = {
    "score": gettext_lazy("Make the count pay, and leave little in reply."),
    "out": gettext_lazy("Find the order that nobody can stop."),
    "block": gettext_lazy("Close the table while your hand is the lightest."),
    "train": gettext_lazy("Chain as many of your tiles as will go."),
}


def seat_names(view: SeatView) -> list[str]:
    """The others go by the compass, since they stand for anyone and are no bot of some level."""
    west, north, east = gettext("West"), gettext("North"), gettext("East")
    seats = len(view.hand_sizes)
    from_mine = [gettext("You"), *{2: [north], 3: [west, east], 4: [west, north, east]}[seats]]
    return [from_mine[(seat - view.seat) % seats] for seat in range(seats)]


def players(view: SeatView) -> list[dict[str, Any]]:
    """As a room's state has them. An id only chooses a face."""
    return [
        {"taken": True, "id": f"{(seat - view.seat) % len(view.hand_sizes):04x}", "name": name, "bot": None}
        for seat, name in enumerate(seat_names(view))
    ]


def task(goal: Goal, knowledge: Knowledge) -> str:
    """Exactly what the proof claims of the answer."""
    if goal == "score":
        return gettext("Find the move that scores the most right now.")
    if goal == "outscore":
        return gettext(
            "Find the move that is sure to gain the most: its points, less the most that North could score in reply."
        )
    if goal == "train":
        return gettext("Lay as many tiles as you can in one train from the engine, then press Done.")
    if goal == "out" and knowledge.rules.has_teams:
        return gettext("Find the one move that makes sure that your pair goes out, however the other three play.")
    if goal == "out":
        return gettext("Find the one move that makes sure that you go out, however anyone else plays.")
    if knowledge.rules.has_teams:
        return gettext(
            "Find the one move that makes sure that your pair wins by a block, however the other three play."
        )
    return gettext("Find the one move that makes sure that you win by a block, however anyone else plays.")


def reminders(goal: Goal, knowledge: Knowledge) -> list[str]:
    """The rules that the answer turns on."""
    rules, lines = knowledge.rules, []
    if not isinstance(rules, LineRules):
        return [gettext("A double lies in the train like any other tile. Drag tiles in your hand to plan.")]
    if rules.count_divided:
        lines.append(gettext("A count scores a point for each five, and each three, that goes into it exactly."))
    elif rules.count_multiples:
        lines.append(gettext("A count that is a multiple of five scores that many points."))
    elif rules.has_teams:
        lines.append(gettext("When nobody can play, the pair with fewer pips wins."))
    else:
        lines.append(gettext("When nobody can play, the hand with the fewest pips wins."))
    if goal == "score":
        return lines
    if rules.may_draw(knowledge.unseen[: knowledge.view.boneyard], False):
        lines.append(gettext("If nothing in North’s hand fits, North draws, and may play what comes."))
    else:
        lines.append(gettext("Nobody can draw, and whoever can play must."))
    lead = knowledge.view.moves[0]
    if rules.always_forces_lead(1) and any(lead_rank(tile) > lead_rank(lead) for tile in knowledge.unseen):
        lines.append(
            gettext("%(tile)s had to be led: nobody was dealt a tile that would be led before it.") % {"tile": lead}
        )
    return lines
