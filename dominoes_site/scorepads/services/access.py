"""Finding a pad, holding it while it changes, and saying who may do what. Anyone who has the code may look."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs.models import Membership
from dominoes_site.scorepads.models import Pad
from games.base.names import clean_code
from games.base.refusals import Refusal
from games.results.writing import lock_results
from games.storage.process import this_process


class Role(NamedTuple):
    """Whoever `keeps` a pad may also share its pen and delete it. `side` is that of their pen."""

    has_pen: bool = False
    keeps: bool = False
    side: int | None = None
    is_member: bool = False


def find_pad(typed: str) -> Pad:
    pad = Pad.objects.existing().filter(code=clean_code(typed)).first()
    if pad is None:
        raise no_such_pad()
    return pad


def no_such_pad() -> Refusal:
    return Refusal("not_found", _("There is no score pad at this link. It may have been deleted."))


def locked(pad: Pad) -> Pad:
    """The pad as it is now, held until the transaction ends.

    A club's pad may record its result, so the results' lock comes first, as it does for everything else in a club.
    """
    if pad.club_id:
        lock_results()
    held = Pad.objects.existing().select_for_update(of=["self"], no_key=True).filter(pk=pad.pk).first()
    if held is None:
        raise no_such_pad()
    return held


def save(pad: Pad) -> None:
    """Store a locked pad. Its open pages hear of it after the commit."""
    pad.rev += 1
    pad.save()
    announce([pad.pk])


def pad_topic(pad_id: int) -> str:
    return f"scorepad:{pad_id}"


def announce(pad_ids: Iterable[int]) -> None:
    for pad_id in pad_ids:
        this_process().share("announce", pad_topic(pad_id), {"type": "scorepad"})


def role_of(pad: Pad, player_id: int | None) -> Role:
    return roles_of(pad, [player_id])[player_id]


def roles_of(pad: Pad, player_ids: Iterable[int | None]) -> dict[int | None, Role]:
    """In a club, a keeper must still be a member, and someone who was removed may only look."""
    roles = dict.fromkeys(player_ids, Role())
    known = [each for each in roles if each]
    pens = dict(pad.pens.filter(player__in=known).values_list("player", "side"))
    places = Membership.objects.filter(club=pad.club_id, player__in=known) if pad.club_id else ()
    place_of = {place.player_id: place for place in places}
    for player_id in known:
        place = place_of.get(player_id)
        if place and place.is_removed:
            continue
        keeps = player_id == pad.keeper_id and (place is not None or not pad.club_id)
        keeps = keeps or (place is not None and place.runs)
        roles[player_id] = Role(keeps or player_id in pens, keeps, pens.get(player_id), place is not None)
    return roles


def require_pen(pad: Pad, player_id: int | None) -> Role:
    role = role_of(pad, player_id)
    if not role.has_pen:
        raise Refusal(
            "forbidden", _("You can only look at this score pad. Ask whoever keeps score for a link to write.")
        )
    return role


def require_keeper(pad: Pad, player_id: int | None) -> None:
    if not role_of(pad, player_id).keeps:
        raise Refusal("forbidden", _("Only the person who started this score pad can do that."))


def require_unlocked(pad: Pad) -> None:
    if pad.is_locked:
        raise Refusal("locked", _("This score pad is closed. Ask the organiser to correct the result."))
