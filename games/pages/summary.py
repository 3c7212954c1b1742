"""The facts behind a result that its state does not hold. It takes two queries, however long anyone has played."""

from typing import Any, cast

from django.urls import reverse
from django.utils.translation import gettext

from games import catalog
from games.bots.levels import Level
from games.engine import highlights
from games.models import LineupTally, MatchScore
from games.results.careers import Table
from games.results.lineups import BOTS, lineup_of
from games.rooms.state import RoomState


def summary_of(room: RoomState) -> dict[str, Any]:
    scores = list(MatchScore.objects.filter(room=room.id).order_by("seat"))
    best, course = highlights.best_play(room.match), highlights.course(room.match)
    beat_bots = next((score for score in scores if score.level_faced and score.won), None)
    return {
        **({"solo": _solo(room, beat_bots)} if beat_bots else {}),
        "course": course and {"of": course.of, "steps": [step._asdict() for step in course.steps]},
        "best_play": best and best._asdict(),
        "tally": _tally(Table(scores, room.match.rules.side_of)) if scores else None,
        "places": [
            {"seat": score.seat, "before": score.board_place_before, "after": score.board_place_after}
            for score in scores
            if score.board_place_after
        ],
    }


def _solo(room: RoomState, score: MatchScore) -> dict[str, Any]:
    """What a win over the computer has earned, in words for its winner."""
    names = {"level": catalog.BOTS[cast("Level", score.level_faced)].level, "game": catalog.title_of(score.board)}
    if score.was_new_best:
        text = gettext("You beat the %(level)s level without hints, your highest on the %(game)s board.")
    elif room.setup.was_hinted is False:
        text = gettext("You beat the %(level)s level without hints.")
    elif room.setup.was_hinted:
        text = gettext("You took a hint, so this win is in your record but not on the board.")
    else:
        text = gettext(
            "This match began before hints were recorded, so the win is in your record but not on the board."
        )
    return {
        "seat": score.seat,
        "level": score.level_faced,
        "new_best": score.was_new_best,
        "title": gettext("A new best!") if score.was_new_best else None,
        "text": text % names,
        "link": {"url": f"{reverse('leaderboard', args=[score.board])}?by=computer", "text": gettext("See the board")},
    }


def _tally(table: Table) -> dict[str, Any] | None:
    """As it stands today. Bots that won other matches of this lineup are a party with no seats."""
    lineup = lineup_of(table)
    rows = [row for row in LineupTally.objects.filter(lineup=lineup.name) if row.wins or row.party in lineup.seats]
    parties = [{"seats": lineup.seats.get(row.party, []), "bots": row.party == BOTS, "wins": row.wins} for row in rows]
    parties.sort(key=lambda party: (party["bots"], party["seats"]))
    return {"played": max(row.played for row in rows), "parties": parties} if rows else None
