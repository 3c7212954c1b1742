"""What a puzzle asks, and what it reminds the player of."""

from typing import Any

from django.utils.translation import gettext, gettext_lazy

from dominoes_site.puzzles.pure.holders import HoldersProof
from dominoes_site.puzzles.pure.puzzle import Goal, Theme
from games.bots.knowledge import Knowledge
from games.engine.tiles import DOUBLES
from games.engine.variants.line import LineRules, lead_rank
from games.engine.view import SeatView
from games.words.catalog import Text

THEME_TITLES: dict[Theme, Text] = {
    "score": gettext_lazy("Score the most"),
    "out": gettext_lazy("Go out"),
    "block": gettext_lazy("Block to win"),
    "train": gettext_lazy("Lay the longest train"),
    "passes": gettext_lazy("Read the passes"),
    "partner": gettext_lazy("Block, or feed your partner?"),
}
THEME_LINES: dict[Theme, Text] = {
    "score": gettext_lazy("Find the tile that scores best."),
    "out": gettext_lazy("Be the first to play all your tiles."),
    "block": gettext_lazy("Leave nobody a move, and win with the fewest pips."),
    "train": gettext_lazy("Join as many of your tiles as you can."),
    "passes": gettext_lazy("Who can hold the sixes? In Partners, every pass is a clue."),
    "partner": gettext_lazy("Your partner has one tile left. Count before you choose."),
}


def seat_names(view: SeatView) -> list[str]:
    """The other seats are named by compass points, since they stand for any player and not for a particular bot."""
    west, north, east = gettext("West"), gettext("North"), gettext("East")
    seats = len(view.hand_sizes)
    from_mine = [gettext("You"), *{2: [north], 3: [west, east], 4: [west, north, east]}[seats]]
    return [from_mine[(seat - view.seat) % seats] for seat in range(seats)]


def players(view: SeatView) -> list[dict[str, Any]]:
    """The players in the form that a room's state has. The solver always has the first face."""
    return [
        {"taken": True, "id": None, "name": name, "bot": None, "face": (seat - view.seat) % len(view.hand_sizes)}
        for seat, name in enumerate(seat_names(view))
    ]


def task(goal: Goal, knowledge: Knowledge) -> str:
    """The task as it is put to the player. It must ask for exactly what the proof establishes."""
    if goal == "score":
        return gettext("Find the move that scores the most right now.")
    if goal == "outscore":
        return gettext("Find the best move. Count what it scores, minus the most that North could score next.")
    if goal == "train":
        return gettext("Lay the longest train that you can, then press Done.")
    if goal == "holders":
        asked = {"number": HoldersProof(knowledge.view).suit.number}
        return gettext("Who can hold a %(number)s? Choose everyone who could have one.") % asked
    if goal in ("close", "feed"):
        return gettext("Block the round, or keep it open for your partner? Only one move is sure to win.")
    if goal == "out" and knowledge.rules.has_teams:
        return gettext("One move makes sure that you or your partner goes out first. Find it.")
    if goal == "out":
        return gettext("One move makes sure that you go out first. Find it.")
    if knowledge.rules.has_teams:
        return gettext("One move makes sure that the round ends blocked, and your pair wins. Find it.")
    return gettext("One move makes sure that the round ends blocked, and you win. Find it.")


def reminders(goal: Goal, knowledge: Knowledge) -> list[str]:
    """Reminders of the rules on which the answer depends."""
    rules, lines = knowledge.rules, []
    if not isinstance(rules, LineRules):
        return [gettext("A double joins the train like any other tile. Drag the tiles in your hand to plan.")]
    if goal == "holders":
        return [gettext("All 28 tiles were dealt, and each number is on seven. Nobody may pass with a tile that fits.")]
    if rules.count_divided:
        lines.append(
            gettext("A count scores if 3 or 5 goes into it exactly: 9 scores 3, 10 scores 2, and 15 scores 8.")
        )
    elif rules.count_multiples:
        lines.append(gettext("A count of 5, 10, 15… scores that many points."))
    elif rules.has_teams:
        lines.append(gettext("When nobody can play, the round is blocked, and the pair with fewer pips wins."))
    else:
        lines.append(gettext("When nobody can play, the round is blocked, and the fewest pips win."))
    if goal == "score":
        return lines
    if not knowledge.is_drawing_over:
        lines.append(gettext("If nothing fits, North draws, and may play the new tile."))
    else:
        lines.append(gettext("Nobody can draw, and nobody may pass with a tile that fits."))
    lead = knowledge.view.moves[0]
    if rules.always_forces_lead(1) and any(lead_rank(tile) > lead_rank(lead) for tile in knowledge.unseen):
        if lead in DOUBLES:
            clue = gettext("The highest double goes first, so nobody was dealt a double above %(tile)s.")
        else:
            clue = gettext("%(tile)s went first, so nobody was dealt a double or a higher tile.")
        lines.append(clue % {"tile": lead})
    return lines
