"""Quick pairing. A waiting page asks every two seconds; one that stops asking has left."""

import math
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from dominoes_site.lobby.models import Seek
from games import clock, limits
from games.engine.catalog import PRESETS, board_keys
from games.models import PlayerBlock, Rating, Room, Seat
from games.notices.page import announce, player_topic
from games.queries.lobby import open_seats
from games.queries.prepared import Prepared
from games.rating import Skill
from games.refusals import Refusal
from games.storage import opening

TURN_SECONDS = 30
GONE_AFTER = 6 * clock.SECOND
FORGOTTEN_AFTER = 10 * clock.MINUTE
PLACE_KEPT_FOR = 2 * clock.MINUTE
FIRST_REACH = 100
REACH_A_SECOND = 15
ANYONE_AFTER = 30 * clock.SECOND


class Waiting(NamedTuple):
    """`ratings` is the range within reach, or None once anyone will do."""

    seconds: int
    ratings: tuple[int, int] | None
    others: int
    was_stood_up: bool = False


class Paired(NamedTuple):
    code: str


class _Search(NamedTuple):
    id: int
    game: str
    rating: float
    since: int
    was_stood_up: bool
    is_guest: bool


def is_offered(game: str) -> bool:
    return game in board_keys() and 2 in PRESETS[game].seat_counts


def check_game(game: object) -> str:
    if not isinstance(game, str) or not is_offered(game):
        raise Refusal("malformed", _("Quick pairing is for the games that two can play."))
    return game


def begin(player_id: int, game: str) -> int:
    """Start a search, in place of any other by this player, and give its id."""
    limits.ROOMS_A_PLAYER.spend(f"seeker {player_id}")
    now = clock.now()
    rating = Rating.objects.filter(player_id=player_id, board=game).values_list("mu", flat=True).first()
    Seek.objects.filter(Q(player_id=player_id) | Q(seen_at__lt=now - FORGOTTEN_AFTER)).delete()
    fields = {"game": game, "rating": Skill().mu if rating is None else rating, "since": now, "seen_at": now}
    if missed := _stood_up_in(player_id, game, now):
        fields |= {"since": int(missed.created_at.timestamp() * clock.SECOND), "was_stood_up": True}
    return Seek.objects.get_or_create(player_id=player_id, defaults=fields)[0].pk


def _stood_up_in(player_id: int, game: str, now: int) -> Room | None:
    """The player's latest room, if they came to it just now and their paired opponent did not, or left."""
    seat = Seat.objects.filter(player_id=player_id).select_related("room").order_by("-room_id").first()
    if seat is None or seat.nonce is None:
        return None
    room = seat.room
    was_missed = room.kind == "paired" and room.preset == game and room.closed and room.closed["seat"] != seat.number
    is_recent = room.finished_at is not None and room.finished_at >= clock.as_datetime(now - PLACE_KEPT_FOR)
    return room if was_missed and is_recent else None


def give_up(seek_id: int) -> None:
    Seek.objects.filter(pk=seek_id).delete()


def look(player_id: int, seek_id: int) -> Waiting | Paired | None:
    """Keep a search alive and pair it if anyone suits. None if a later search has taken its place.

    Most looks find nobody, and those take no lock beyond one UPDATE.
    """
    now = clock.now()
    is_alive = Seek.objects.filter(pk=seek_id).update(seen_at=now)
    row = _search.first(seek_id) if is_alive else None
    # Read last: whoever pairs this search deletes it in the commit that opens the room.
    if paired := _paired_room.first(player_id):
        give_up(seek_id)
        return Paired(paired[0])
    if row is None:
        return None
    mine = _Search._make(row)
    others = list(map(_Search._make, _others(player_id, mine.game, now - GONE_AFTER)))
    suitors = sorted((other for other in others if _suit(mine, other, now)), key=lambda other: _gap(mine, other))
    if suitors and (outcome := _pair_with_first_free(seek_id, suitors)):
        return outcome
    reach = _reach(mine, now)
    ratings = None if math.isinf(reach) else (round(mine.rating - reach), round(mine.rating + reach))
    return Waiting((now - mine.since) // clock.SECOND, ratings, len(others), mine.was_stood_up)


@transaction.atomic
def _pair_with_first_free(seek_id: int, suitors: list[_Search]) -> Paired | None:
    """If somebody has paired this search meanwhile, the next look finds the room."""
    if mine := _locked().filter(pk=seek_id).first():
        for suitor in suitors:
            # Waiting for a row that another process holds could deadlock; the next look tries again.
            if other := _locked(skip_locked=True).filter(pk=suitor.id).first():
                return _pair(other, mine)
    return None


def _locked(skip_locked: bool = False) -> QuerySet[Seek]:
    return Seek.objects.select_related("player").select_for_update(of=["self"], skip_locked=skip_locked)


def _searches() -> QuerySet[Seek, Any]:
    return Seek.objects.annotate(is_guest=F("player__is_guest")).values_list(*_Search._fields)


@Prepared
def _search(seek_id: int) -> QuerySet[Seek, Any]:
    return _searches().filter(pk=seek_id)


@Prepared
def _others(player_id: int, game: str, seen_since: int) -> QuerySet[Seek, Any]:
    return (
        _searches()
        .filter(game=game, seen_at__gte=seen_since, player__is_active=True)
        .exclude(player=player_id)
        .exclude(player__in=PlayerBlock.objects.filter(blocker=player_id).values("blocked"))
        .exclude(player__in=PlayerBlock.objects.filter(blocked=player_id).values("blocker"))
    )


@Prepared
def _paired_room(player_id: int) -> QuerySet[Seat, Any]:
    return open_seats(player_id).filter(room__kind="paired", room__started_at=None).values_list("room__code")


def _reach(seek: _Search, now: int) -> float:
    waited = max(0, now - seek.since)
    return math.inf if waited >= ANYONE_AFTER else FIRST_REACH + REACH_A_SECOND * (waited // clock.SECOND)


def _suit(one: _Search, other: _Search, now: int) -> bool:
    return abs(one.rating - other.rating) <= min(_reach(one, now), _reach(other, now))


def _gap(mine: _Search, other: _Search) -> tuple[bool, bool, float, int]:
    """Whoever was stood up goes first. Then accounts go to accounts, since a guest makes the match unrated."""
    is_other_kind = mine.is_guest != other.is_guest
    return not other.was_stood_up, is_other_kind, abs(mine.rating - other.rating), other.since


def _pair(waiter: Seek, comer: Seek) -> Paired:
    preset = PRESETS[waiter.game]
    room = opening.open_room(
        waiter.player,
        preset.variant,
        options=preset.options,
        turn_seconds=TURN_SECONDS,
        public=True,
        opponent=comer.player,
    )
    Seek.objects.filter(pk__in=[waiter.pk, comer.pk]).delete()
    announce(player_topic(waiter.player_id), {"type": "paired", "code": room.code})
    return Paired(room.code)
