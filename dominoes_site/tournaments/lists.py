"""Lists of tournaments. Those of the home page are read from indexes that hold no finished one."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from dominoes_site.clubs.models import Club
from dominoes_site.tournaments.models import Entrant, Tournament
from games import clock
from games.models import PlayerBlock
from games.queries.prepared import Prepared, Row

LISTED = 12
_COLUMNS = [field.attname for field in Tournament._meta.concrete_fields if field.name != "drawn"]


class Listed(NamedTuple):
    tournament: Tournament
    is_organiser: bool = False


def mine(player_id: int) -> list[Listed]:
    """Those in play come first."""
    found = sorted(set(_as_tournaments(_mine(player_id))), key=lambda each: (each.phase != "playing", -each.pk))
    return [Listed(each, each.organiser_id == player_id) for each in found]


def public(viewer_id: int | None) -> list[Listed]:
    return [Listed(each) for each in _as_tournaments(_public(clock.now(), viewer_id or 0))]


def past(player_id: int) -> list[Listed]:
    entered = Entrant.objects.filter(player=player_id, is_open=False).order_by("-pk").values_list("tournament")
    played = Tournament.objects.filter(pk__in=[pk for (pk,) in entered[:LISTED]], round__gt=0)
    run = Tournament.objects.filter(organiser=player_id, phase="finished", round__gt=0).order_by("-pk")[:LISTED]
    return [Listed(each) for each in sorted({*played, *run}, key=lambda each: -each.pk)[:LISTED]]


def of_club(club: Club) -> list[Listed]:
    latest = club.tournaments.exclude(phase="finished", round=0).order_by("-pk")[:LISTED]
    return [Listed(each) for each in sorted(latest, key=lambda each: each.phase == "finished")]


@Prepared
def _mine(player_id: int) -> QuerySet[Tournament, Any]:
    entries = Entrant.objects.filter(player=player_id, is_open=True, status="in")
    entered = Tournament.objects.filter(pk__in=entries.values("tournament")).values_list(*_COLUMNS)
    run = Tournament.objects.filter(organiser=player_id, phase__in=("waiting", "playing")).values_list(*_COLUMNS)
    return entered.union(run, all=True)


@Prepared
def _public(now: int, viewer_id: int) -> QuerySet[Tournament, Any]:
    """Those that can be entered from the start come first, and among them the busiest."""
    is_blocked = Exists(PlayerBlock.objects.filter(blocker=viewer_id, blocked=OuterRef("organiser")))
    listed = Tournament.objects.filter(~is_blocked, listed_until__gt=now)
    return listed.order_by("-phase", "-entered", "listed_until").values_list(*_COLUMNS)[:LISTED]


def _as_tournaments(rows: list[Row]) -> list[Tournament]:
    return [Tournament.from_db("default", _COLUMNS, row) for row in rows]
