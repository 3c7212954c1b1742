"""Who is in a club, and who runs it. Every function may raise Refusal.

Locks are taken in one order: results, players, the club.
"""

from collections.abc import Iterable

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.validators import name_in_a_list
from dominoes_site.clubs import access, limits, live
from dominoes_site.clubs.models import Club, Membership
from dominoes_site.clubs.services import deletion, tallies
from games.base import clock
from games.base.names import name_key
from games.base.refusals import Refusal
from games.models import Player
from games.notices.outbox import job
from games.results.writing import lock_results
from games.storage.pieces import in_pieces

# This signal lets other apps move what they hold of a guest's place in a club. It is sent inside the transaction, with
# `club`, `guest` and `heir`, and each receiver returns a list of messages about what it had to drop.
place_given_back = Signal()


def lock(club: Club) -> None:
    """Lock the club until the transaction ends, so that limits and roles cannot change while they are checked."""
    if not Club.objects.filter(pk=club.pk, is_deleted=False).select_for_update(no_key=True).values_list("pk"):
        raise access.no_such_club()


def has_room_for_a_club(player_id: int) -> bool:
    return Membership.objects.filter(player=player_id, is_removed=False).count() < limits.CLUBS_A_PLAYER


@transaction.atomic
def join(club: Club, player: Player, *, wants_notices: bool = True) -> None:
    """Nothing changes for someone who is a member already."""
    Player.objects.lock([player.pk])
    lock(club)
    if kept := club.memberships.filter(player=player).first():
        if kept.is_removed:
            raise Refusal("forbidden", access.REMOVED)
        return
    if not has_room_for_a_club(player.pk):
        text = _("A player may be in at most %(most)s clubs. Leave one first.")
        raise Refusal("club_limit", text, most=limits.CLUBS_A_PLAYER)
    _require_room(club, 1)
    club.memberships.create(player=player, wants_notices=wants_notices, joined_at=clock.as_datetime(clock.now()))
    keep_going(club)


@transaction.atomic
def add_names(club: Club, names: Iterable[str]) -> list[Membership]:
    """The member of each name. A name that is new to the club becomes a member with no device.

    It does not ask who may.
    """
    cleaned = list(map(name_in_a_list, names))
    lock(club)
    known, new = by_name(club), dict[str, str]()
    for name in cleaned:
        member = known.get(name_key(name))
        if member is None:
            new.setdefault(name_key(name), name)
        elif member.is_removed:
            text = _("%(name)s was removed from the club. Whoever runs it can let them back in.")
            raise Refusal("illegal", text, name=member.player.name)
    if new:
        _require_room(club, len(new))
        now, players = clock.as_datetime(clock.now()), Player.objects.create_name_only(new.values())
        added = Membership.objects.bulk_create(Membership(club=club, player=each, joined_at=now) for each in players)
        known.update(zip(new, added, strict=True))
        live.announce_change(club.pk)
    return [known[name_key(name)] for name in cleaned]


def by_name(club: Club) -> dict[str, Membership]:
    """The members, and the names that were removed, by `name_key`. Of namesakes, the latest to join is given."""
    named = (club.memberships.current() | club.memberships.name_only()).filter(player__is_active=True)
    named = named.select_related("player")
    return {name_key(each.player.name): each for each in named.order_by("-is_removed", "joined_at", "pk")}


def _require_room(club: Club, newcomers: int) -> None:
    free = limits.MEMBERS - club.memberships.current().count()
    if free <= 0:
        raise Refusal("club_full", _("This club is full: it may have at most %(most)s members."), most=limits.MEMBERS)
    if newcomers > free:
        text = _("A club can have %(most)s members, so you can add only %(free)s more.")
        raise Refusal("club_full", text, most=limits.MEMBERS, free=free)


@transaction.atomic
def leave(club: Club, player_id: int) -> None:
    """Their results stay in the standings."""
    lock_results()
    lock(club)
    access.require_member(club, player_id).delete()
    keep_going(club)


def keep_going(club: Club) -> None:
    """Call this after any change of members.

    If nobody runs the club, its longest-standing member is put in charge. If nobody is left, the club is deleted.
    Members with no device count for neither.
    """
    live.announce_change(club.pk)
    people = club.memberships.with_devices()
    first = people.current().order_by("-runs", "joined_at", "pk").first()
    if first and not first.runs:
        first.runs = True
        first.save(update_fields=["runs"])
    elif not first and not people.filter(is_removed=False).exists():
        deletion.delete_club(club)


