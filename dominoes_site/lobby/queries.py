"""What leads a returning player's home page: their matches, and the people they play."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from games.base import clock
from games.base.ranking import place_among
from games.engine.errors import DominoesError
from games.models import Player, Room, Seat
from games.queries.companions import companions
from games.queries.lobby import MyMatch, gathering_with, my_matches
from games.queries.paging import Page, rows_before
from games.words.titles import game_title

NAMES_IN_A_ROW = 3
MATCHES_AT_HOME = 10
MATCHES_A_PAGE = 30


class Score(NamedTuple):
    """`theirs` is the best of the other sides' totals."""

    mine: int
    theirs: int
    place: int
    sides: int


class MatchRow(NamedTuple):
    """`rivals` are those of the other sides who have come, people before bots."""

    match: MyMatch
    title: str
    table: list[Seat]
    rivals: list[Seat]
    partner: Seat | None
    score: Score | None
    since: datetime
    seconds_since: int
    has_twin: bool = False

    @property
    def named(self) -> list[Seat]:
        return self.rivals if len(self.rivals) <= NAMES_IN_A_ROW else self.rivals[: NAMES_IN_A_ROW - 1]

    @property
    def unnamed_count(self) -> int:
        return len(self.rivals) - len(self.named)

    @property
    def awaited(self) -> Player | None:
        return next((seat.invited for seat in self.match.others if seat.invited_id), None)

    @property
    def on_turn(self) -> Seat | None:
        turn = self.match.room.turn
        return None if turn is None else self.table[turn]


def context_for(player: Player | None) -> dict[str, Any]:
    if player is None:
        return {"my_matches": []}
    matches = my_matches(player)
    gathering = gathering_with(matches)
    return {
        "my_matches": matches,
        "match_rows": _rows(matches[:MATCHES_AT_HOME]),
        "has_more_matches": len(matches) > MATCHES_AT_HOME,
        "people": [
            {
                "last": each,
                "title": game_title(each.preset, each.rules, each.rules_name),
                "gathering": gathering.get(each.player.pk),
            }
            for each in companions(player.pk)
        ],
    }


def page_of_matches(player: Player | None, number: int) -> Page[MatchRow]:
    matches, start = my_matches(player) if player else [], rows_before(number, MATCHES_A_PAGE)
    end = start + MATCHES_A_PAGE
    return Page(_rows(matches[start:end]), number, len(matches) > end)


def _rows(matches: list[MyMatch]) -> list[MatchRow]:
    """A row that has the same game and names as another `has_twin`, and shows its code to tell them apart."""

    def look(row: MatchRow) -> tuple[str, ...]:
        return row.title, *(seat.player.name if seat.player else seat.bot for seat in row.named)

    now = clock.now()
    rows = [row for match in matches if (row := _row(match, now))]
    alike = Counter(map(look, rows))
    return [row._replace(has_twin=alike[look(row)] > 1) for row in rows]


def _row(match: MyMatch, now: int) -> MatchRow | None:
    """None for a room whose rules cannot be read, which must not take the home page down."""
    room = match.room
    try:
        rules = room.rules
    except DominoesError:
        return None
    table = list(room.seats.all())
    mine = next(seat.number for seat in table if seat not in match.others)
    taken = sorted((seat for seat in match.others if seat.player_id or seat.bot), key=lambda seat: not seat.player_id)
    rivals = [seat for seat in taken if seat.number not in rules.side_of[mine]]
    partner = next((seat for seat in taken if seat not in rivals), None)
    # A clock that is held after downtime has its start put off, perhaps into the future.
    since = min(now, room.active_at + (room.paused_after or 0))
    title, seconds = room.title, (now - since) // clock.SECOND
    return MatchRow(match, title, table, rivals, partner, _score(room, mine), clock.as_datetime(since), seconds)


def _score(room: Room, seat: int) -> Score | None:
    if not (room.started_at and room.totals):
        return None
    rules, totals = room.rules, [int(total) for total in room.totals.split()]
    others = [totals[side[0]] for side in rules.sides if seat not in side]
    sign = -1 if rules.low_score_wins else 1
    place = place_among(-sign * totals[seat], [-sign * total for total in others])
    return Score(totals[seat], sign * max(sign * total for total in others), place, len(rules.sides))
