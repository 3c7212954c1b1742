"""Quick pairing. A waiting page asks every two seconds; one that stops asking has left."""

import math
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from dominoes_site.pairing import matching, pairs, protocol
from dominoes_site.pairing.kinds import PairedRoom
from dominoes_site.pairing.matching import Party, Search
from dominoes_site.pairing.models import Seek
from games.base import clock, limits
from games.base.rating import Skill
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS, board_keys, shared_rules
from games.models import Player, PlayerBlock, Rating, Room, Seat
from games.notices.page import announce, player_topic
from games.queries.lobby import open_seats
from games.queries.prepared import Prepared
from games.rooms.kinds import FRIENDLY
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.storage import opening

TURN_SECONDS = 30
GONE_AFTER = 6 * clock.SECOND
FORGOTTEN_AFTER = 10 * clock.MINUTE
PLACE_KEPT_FOR = 2 * clock.MINUTE
TABLES_TRIED_A_LOOK = 5


class Waiting(NamedTuple):
    """`ratings` is the range within reach, or None once anyone will do."""

    seconds: int
    ratings: tuple[int, int] | None
    others: int
    was_stood_up: bool = False


class Paired(NamedTuple):
    code: str


class AwaitingPartner(NamedTuple):
    """The other half of the pair is not at the page, or has not yet taken up the link."""

    has_joined: bool


class PairEnded(NamedTuple):
    pass


Outcome = Waiting | Paired | AwaitingPartner | PairEnded | None


def is_offered(game: str) -> bool:
    """Only a board's standard preset has a queue, so that those who wait are not spread thin."""
    return game in board_keys() and seats_for(game) in (2, 4)


def seats_for(game: str) -> int:
    return PRESETS[game].seat_counts[0]


def is_for_pairs(game: str) -> bool:
    return is_offered(game) and seats_for(game) == 4


def check_game(game: object) -> str:
    if not isinstance(game, str) or not is_offered(game):
        offered = ", ".join(filter(is_offered, board_keys()))
        raise Refusal("malformed", _("You can find an opponent for these games: %(games)s."), games=offered)
    return game


def begin(player_id: int, game: str, pair: str = "") -> int:
    """Start a search, in place of any other by this player, and give its id. `pair` is their pair's token.

    One that takes over from the same search keeps its place.
    """
    limits.ROOMS_A_PLAYER.spend(f"seeker {player_id}")
    if pair and (found := pairs.find(pair)) and not (found.has(player_id) and found.game == game):
        raise Refusal("forbidden", _("You are not in that pair for this game."))
    now = clock.now()
    rating = Rating.objects.filter(player_id=player_id, board=game).values_list("mu", flat=True).first()
    going_on = Seek.objects.filter(player_id=player_id, game=game, pair=pair, seen_at__gte=now - PLACE_KEPT_FOR)
    place = going_on.values("since", "was_stood_up").first()
    Seek.objects.filter(Q(player_id=player_id) | Q(seen_at__lt=now - FORGOTTEN_AFTER)).delete()
    fields = {"game": game, "rating": Skill().mu if rating is None else rating, "since": now, "seen_at": now}
    if place:
        fields |= place
    elif missed := _stood_up_in(player_id, game, now):
        fields |= {"since": int(missed.created_at.timestamp() * clock.SECOND), "was_stood_up": True}
    return Seek.objects.get_or_create(player_id=player_id, defaults=fields | {"pair": pair})[0].pk


def _stood_up_in(player_id: int, game: str, now: int) -> Room | None:
    """The player's latest room, if they came to it just now and someone paired with them did not, or left."""
    seat = Seat.objects.filter(player_id=player_id).select_related("room").order_by("-room_id").first()
    if seat is None or seat.nonce is None:
        return None
    room = seat.room
    was_missed = (
        room.kind == PairedRoom.name and room.preset == game and room.closed and room.closed["seat"] != seat.number
    )
    is_recent = room.finished_at is not None and room.finished_at >= clock.as_datetime(now - PLACE_KEPT_FOR)
    return room if was_missed and is_recent else None


def give_up(seek_id: int) -> None:
    Seek.objects.filter(pk=seek_id).delete()


def stop(player_id: int, seek_id: int) -> Paired | None:
    """End the search. If it was paired a moment before, return that pairing."""
    give_up(seek_id)
    paired = _paired_room.first(player_id)
    return Paired(paired[0]) if paired else None


@transaction.atomic
def hand_on(player_id: int) -> None:
    """Keep a search going while its player moves to another page.

    It gets a new id, so that the old page's closing socket cannot end it.
    """
    if seek := Seek.objects.select_for_update().filter(player_id=player_id, pair="").first():
        seek.delete()
        seek.save(force_insert=True)


