"""A knockout. From a larger table the better half go through, and the last table has one winner."""

from collections import Counter, defaultdict
from typing import NamedTuple

from dominoes_site.tournaments.pure import groups
from dominoes_site.tournaments.pure.history import History, Meeting, Sides


class Verdict(NamedTuple):
    """The result of a table and its replays.

    The `undecided` sides are still playing or, if the `last` leg is over, must play again.
    """

    first: Meeting
    last: Meeting
    through: Sides
    undecided: Sides


def usual_rounds(sides: int) -> int:
    return (sides - 1).bit_length()


def verdicts(history: History, round_number: int) -> list[Verdict]:
    legs: dict[int, list[Meeting]] = defaultdict(list)
    of_round = (meeting for meeting in history.meetings if meeting.round == round_number)
    for meeting in sorted(of_round, key=lambda each: (each.number, each.leg)):
        legs[meeting.number].append(meeting)
    return [verdict_on(each, len(legs) == 1, history.least) for each in legs.values()]


def finals(history: History) -> set[int]:
    """The rounds that have only one table."""
    tables = Counter(meeting.round for meeting in history.meetings if meeting.leg == 1)
    return {number for number, count in tables.items() if count == 1}


def verdict_on(legs: list[Meeting], is_final: bool, least: int) -> Verdict:
    first = legs[0]
    if first.is_bye:
        return Verdict(first, first, first.sides, ())
    wanted = 1 if is_final else len(first.sides) // 2
    through: list[int] = []
    tied: list[int] = []
    for leg in legs:
        if leg.places is None:
            return Verdict(first, leg, tuple(through), leg.sides)
        tied = []
        for place in sorted({place for place in leg.places if place}):
            level = [side for side, own in zip(leg.sides, leg.places, strict=True) if own == place]
            free = wanted - len(through)
            if 0 < free < len(level) and len(level) >= least:
                tied = level
                break
            # If the tied sides are too few to play again, they go through in the order of their seats.
            through += level[:free]
    return Verdict(first, legs[-1], tuple(through), tuple(tied))


def replays(history: History) -> list[Meeting]:
    return [
        Meeting(history.round, verdict.last.number, verdict.undecided, leg=verdict.last.leg + 1)
        for verdict in verdicts(history, history.round)
        if verdict.undecided and verdict.last.places is not None
    ]


def open_byes(history: History) -> list[Meeting]:
    """The byes beside which a latecomer could still be seated."""
    if history.round != 1 or history.most > 2:
        return []
    return sorted((meeting for meeting in history.meetings if meeting.is_bye), reverse=True)


def survivors(history: History) -> dict[int, int]:
    """Those who go on to the next round, and the number of the table that each comes from."""
    active = set(history.active)
    last = verdicts(history, history.round)
    return {side: verdict.first.number for verdict in last for side in verdict.through if side in active}


def winner(history: History) -> int | None:
    """The winner of a finished knockout: the only side left in it, provided that it ever came to a table."""
    through = [side for verdict in verdicts(history, history.round) for side in verdict.through]
    left = list(survivors(history)) or through
    return left[0] if len(left) == 1 and left[0] in history.came() else None


def table_after(number: int) -> int:
    """In a bracket, tables 1 and 2 lead to table 1, and so on."""
    return (number + 1) // 2


def pair(history: History) -> dict[int, Sides]:
    """The sides of each table in the next round, by the table's number."""
    if history.most > 2:
        return dict(enumerate(_in_groups(history), 1))
    if not history.round:
        seeds = _seeding(usual_rounds(len(history.active)))
        sources = {history.active[seed]: at for at, seed in enumerate(seeds, 1) if seed < len(history.active)}
    else:
        sources = survivors(history)
    tables: dict[int, Sides] = defaultdict(tuple)
    for side, source in sources.items():
        tables[table_after(source)] += (side,)
    return dict(tables)


def _seeding(rounds: int) -> list[int]:
    """The usual order of a bracket's lines, which spreads the byes evenly and never gives two to one table."""
    seeds = [0]
    for _round in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def _in_groups(history: History) -> list[Sides]:
    """The sides are dealt out to the tables in turn, which separates those who come from the same table."""
    playing, byes = groups.with_byes_last(list(survivors(history) if history.round else history.active), history)
    count = len(groups.table_sizes(len(playing), history.least, history.most))
    return [*(tuple(playing[number::count]) for number in range(count)), *byes]
