"""What players change of their own: their name and face, whom they block, their preferences, and their deletion."""

import re
from collections.abc import Callable, Mapping

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.validators import NAME_TAKEN, account_name
from games.base import clock, limits
from games.base.names import name_key
from games.base.refusals import Refusal
from games.models import Player, PlayerBlock, StaffAction
from games.notices.page import announce_block
from games.player_data.registry import features
from games.results.writing import lock_results
from games.storage import membership


def rename(player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])
    membership.refresh_player(player)


def choose_face(player: Player, face: int) -> None:
    limits.FACES.spend(player.pk)
    player.face = face
    player.save(update_fields=["face"])
    membership.refresh_player(player)


def replaced_names(player: Player) -> QuerySet[StaffAction]:
    return player.sanctions.filter(kind=StaffAction.Kind.RENAME)


def has_given_name(player: Player) -> bool:
    """Whether the site's staff chose the player's present name. An account's own is the one that it logs in with."""
    return player.username != name_key(player.name) and replaced_names(player).filter(new_name=player.name).exists()


def refuse_replaced_name(player: Player, name: str) -> None:
    """One that the staff have given back is allowed."""
    replaced = {*map(name_key, replaced_names(player).values_list("old_name", flat=True))} - {name_key(player.name)}
    if name_key(name) in replaced:
        raise Refusal("malformed", _("A moderator removed that name. Please choose another."))


def choose_name(player: Player, name: str) -> None:
    """For a guest, or for an account whose name the staff chose. It then logs in with the new one."""
    refuse_replaced_name(player, name)
    limits.RENAMES.spend(player.pk)
    if not player.is_guest:
        player.username = name_key(account_name(name))
        try:
            with transaction.atomic():
                player.save(update_fields=["username"])
        except IntegrityError:
            raise Refusal("malformed", NAME_TAKEN) from None
    rename(player, name)


def block(blocker: Player, public_id: str) -> None:
    other = find_player(public_id)
    if other == blocker:
        raise Refusal("malformed", _("You cannot block yourself."))
    limits.BLOCKS.spend(blocker.pk)
    PlayerBlock.objects.get_or_create(blocker=blocker, blocked=other)
    announce_block(blocker.pk)


def unblock(blocker: Player, public_id: str) -> None:
    if blocker.blocks.filter(blocked=find_player(public_id)).delete()[0]:
        announce_block(blocker.pk)


def find_player(public_id: str) -> Player:
    public_id = public_id.strip().lower()
    player = Player.objects.filter(public_id=public_id).first() if re.fullmatch("[0-9a-f]+", public_id) else None
    if player is None or player.is_name_only:
        raise Refusal("not_found", _("There is no player with that id."))
    return player


Chosen = Mapping[str, object]


def change_preferences(player: Player, changes: Chosen) -> None:
    _revise(player, lambda stored: {**stored, **changes})


def inherit_preferences(guest: Player, heir: Player) -> None:
    """Give the heir the guest's preferences, except those that the heir has chosen too."""
    if guest.preferences:
        _revise(heir, lambda stored: {**guest.preferences, **stored})


@transaction.atomic
def _revise(player: Player, revised: Callable[[Chosen], Chosen]) -> None:
    """Read again under the lock, so that two devices that change different preferences keep both."""
    Player.objects.lock([player.pk])
    player.refresh_from_db(fields=["preferences", "preferences_at", "is_deleted"])
    chosen = revised(player.preferences)
    if chosen != player.preferences and not player.is_deleted:
        player.preferences, player.preferences_at = chosen, max(clock.now(), player.preferences_at + 1)
        player.save(update_fields=["preferences", "preferences_at"])


def delete_player(player: Player) -> None:
    """Delete the player, and the guests that were merged into them."""
    everyone = [player, *player.merged_guests.all()]
    for each in everyone:
        membership.withdraw_player(each)
    with transaction.atomic():
        # Saving a deleted player changes the leaderboards, whose lock must be taken before the player's row.
        lock_results()
        for feature in features():
            for each in everyone:
                feature.delete(each)
    for each in everyone:
        membership.refresh_player(each)
