"""Making a club, from scratch or from a finished table, and changing its settings. Any of it may raise Refusal."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, limits, live
from dominoes_site.clubs.models import NAME_LENGTH, Club, ClubRoom, Order, new_code
from dominoes_site.clubs.services import members, rooms
from dominoes_site.common.forms import as_choices
from games.base import clock
from games.base.names import clean_text
from games.base.refusals import Refusal
from games.models import Player, Room
from games.notices.page import refresh_cards
from games.results.writing import lock_results
from games.rooms.kinds import KINDS
from games.rooms.state import RoomState
from games.storage.opening import are_blocked

_TOO_LONG = _("A name may have at most %(most)s characters.")


def club_name(typed: str) -> str:
    return clean_text(typed, NAME_LENGTH, _("Please give the club a name."), _TOO_LONG)


@transaction.atomic
def make_club(founder: Player, name: str, rules: dict[str, str] | None = None) -> Club:
    now = clock.as_datetime(clock.now())
    club = Club.objects.create(name=club_name(name), rules=rules or {}, created_at=now)
    club.seasons.create(number=1, started_at=now)
    members.join(club, founder)
    return club


@transaction.atomic
def rename(club: Club, runner_id: int, name: str) -> None:
    _take_charge(club, runner_id)
    set_name(club, name)


def set_name(club: Club, name: str) -> None:
    """It does not ask who may."""
    club.name = club_name(name)
    Club.objects.filter(pk=club.pk).update(name=club.name)
    live.announce_change(club.pk)


@transaction.atomic
def save_rules(club: Club, runner_id: int, rules: dict[str, str]) -> None:
    _take_charge(club, runner_id)
    club.rules = rules
    club.save(update_fields=["rules"])


@transaction.atomic
def set_order(club: Club, runner_id: int, order: str) -> None:
    _take_charge(club, runner_id)
    if order not in Order.values:
        raise Refusal("malformed", _("Please choose one of these orders."))
    club.order = order
    club.save(update_fields=["order"])


@transaction.atomic
def change_link(club: Club, runner_id: int) -> None:
    _take_charge(club, runner_id)
    club.refresh_from_db(fields=["code"])
    club.former_codes.create(code=club.code)
    newest = list(club.former_codes.order_by("-pk").values_list("pk", flat=True)[: limits.FORMER_LINKS])
    club.former_codes.exclude(pk__in=newest).delete()
    club.code = new_code()
    club.save(update_fields=["code"])


@transaction.atomic
def start_season(club: Club, runner_id: int, ending: int, name: str = "") -> None:
    """`ending` is the number of the season to end, so that sending the request twice starts only one new season."""
    lock_results()
    _take_charge(club, runner_id)
    season, now = access.current_season(club.pk), clock.as_datetime(clock.now())
    if season.number != ending:
        raise Refusal("stale", _("A new season has just been started."))
    if season.number >= limits.SEASONS:
        raise Refusal("season_limit", _("A club may have at most %(most)s seasons."), most=limits.SEASONS)
    name = clean_text(name, NAME_LENGTH, _("Please give a name."), _TOO_LONG) if name.strip() else ""
    season.ended_at = now
    season.save(update_fields=["ended_at"])
    club.seasons.create(number=season.number + 1, name=name, started_at=now)


def _take_charge(club: Club, runner_id: int) -> None:
    members.lock(club)
    access.require_runner(club, runner_id)
    live.announce_change(club.pk)


MATCHES_EACH_WAY = 20


def foundable_kinds() -> list[str]:
    """A table can be made a club if its players are free to play again."""
    return [name for name, kind in KINDS.items() if kind.why_no_rematch is None]


def require_may_found(room: RoomState, player_id: int | None) -> None:
    if room.seat_of(player_id) is None:
        raise Refusal("not_seated", _("You have no seat at this table."))
    if room.match.phase != "finished":
        raise Refusal("illegal", _("A table can be made a club once its match is over."))
    if room.setup.kind not in foundable_kinds() or ClubRoom.objects.filter(room=room.id).exists():
        raise Refusal("illegal", _("This table cannot be made a club."))


def people_at(room: RoomState, founder_id: int) -> list[Player]:
    """The others who would become members."""
    others = Player.objects.filter(pk__in=room.player_ids, is_active=True).exclude(pk=founder_id).order_by("pk")
    return [other for other in others if not are_blocked(founder_id, other.pk)]


@transaction.atomic
def make_club_of(room: RoomState, founder: Player, name: str) -> Club:
    """Make a club of a finished table, with its players as members and its series of matches as results.

    The other players did not ask to join, so they are told, and get no calls to its tables until they opt in.
    """
    lock_results()
    require_may_found(room, founder.pk)
    Player.objects.lock(room.player_ids)
    club = make_club(founder, name, as_choices(room))
    for other in people_at(room, founder.pk):
        with suppress(Refusal):  # They are in as many clubs as they may be.
            members.join(club, other, wants_notices=False)
            refresh_cards(other.pk)
    for each in _series(room.id):
        table = access.file_room(club, each.pk)
        if each.finished_at:
            rooms.close(table.pk, each.rules, was_dealt=bool(each.round_number))
    return club


def _series(room_id: int) -> list[Room]:
    """The room with the earlier matches that led to it and the rematches that followed, in order."""
    unfiled = Room.objects.filter(club_room=None, kind__in=foundable_kinds())
    series = [Room.objects.get(pk=room_id)]
    for _step in range(MATCHES_EACH_WAY):
        if series[0].follows_id and (earlier := unfiled.filter(pk=series[0].follows_id).first()):
            series.insert(0, earlier)
    for _step in range(MATCHES_EACH_WAY):
        if series[-1].rematch and (later := unfiled.filter(code=series[-1].rematch["code"]).first()):
            series.append(later)
    return series
