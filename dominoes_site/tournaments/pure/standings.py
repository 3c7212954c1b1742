"""The standings. Sides that are level on points and on every tie-break share a place."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import permutations
from typing import Literal, NamedTuple, get_args

from dominoes_site.tournaments.pure import knockout, round_robin
from dominoes_site.tournaments.pure.history import POINT, SHARES, History
from games.base.ranking import places_in_order

Fate = Literal["out", "playing", "through"]
_FATES: tuple[Fate, ...] = ("out", "playing", "through")
# Sides in a later tier are placed above those in an earlier one, whatever their results.
Tier = Literal["removed", "never_came", "left_early", "ranked"]
_TIERS: tuple[Tier, ...] = get_args(Tier)


class Standing(NamedTuple):
    """One side's row of the standings.

    `tie_break` is the opponents' points in a Swiss, and in a round robin the points won against sides on equal points.
    In a knockout, `reached` is the side's last round so far, and `fate` is what became of it there.

    In a round robin, the results of a side that `left_early` count for nobody's place, and `points_from_leavers` counts
    the walkovers that the side got from those who left later.
    """

    side: int
    place: int
    points: float
    tie_break: float
    margin: float
    played: int
    reached: int = 0
    fate: Fate = "playing"
    tier: Tier = "ranked"
    left_early: bool = False
    points_from_leavers: int = 0


class _Run(NamedTuple):
    reached: int = 0
    fate: Fate = "playing"
    rivals_ahead: int = 0


def standings(history: History, sides: Sequence[int], removed: Collection[int] = ()) -> list[Standing]:
    """The standings of these sides, best first. They may include sides that have withdrawn."""
    is_knockout, active = history.format == "knockout", set(history.active)
    left_early = round_robin.left_early(history)
    counted = _without(history, left_early)
    walkovers = round_robin.walkovers_from_leavers(history, left_early)
    counted = counted._replace(meetings=(*counted.meetings, *walkovers))
    from_leavers = Counter(meeting.sides[0] for meeting in walkovers)
    points = counted.points()
    margins: Counter[int] = Counter()
    for meeting in counted.meetings:
        margins.update(dict(zip(meeting.sides, meeting.margins, strict=False)))
    missed = _missed(counted)
    played = Counter(side for each in counted.meetings for side in each.present if not each.is_free_point_for(side))
    runs = _runs(history) if is_knockout else {}
    tie_breaks = _TIE_BREAKS[history.format](counted, points) if history.format in _TIE_BREAKS else Counter()
    unbeaten = round_robin.beat_everyone(counted) if history.format == "round_robin" else set()
    tiers: dict[int, Tier] = {
        **dict.fromkeys(left_early, "left_early"),
        **dict.fromkeys(_never_came(history, sides), "never_came"),
        **dict.fromkeys(removed, "removed"),
    }

    def merit(side: int) -> tuple[int, ...]:
        return _TIERS.index(tiers.get(side, "ranked")), *results(side)

    def results(side: int) -> tuple[int, ...]:
        if not is_knockout:
            # A missed match has no margin, and in a Swiss it may add more to the opponents' points than a lost match
            # does. So missed matches count against a side before either of those is compared.
            middle = (tie_breaks[side], -missed[side])
            ordered = middle[::-1] if history.format == "swiss" else middle
            return side in unbeaten, points[side], *ordered, margins[side]
        run = runs.get(side, _Run())
        return run.reached, _FATES.index(run.fate), -run.rivals_ahead, run.fate != "out" and side in active

    ordered = sorted(sides, key=merit, reverse=True)
    if not ordered:
        return []
    merits = [merit(side) for side in ordered]
    leaders = ordered[: merits.count(merits[0])]
    table = []
    for side, place in zip(
        ordered, places_in_order(merits, first_place=_best_place(history, leaders, tiers)), strict=True
    ):
        figures = points[side] / POINT, tie_breaks[side] / (POINT * SHARES), margins[side] / SHARES
        run = runs.get(side, _Run())
        status = tiers.get(side, "ranked"), side in left_early, from_leavers[side]
        table.append(Standing(side, place, *figures, played[side], run.reached, run.fate, *status))
    return table


def _best_place(history: History, level: list[int], tiers: dict[int, Tier]) -> int:
    """The place of the sides at the top. If nobody has earned first place, they get the last place that they share."""
    if history.format == "knockout" and history.is_finished and history.round:
        is_earned = level == [knockout.winner(history)]
    else:
        is_earned = level[0] not in tiers
    return 1 if is_earned else max(2, len(level))


def _missed(history: History) -> Counter[int]:
    """How many rounds each side has missed.

    In a Swiss, the rounds after withdrawing count too. Otherwise a leader could protect a tie by going home.
    """
    missed = Counter(side for meeting in history.meetings for side in meeting.absent)
    if history.format == "swiss":
        missed.update({side: history.round - min(own) + 1 - len(own) for side, own in history.rounds_of().items()})
    return missed


def _never_came(history: History, sides: Sequence[int]) -> set[int]:
    """The sides that never came to a table. Until the finish, one that is in and has missed no round may still come."""
    if not history.round:
        return set()
    missed = {side for meeting in history.meetings for side in meeting.absent}
    expected = set() if history.is_finished else set(history.rounds_of()).intersection(history.active) - missed
    return set(sides) - history.came() - expected


def _without(history: History, gone: set[int]) -> History:
    meetings = (
        meeting if gone.isdisjoint(meeting.sides) else meeting.without(gone)
        for meeting in history.meetings
        if gone.isdisjoint(meeting.sides) or (meeting.places and len(set(meeting.sides) - gone) > 1)
    )
    return history._replace(meetings=tuple(meetings))


def opponents_points(history: History, points: Counter[int]) -> Counter[int]:
    """The sum of each side's opponents' points (Buchholz), with FIDE's rules of 2023 for unplayed rounds.

    In a side's own sum, an unplayed round counts as an opponent with the side's own points. An opponent's rounds after
    withdrawing count as half a point each.
    """
    rounds, worth = history.rounds_of(), Counter(points)
    for side in rounds.keys() - history.active:
        worth[side] += (history.round - max(rounds[side])) * POINT // 2
    sums = Counter({side: (history.round - len(own)) * points[side] * SHARES for side, own in rounds.items()})
    for meeting in history.meetings:
        absent = meeting.absent
        for side in meeting.sides if meeting.places or meeting.is_bye else ():
            rivals = [rival for rival in meeting.sides if rival != side]
            faced = [points[side] if side in absent or rival in absent else worth[rival] for rival in rivals]
            sums[side] += sum(faced) * SHARES // len(faced) if faced else points[side] * SHARES
    return sums


def _head_to_head(history: History, points: Counter[int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for meeting in history.meetings:
        for side, rival in permutations(meeting.sides, 2):
            if points[rival] == points[side]:
                sums[side] += meeting.points_against(side, rival) * SHARES // (len(meeting.sides) - 1)
    return sums


# A tie-break is in units of 1/SHARES of the points' unit. At a larger table, each rival counts for an equal share.
_TIE_BREAKS = {"swiss": opponents_points, "round_robin": _head_to_head}


def _runs(history: History) -> dict[int, _Run]:
    runs = {}
    for number in range(1, history.round + 1):
        for verdict in knockout.verdicts(history, number):
            first = verdict.first
            for at, side in enumerate(first.sides):
                if side in verdict.through:
                    runs[side] = _Run(number, "through")
                elif side in verdict.undecided:
                    runs[side] = _Run(number, "playing")
                else:
                    place = (first.places and first.places[at]) or history.most + 1
                    runs[side] = _Run(number, "out", place - 1 if history.most > 2 else 0)
    return runs