def find_member(club: Club, public_id: str) -> Membership:
    """The membership of the player with this public id, even if they were removed."""
    found = None
    if public_id.isascii() and public_id.isalnum():
        active = club.memberships.filter(player__is_active=True).select_related("player")
        found = active.filter(player__public_id=public_id).first()
    if found is None:
        raise no_such_member()
    return found


@transaction.atomic
def set_role(club: Club, runner_id: int, public_id: str, *, runs: bool) -> None:
    member = _managed(club, runner_id, public_id)
    if member.player.is_name_only:
        raise Refusal("illegal", _("A member with no phone cannot run the club."))
    if not runs and not club.memberships.current().filter(runs=True).exclude(pk=member.pk).exists():
        raise Refusal("illegal", _("Someone must run the club. Let another member run it first."))
    member.runs = runs
    member.save(update_fields=["runs"])
    live.announce_change(club.pk)


@transaction.atomic
def remove(club: Club, runner_id: int, public_id: str) -> None:
    member = _managed(club, runner_id, public_id)
    if member.player_id == runner_id:
        raise Refusal("illegal", _("You cannot remove yourself. Leave the club instead."))
    member.is_removed, member.runs, member.claim = True, False, None
    member.save(update_fields=["is_removed", "runs", "claim"])
    member.claimants.update(claim=None)
    live.announce_change(club.pk)


@transaction.atomic
def let_back(club: Club, runner_id: int, public_id: str) -> None:
    """Undo a removal. The player's results show again, and they can rejoin by the link if they wish.

    Someone with no device cannot do that, and so is a member again at once.
    """
    lock(club)
    access.require_runner(club, runner_id)
    member = find_member(club, public_id)
    if not member.is_removed:
        return
    if member.player.is_name_only:
        _require_room(club, 1)
        member.is_removed = False
        member.save(update_fields=["is_removed"])
    else:
        member.delete()
    live.announce_change(club.pk)


@transaction.atomic
def give_place_back(club: Club, runner_id: int, guest_id: str, heir_id: str) -> list[str]:
    """Give a guest's place to the heir, who is the same person: they lost their cookie, or had no device before.

    Both ids are public ones. Returns messages about anything that was dropped. Only the club's own data moves: anyone
    can run a club, so this must give no control over a player's other matches.
    """
    lock_results()
    guest, heir = _managed(club, runner_id, guest_id), _managed(club, runner_id, heir_id)
    if not guest.player.is_guest:
        raise Refusal("illegal", _("That member has an account, and only needs to log in."))
    if guest.player_id in (heir.player_id, runner_id):
        raise Refusal("illegal", _("That member has not lost their place."))
    if heir.player.is_name_only:
        raise Refusal("illegal", _("Choose a member who has joined on a phone or computer."))
    require_never_met(club, guest.player_id, heir.player_id)
    merge(guest, heir)
    if tallies.move_some_results(club, guest.player_id, heir.player_id):
        move_results.post(club_id=club.pk, guest_id=guest.player_id, heir_id=heir.player_id)
    answers = place_given_back.send(Club, club=club, guest=guest.player, heir=heir.player)
    return [line for _receiver, lines in answers for line in lines or ()]


def require_never_met(club: Club, one_id: int, other_id: int) -> None:
    if club.results.filter(player=one_id, match__results__player=other_id).exists():
        raise Refusal("illegal", _("Those two have played at the same table, so they are not one person."))


@job("place given back", life=365 * clock.DAY, queue="merges")
def move_results(club_id: int, guest_id: int, heir_id: int) -> None:
    """Move what is left of a long history. The heir may have logged in meanwhile, and have an heir in turn."""

    def piece() -> bool:
        club = Club.objects.filter(pk=club_id, is_deleted=False).select_for_update(no_key=True).first()
        heir = Player.objects.filter(pk=heir_id).first()
        return bool(club and heir and tallies.move_some_results(club, guest_id, heir.heir_id or heir_id))

    if in_pieces(piece):
        move_results.post(club_id=club_id, guest_id=guest_id, heir_id=heir_id)


def merge(guest: Membership, heir: Membership) -> None:
    heir.runs = not heir.is_removed and (heir.runs or guest.runs)
    heir.joined_at = min(heir.joined_at, guest.joined_at)
    heir.claim_id = None if heir.is_removed else heir.claim_id or guest.claim_id
    heir.save(update_fields=["runs", "joined_at", "claim"])
    guest.delete()
    live.announce_change(guest.club_id)


def _managed(club: Club, runner_id: int, public_id: str) -> Membership:
    lock(club)
    access.require_runner(club, runner_id)
    member = find_member(club, public_id)
    if member.is_removed:
        raise no_such_member()
    return member


def no_such_member() -> Refusal:
    return Refusal("not_found", _("That player is not a member of the club."))
