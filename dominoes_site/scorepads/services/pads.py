"""Starting, renaming and deleting pads. Every function may raise Refusal."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import live
from dominoes_site.clubs.access import require_member
from dominoes_site.clubs.models import Club
from dominoes_site.clubs.services import members
from dominoes_site.scorepads import limits
from dominoes_site.scorepads.models import Pad, PadSeat, Pen
from dominoes_site.scorepads.services import access, club_results
from games.base import clock
from games.base.names import clean_name
from games.base.refusals import Refusal
from games.engine.rules import Rules
from games.models import Player
from games.results.writing import lock_results
from games.rooms.choices import preset_key

# Who sits in a seat: a player, or a name that is only text and may be empty.
Sitter = Player | str


@transaction.atomic
def open_pad(
    keeper: Player,
    rules: Rules[Any],
    players: Sequence[Sitter],
    club: Club | None = None,
    address: str = "",
    rules_name: str = "",
) -> Pad:
    """`players` go by seat. Only a club's pad may name players, and they must be its members."""
    if club:
        lock_results()
        members.lock(club)
        require_member(club, keeper.pk)
    elif settings.RATE_LIMITS and keeper.kept_pads.filter(club=None).count() >= limits.PADS_KEPT:
        text = _("You may keep at most %(most)s score pads. Delete some old ones first.")
        raise Refusal("pad_limit", text, most=limits.PADS_KEPT)
    _check_members(club, players)
    pad = blank_pad(rules, preset_key(rules), keeper=keeper, club=club, rules_name=rules_name)
    seats = seats_for(pad, players)
    limits.spend_pad(keeper.public_id, address)
    pad.save()
    PadSeat.objects.bulk_create(seats)
    if club:
        live.announce_change(club.pk)
    return pad


def blank_pad(rules: Rules[Any], preset: str, **fields: Any) -> Pad:
    now = clock.as_datetime(clock.now())
    of_rules = {"variant": rules.variant, "options": rules.options, "seat_count": rules.seats}
    return Pad(preset=preset, totals=[0] * len(rules.sides), created_at=now, changed_at=now, **of_rules, **fields)


def seats_for(pad: Pad, players: Sequence[Sitter]) -> list[PadSeat]:
    if len(players) != pad.seat_count:
        raise Refusal("malformed", _("These rules are for %(count)s players."), count=pad.seat_count)
    return [
        PadSeat(pad=pad, number=number, player=each)
        if isinstance(each, Player)
        else PadSeat(pad=pad, number=number, name=clean_name(each) if each.strip() else "")
        for number, each in enumerate(players)
    ]


@transaction.atomic
def again(pad: Pad, player: Player, address: str = "") -> Pad:
    """The same people's next pad, which the same pens may write on. Asking twice gives the same one."""
    pad = access.locked(pad)
    access.require_pen(pad, player.pk)
    _refuse_if_for_table(pad)
    if pad.again:
        return pad.again
    if pad.club:
        require_member(pad.club, player.pk)
    in_club = set(pad.club.memberships.current().values_list("player", flat=True)) if pad.club else set()
    seats = pad.seats.select_related("player")
    players = [seat.player if seat.player and seat.player_id in in_club else seat.name for seat in seats]
    keeper = pad.keeper if pad.keeper and access.role_of(pad, pad.keeper_id).keeps else player
    pad.again = open_pad(keeper, pad.rules, players, pad.club, address, pad.rules_name)
    Pen.objects.bulk_create(Pen(pad=pad.again, player_id=pen.player_id) for pen in pad.pens.all())
    access.save(pad)
    return pad.again


@transaction.atomic
def rename(pad: Pad, player_id: int | None, players: Sequence[Sitter]) -> None:
    """Say again who sits where. In a club, only a member may change which members those are."""
    pad = access.locked(pad)
    access.require_pen(pad, player_id)
    _refuse_if_for_table(pad)
    limits.WRITES.spend(player_id)
    seats, seated = seats_for(pad, players), list(pad.seats.values_list("player", flat=True))
    if pad.club and [seat.player_id for seat in seats] != seated:
        require_member(pad.club, player_id)
    _check_members(pad.club, players, seated)
    replace_seats(pad, seats)
    club_results.follow(pad, had_ended=False)


def replace_seats(pad: Pad, seats: list[PadSeat]) -> None:
    pad.seats.all().delete()
    PadSeat.objects.bulk_create(seats)
    access.save(pad)


@transaction.atomic
def delete(pad: Pad, player_id: int | None) -> None:
    pad = access.locked(pad)
    access.require_keeper(pad, player_id)
    discard(pad)


def discard(pad: Pad) -> None:
    """Delete a locked pad. A club's then no longer counts there."""
    club_results.withdraw(pad)
    access.announce([pad.pk])
    pad.delete()


def _refuse_if_for_table(pad: Pad) -> None:
    if pad.is_for_table:
        raise Refusal("illegal", _("This score pad belongs to a tournament, whose organiser says who plays."))


def _check_members(club: Club | None, players: Sequence[Sitter], seated: Sequence[int | None] = ()) -> None:
    """Someone who is already `seated` may stay, even if they have left the club since."""
    ids = [each.pk for each in players if isinstance(each, Player)]
    if len(set(ids)) < len(ids):
        raise Refusal("malformed", _("One person cannot sit in two seats."))
    new = set(ids).difference(seated)
    if new and (not club or club.memberships.current().filter(player__in=new).count() < len(new)):
        raise not_a_member()


def not_a_member() -> Refusal:
    return Refusal("malformed", _("Only a club’s own members can be picked for its score pad. Type any other name."))
