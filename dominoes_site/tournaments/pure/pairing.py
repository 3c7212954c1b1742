"""What comes next in a tournament of any format."""

from dominoes_site.tournaments.pure import knockout, round_robin, swiss
from dominoes_site.tournaments.pure.history import History, Meeting


def is_over(history: History) -> bool:
    """Whether the tournament has no more rounds. Call it only when every table so far has its result."""
    if len(history.active) < history.least:
        return True
    if history.format == "swiss":
        return history.round >= history.rounds
    if history.format == "round_robin":
        return not round_robin.unmet(history)
    return history.round > 0 and len(knockout.survivors(history)) < history.least


def next_round(history: History) -> list[Meeting]:
    if history.format == "knockout":
        tables = knockout.pair(history)
    else:
        tables = dict(enumerate((swiss.pair if history.format == "swiss" else round_robin.pair)(history), 1))
    return [Meeting(history.round + 1, number, sides) for number, sides in sorted(tables.items())]


def rounds_in_all(history: History) -> int | None:
    """The number of rounds in the whole tournament, or None if that depends on what is still to happen."""
    if history.format == "swiss":
        return history.rounds or None
    if history.most > 2 or not history.drawn:
        return None
    if history.format == "knockout":
        return knockout.usual_rounds(len(history.drawn))
    return round_robin.usual_rounds(len(history.drawn)) if round_robin.follows_the_circle(history) else None
