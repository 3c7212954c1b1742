"""What a result says to someone who played alone against the computer."""

from collections.abc import Iterable
from typing import Any, cast

from django.urls import reverse
from django.utils.translation import gettext

from games.bots.levels import Level
from games.models import MatchScore
from games.queries.solo_ratings import solo_ratings
from games.rooms.state import RoomState
from games.words import catalog


def solo_summary(room: RoomState, scores: Iterable[MatchScore]) -> dict[str, Any]:
    """The summary's `solo` and `solo_rating`. Each is left out if there is nothing to say."""
    own = next((score for score in scores if score.level_faced), None)
    if own is None:
        return {}
    parts = {"solo": own.won and not own.was_bot_account and _win(room, own), "solo_rating": _rating(room, own)}
    return {name: part for name, part in parts.items() if part}


def _win(room: RoomState, score: MatchScore) -> dict[str, Any]:
    """What a win over the computer has earned, in words for its winner."""
    names = {"level": catalog.BOTS[cast("Level", score.level_faced)].level, "game": catalog.title_of(score.board)}
    if score.was_new_best:
        text = gettext("You beat the %(level)s level without hints, your highest in %(game)s.")
    elif room.setup.was_hinted is False:
        text = gettext("You beat the %(level)s level without hints.")
    elif room.setup.was_hinted:
        text = gettext("You took a hint, so this win is not on the leaderboard.")
    else:
        text = gettext("This match is too old to count on the leaderboard.")
    return {
        "seat": score.seat,
        "level": score.level_faced,
        "new_best": score.was_new_best,
        "title": gettext("A new best!") if score.was_new_best else None,
        "text": text % names,
        "link": {
            "url": f"{reverse('leaderboard', args=[score.board])}?by=computer",
            "text": gettext("See the leaderboard"),
        },
    }


def _rating(room: RoomState, score: MatchScore) -> dict[str, Any] | None:
    """As it stands today, so it has a `change` only while this match is its latest."""
    reading = solo_ratings(cast(int, score.player_id), [score.board]).get(score.board)
    if reading is None:
        return None
    rating, rules = reading.rating, room.match.rules
    level = rating.suggested_level(rules)
    return {
        "seat": score.seat,
        "title": gettext("Rating against the computer"),
        "rating": round(rating.value),
        "change": rating.change if reading.latest_room_id == room.id else None,
        "note": gettext("provisional") if rating.is_provisional else None,
        "next": {
            "url": reverse("home"),
            "fields": {"game": room.setup.preset, "seats": rules.seats, "level": level},
            "text": gettext("Play your level: %(level)s") % {"level": catalog.BOTS[level].level},
        },
    }
