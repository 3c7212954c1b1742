"""Which matches are rated, and keeping each player's rating."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal

from django.db import transaction
from django.db.models import Max

from games import clock
from games.models import MatchScore, Player, Rating, Room, Seat
from games.rating import Skill, rate
from games.rooms.seats import Person, SeatRating
from games.rooms.setup import Unrated
from games.rooms.state import RoomState

RATED_MATCHES_A_DAY = 3


def may_be_rated(room: RoomState, now: int) -> bool:
    """Asked once, at the first deal."""
    if _why_never_rated(room):
        return False
    Player.objects.lock(room.player_ids)
    return not why_unrated(room, now)


def why_unrated(room: RoomState, now: int) -> Unrated | Literal[""]:
    """Why the match would not be rated if it were dealt now, with an account holder in each free seat."""
    return _why_never_rated(room) or ("daily_limit" if _have_met_enough(room, now) else "")


def _why_never_rated(room: RoomState) -> Unrated | None:
    if any(seat.bot for seat in room.seats):
        return "bot"
    if not room.setup.preset:
        return "house_rules"
    if not room.setup.turn_seconds:
        return "no_clock"
    return "guest" if any(person.is_guest for person in _expected(room)) else None


def _expected(room: RoomState) -> list[Person]:
    return [person for seat in room.seats if (person := seat.person or seat.invited)]


def _have_met_enough(room: RoomState, now: int) -> bool:
    player_ids = [person.id for person in _expected(room)]
    today = Room.objects.filter(is_rated=True, started_at__gte=clock.as_datetime(now - now % clock.DAY))
    tables = defaultdict(list)
    for room_id, player_id in Seat.objects.filter(player__in=player_ids, room__in=today).values_list("room", "player"):
        tables[room_id].append(player_id)
    meetings = Counter(pair for players in tables.values() for pair in combinations(sorted(players), 2))
    return max(meetings.values(), default=0) >= RATED_MATCHES_A_DAY


def with_ratings(room: RoomState) -> RoomState:
    """A rated room with each seat's rating filled in."""
    if room.match.phase == "finished":
        return with_scored_ratings(room, MatchScore.objects.filter(room=room.id))
    for number, rating in enumerate(_current(room.board, room.player_ids)):
        room = room.change_seat(number, rating=SeatRating(rating.mu, None, rating.is_provisional))
    return room


def with_scored_ratings(room: RoomState, scores: Iterable[MatchScore]) -> RoomState:
    for score in scores:
        if score.rating_before is not None:
            rating = SeatRating(score.rating_before, score.rating_after, score.was_provisional)
            room = room.change_seat(score.seat, rating=rating)
    return room


def apply_result(scores: Sequence[MatchScore], sides: Sequence[Sequence[int]]) -> None:
    """Move the ratings of one match's players, and note the change on its scores, which go by seat."""
    current = _current(scores[0].board, [score.player_id for score in scores if score.player_id])
    skills = rate([Skill(rating.mu, rating.sigma) for rating in current], sides, [score.place for score in scores])
    for score, rating, skill in zip(scores, current, skills, strict=True):
        score.rating_before, score.rating_after = rating.mu, skill.mu
        rating.mu, rating.sigma = skill
        rating.played += 1
        score.was_provisional = rating.is_provisional
        rating.save()


@transaction.atomic
def rebuild() -> int:
    """Work every rating out again from the rated matches, in the order in which they were applied."""
    Player.objects.lock(Player.objects.filter(is_guest=False).values_list("pk", flat=True))
    Rating.objects.all().delete()
    rooms = list(Room.objects.filter(is_rated=True).annotate(order=Max("scores")).exclude(order=None).order_by("order"))
    for room in rooms:
        scores = list(room.scores.order_by("seat"))
        apply_result(scores, room.rules.sides)
        MatchScore.objects.bulk_update(scores, ["rating_before", "rating_after", "was_provisional"])
    return len(rooms)


def _current(board: str, player_ids: Sequence[int]) -> list[Rating]:
    saved = {rating.player_id: rating for rating in Rating.objects.filter(board=board, player__in=player_ids)}
    return [saved.get(player_id) or Rating(board=board, player_id=player_id) for player_id in player_ids]