def look(player_id: int, seek_id: int, pair: str = "") -> Outcome:
    """Keep a search alive and pair it if anyone suits. None if a later search has taken its place.

    Most looks find nobody, and those take no lock beyond one UPDATE.
    """
    now = clock.now()
    is_alive = Seek.objects.filter(pk=seek_id).update(seen_at=now)
    row = _search.first(seek_id) if is_alive else None
    # This is read last, because whoever pairs this search deletes it in the commit that opens the room.
    if paired := _paired_room.first(player_id):
        give_up(seek_id)
        return Paired(paired[0])
    standing = pairs.find(pair) if pair else None
    if pair and standing is None:
        give_up(seek_id)
        return PairEnded()
    if row is None:
        return None
    me = Search._make(row)
    waiting = matching.parties([me, *map(Search._make, _others(player_id, me.game, now - GONE_AFTER))])
    if not waiting or me not in waiting[0].members:
        return AwaitingPartner(has_joined=bool(standing and standing.friend))
    mine, *everyone_else = waiting
    # Bot accounts have a queue to themselves, with whoever chose one as a partner.
    others = [party for party in everyone_else if party.has_bot == mine.has_bot]
    if outcome := _fill_a_table(mine, matching.suitors(mine, others, now), now):
        return outcome
    reach = mine.reach(now)
    ratings = None if math.isinf(reach) else (round(mine.rating - reach), round(mine.rating + reach))
    return Waiting((now - mine.since) // clock.SECOND, ratings, len(matching.people_in(others)), me.was_stood_up)


def _fill_a_table(mine: Party, suitors: list[Party], now: int) -> Paired | None:
    game = mine.members[0].game
    seats, people = seats_for(game), [search.player_id for search in matching.people_in([mine, *suitors])]
    if len(people) < seats:
        return None
    # The seeker's own blocks were applied when the others were read, and a table for two has no other pair to check.
    among_them = PlayerBlock.objects.filter(blocker__in=people, blocked__in=people).values_list("blocker", "blocked")
    blocks = set(among_them) if seats > 2 else set()
    for table in islice(matching.tables([mine], suitors, seats, blocks, now), TABLES_TRIED_A_LOOK):
        if paired := _seat_if_free(game, table):
            return paired
    return None


@transaction.atomic
def _seat_if_free(game: str, table: list[Search]) -> Paired | None:
    """If somebody has paired one of them meanwhile, their next look finds the room."""
    seeks = Seek.objects.filter(pk__in=[search.id for search in table])
    # Waiting for a row that another process holds could deadlock; the next look tries again.
    locked = seeks.select_related("player").select_for_update(of=["self"], skip_locked=True).order_by("pk")
    players = {seek.pk: seek.player for seek in locked}
    if len(players) < len(table):
        return None
    code = _open_room(game, [players[search.id] for search in table])
    seeks.delete()
    for search in table:
        announce(player_topic(search.player_id), protocol.Paired(type="paired", code=code))
    return Paired(code)


def _open_room(game: str, players: list[Player]) -> str:
    preset = PRESETS[game]
    setup = Setup(
        chosen_options=dict(preset.options),
        preset=game,
        turn_seconds=TURN_SECONDS,
        is_public=True,
        kind=PairedRoom.name,
    )
    rules = shared_rules(preset.variant, len(players), preset.options)
    return opening.create_room(setup, rules, [SeatState(person=Person.of(player)) for player in players]).code


def _searches() -> QuerySet[Seek, Any]:
    return Seek.objects.annotate(is_guest=F("player__is_guest"), is_bot=F("player__is_bot")).values_list(
        *Search._fields
    )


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
    return open_seats(player_id).filter(room__kind=PairedRoom.name, room__started_at=None).values_list("room__code")


def match_to_go_on_with(player: Player, game: str, level: str) -> str | None:
    """The code of their latest unfinished match of that game against bots of that level, with no clock.

    Call it in the transaction that opens one if there is none: it holds a second tap back until the first has done so.
    """
    Player.objects.lock([player.pk])
    seats = seats_for(game)
    alike = open_seats(player.pk).filter(
        room__kind=FRIENDLY, room__preset=game, room__seat_count=seats, room__turn_seconds=None, room__is_public=False
    )
    bots = Count("room__seats", filter=Q(room__seats__bot=level, room__seats__player=None))
    with_bots = alike.annotate(bots=bots).filter(bots=seats - 1)
    return with_bots.order_by("-room_id").values_list("room__code", flat=True).first()
