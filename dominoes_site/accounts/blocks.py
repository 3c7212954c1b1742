"""Blocking: it stops someone's chat, challenges and pairing, and never touches a match."""

import re

from django.utils.translation import gettext_lazy as _

from games import limits
from games.models import Player, PlayerBlock
from games.notices.page import announce_block
from games.refusals import Refusal


def block(blocker: Player, public_id: str) -> None:
    other = _player(public_id)
    if other == blocker:
        raise Refusal("malformed", _("You cannot block yourself."))
    limits.BLOCKS.spend(blocker.pk)
    PlayerBlock.objects.get_or_create(blocker=blocker, blocked=other)
    announce_block(blocker.pk)


def unblock(blocker: Player, public_id: str) -> None:
    if blocker.blocks.filter(blocked=_player(public_id)).delete()[0]:
        announce_block(blocker.pk)


def _player(public_id: str) -> Player:
    public_id = public_id.strip().lower()
    player = Player.objects.filter(public_id=public_id).first() if re.fullmatch("[0-9a-f]+", public_id) else None
    if player is None:
        raise Refusal("not_found", _("There is no player with that id."))
    return player
