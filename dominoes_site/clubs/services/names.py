"""Members with no device: changing their names, and claiming their places. Every function may raise Refusal."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.services import players
from dominoes_site.accounts.validators import guest_name
from dominoes_site.clubs import access, live
from dominoes_site.clubs.models import Club, Membership
from dominoes_site.clubs.services import members
from games.base.names import name_key
from games.base.refusals import Refusal
from games.models import Player
from games.results.writing import lock_results


def find(club: Club, public_id: str, *, even_removed: bool = False) -> Membership:
    member = members.find_member(club, public_id)
    if not member.player.is_name_only:
        raise Refusal("illegal", _("That member has already joined by themselves."))
    if member.is_removed and not even_removed:
        raise members.no_such_member()
    return member


@transaction.atomic
def rename(club: Club, public_id: str, typed: str) -> None:
    """It does not ask who may."""
    name = guest_name(typed)
    lock_results()
    members.lock(club)
    player = find(club, public_id).player
    if name_key(name) != name_key(player.name) and name_key(name) in members.by_name(club):
        raise Refusal("illegal", _("The club has someone of that name already. Add an initial or a nickname."))
    player.name = name
    player.save(update_fields=["name"])
    live.announce_change(club.pk)


@transaction.atomic
def delete(club: Club, runner_id: int, public_id: str) -> None:
    """As when players delete themselves, the others keep their results against them."""
    lock_results()
    members.lock(club)
    access.require_runner(club, runner_id)
    players.delete_player(find(club, public_id, even_removed=True).player)


@transaction.atomic
def claim(club: Club, player: Player, public_id: str) -> None:
    """The player says that they are this member, and joins if they have not. It replaces any earlier claim."""
    members.join(club, player)
    place = find(club, public_id)
    members.require_never_met(club, place.player_id, player.pk)
    club.memberships.filter(player=player).update(claim=place)
    live.announce_change(club.pk)


@transaction.atomic
def withdraw_claim(club: Club, player_id: int) -> None:
    members.lock(club)
    club.memberships.filter(player=player_id).update(claim=None)
    live.announce_change(club.pk)


@transaction.atomic
def answer_claim(club: Club, runner_id: int, public_id: str, claimant_id: str, *, is_yes: bool) -> list[str]:
    """Both ids are public ones. Returns messages about anything that was dropped."""
    lock_results()
    members.lock(club)
    access.require_runner(club, runner_id)
    claimant = members.find_member(club, claimant_id)
    if claimant.claim is None or claimant.claim.player.public_id != public_id:
        raise Refusal("stale", _("That person is not waiting for your answer."))
    if is_yes:
        return members.give_place_back(club, runner_id, public_id, claimant_id)
    withdraw_claim(club, claimant.player_id)
    return []
