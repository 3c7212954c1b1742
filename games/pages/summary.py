"""The facts behind a result that its state does not hold. It takes two queries, however long anyone has played."""

from typing import Any

from games.engine import highlights
from games.models import LineupTally, MatchScore
from games.results.careers import Table
from games.results.lineups import BOTS, lineup_of
from games.rooms.state import RoomState


def summary_of(room: RoomState) -> dict[str, Any]:
    scores = list(MatchScore.objects.filter(room=room.id).order_by("seat"))
    best, course = highlights.best_play(room.match), highlights.course(room.match)
    return {
        "course": course and {"of": course.of, "steps": [step._asdict() for step in course.steps]},
        "best_play": best and best._asdict(),
        "tally": _tally(Table(scores, room.match.rules.side_of)) if scores else None,
        "places": [
            {"seat": score.seat, "before": score.board_place_before, "after": score.board_place_after}
            for score in scores
            if score.board_place_after
        ],
    }


def _tally(table: Table) -> dict[str, Any] | None:
    """As it stands today. Bots that won other matches of this lineup are a party with no seats."""
    lineup = lineup_of(table)
    rows = [row for row in LineupTally.objects.filter(lineup=lineup.name) if row.wins or row.party in lineup.seats]
    parties = [{"seats": lineup.seats.get(row.party, []), "bots": row.party == BOTS, "wins": row.wins} for row in rows]
    parties.sort(key=lambda party: (party["bots"], party["seats"]))
    return {"played": max(row.played for row in rows), "parties": parties} if rows else None
