"""Making a club, and what those who run it can change. Every function may raise Refusal."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, limits, members, news
from dominoes_site.clubs.models import NAME_LENGTH, Club, new_code
from games import clock
from games.models import Player
from games.names import clean_text
from games.refusals import Refusal
from games.results.writing import lock_results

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
    club.name = club_name(name)
    club.save(update_fields=["name"])


@transaction.atomic
def save_rules(club: Club, runner_id: int, rules: dict[str, str]) -> None:
    _take_charge(club, runner_id)
    club.rules = rules
    club.save(update_fields=["rules"])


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
    """`ending` is the number of the season that they mean to end, so that asking twice starts one."""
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
    news.announce_change(club.pk)
