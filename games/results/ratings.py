"""Which matches are rated, and keeping each player's rating."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal

from django.db import transaction

from games.base import clock
from games.base.rating import Skill, rate
from games.engine.catalog import shared_rules
from games.models import MatchScore, RatedMeeting, Rating
from games.results.writing import REPLACE, Upsert, lock_results
from games.rooms.seats import Person, SeatRating
from games.rooms.setup import Unrated
from games.rooms.state import RoomState

RATED_MATCHES_A_DAY = 3

_save_ratings = Upsert(Rating, ("board", "player_id"), mu=REPLACE, sigma=REPLACE, played=REPLACE)
_count_meetings = Upsert(
    RatedMeeting,
    ("player_id", "rival_id"),
    day=REPLACE,
    times="CASE WHEN kept.day = excluded.day THEN kept.times + 1 ELSE 1 END",
)


def may_be_rated(room: RoomState, now: int) -> bool:
    """This is asked once, at the first deal."""
    if _why_never_rated(room):
        return False
    lock_results()
    return not why_unrated(room, now)


def begin_rated(room: RoomState, now: int) -> RoomState:
    """Make the match a rated one, which counts towards its players' limit for the day."""
    _count_meetings([(*pair, now // clock.DAY, 1) for pair in combinations(sorted(room.player_ids), 2)])
    return with_ratings(room.change_setup(is_rated=True))


def unrated_if_marked(room: RoomState) -> RoomState:
    """A rated match stops being one if a player's account is marked as a bot while it goes on."""
    if room.setup.is_rated and any(seat.is_for_bot_account for seat in room.seats):
        return room.change_setup(is_rated=False, unrated="bot").change_every_seat(rating=None)
    return room


def why_unrated(room: RoomState, now: int) -> Unrated | Literal[""]:
    """Why the match would not be rated if it were dealt now, with an account holder in each free seat."""
    return _why_never_rated(room) or ("daily_limit" if _have_met_enough(room, now) else "")


def _why_never_rated(room: RoomState) -> Unrated | None:
    if any(seat.bot or seat.is_for_bot_account for seat in room.seats):
        return "bot"
    if not room.setup.preset:
        return "house_rules"
    if room.setup.minutes:
        return "time_limit"
    if not room.setup.turn_seconds:
        return "no_clock"
    # If the table gave a guest's seat to someone else, that guest may still take it back.
    return "guest" if room.was_vouched_for or any(person.is_guest for person in _expected(room)) else None


def _expected(room: RoomState) -> list[Person]:
    return [person for seat in room.seats if (person := seat.person or seat.invited)]


def _have_met_enough(room: RoomState, now: int) -> bool:
    player_ids = [person.id for person in _expected(room)]
    if len(player_ids) < 2:
        return False
    today = RatedMeeting.objects.filter(player__in=player_ids, rival__in=player_ids, day=now // clock.DAY)
    return today.filter(times__gte=RATED_MATCHES_A_DAY).exists()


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


def apply_result(scores: Sequence[MatchScore], sides: Sequence[Sequence[int]]) -> list[Rating]:
    """Move and return the ratings of one match's players, and note the change on its scores, which go by seat."""
    current = _current(scores[0].board, [score.player_id for score in scores if score.player_id])
    _move(current, scores, sides)
    _save(current)
    return current


def rebuild() -> int:
    """Work every rating out again from the rated matches, in the order in which they were applied.

    Moves wait only while it takes in the matches that ended meanwhile, and saves what has come out differently.
    """
    replay = _Replay()
    replay.catch_up()
    with transaction.atomic():
        lock_results()
        replay.catch_up()
        replay.save()
    return replay.matches


class _Replay:
    """It can go on where it stopped, since rated results never change, and get their ids under the results' lock."""

    def __init__(self) -> None:
        self.matches = self._last_id = 0
        self._ratings: dict[tuple[str, int], Rating] = {}
        self._corrected: list[MatchScore] = []

    def catch_up(self) -> None:
        later = MatchScore.objects.filter(room__is_rated=True, pk__gt=self._last_id)
        matches = defaultdict(list)
        for score in later.order_by("pk"):
            matches[score.room_id].append(score)
            self._last_id = score.pk
        rooms = later.filter(seat=0).values_list("room", "room__variant", "room__seat_count", "room__options")
        sides = {room_id: shared_rules(*rules).sides for room_id, *rules in rooms}
        for scores in sorted(matches.values(), key=lambda scores: scores[-1].pk):
            self._apply(sorted(scores, key=lambda score: score.seat), sides[scores[0].room_id])

    def _apply(self, scores: list[MatchScore], sides: Sequence[Sequence[int]]) -> None:
        stored = list(map(_rating_columns, scores))
        keys = [(score.board, score.player_id) for score in scores if score.player_id]
        current = [self._ratings.setdefault(key, Rating(board=key[0], player_id=key[1])) for key in keys]
        _move(current, scores, sides)
        self._corrected += [score for score, was in zip(scores, stored, strict=True) if _rating_columns(score) != was]
        self.matches += 1

    def save(self) -> None:
        for score in self._corrected:
            score.save(update_fields=list(_rating_columns(score)))
        unsaved = dict(self._ratings)
        for board, player_id, *stored in Rating.objects.values_list("board", "player", "mu", "sigma", "played"):
            if (rating := unsaved.get((board, player_id))) is None:
                Rating.objects.filter(board=board, player=player_id).delete()
            elif stored == [rating.mu, rating.sigma, rating.played]:
                del unsaved[board, player_id]
        _save(unsaved.values())


def _rating_columns(score: MatchScore) -> dict[str, object]:
    return {name: getattr(score, name) for name in ("rating_before", "rating_after", "was_provisional")}


def _move(current: Sequence[Rating], scores: Sequence[MatchScore], sides: Sequence[Sequence[int]]) -> None:
    skills = rate([Skill(rating.mu, rating.sigma) for rating in current], sides, [score.place for score in scores])
    for score, rating, skill in zip(scores, current, skills, strict=True):
        score.rating_before, score.rating_after = rating.mu, skill.mu
        rating.mu, rating.sigma = skill
        rating.played += 1
        score.was_provisional = rating.is_provisional


def _save(ratings: Iterable[Rating]) -> None:
    _save_ratings([(each.board, each.player_id, each.mu, each.sigma, each.played) for each in ratings])


def _current(board: str, player_ids: Sequence[int]) -> list[Rating]:
    saved = {rating.player_id: rating for rating in Rating.objects.filter(board=board, player__in=player_ids)}
    return [saved.get(player_id) or Rating(board=board, player_id=player_id) for player_id in player_ids]
