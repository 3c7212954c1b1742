"""The choices for a pad: who plays, and by which rules."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import queries as club_queries
from dominoes_site.clubs.models import Club
from dominoes_site.clubs.services import members
from dominoes_site.common.forms import RoomForm
from dominoes_site.scorepads.services.pads import Sitter
from games.base.names import folded, name_key
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS
from games.models import Player

SEAT_COUNTS = sorted({count for preset in PRESETS.values() for count in preset.seat_counts})
USUAL_SEATS = 4


class Named(NamedTuple):
    """A name in its field, or one to pick. `member` is the public id of a club's member."""

    name: str = ""
    member: str = ""


def sent_names(sent: QueryDict) -> list[Named]:
    fields = zip_longest(sent.getlist("player"), sent.getlist("member"), fillvalue="")
    return [Named(name.strip(), member) for name, member in fields][: SEAT_COUNTS[-1]]


def sent_seats(sent: QueryDict) -> int:
    return next((count for count in SEAT_COUNTS if str(count) == sent.get("seats")), USUAL_SEATS)


def padded(names: Sequence[Named], count: int) -> list[Named]:
    return [*names, *[Named()] * count][:count]


def form_for(choices: Mapping[str, Any], seats: int, names: Sequence[Named]) -> RoomForm:
    """The rules for as near that many players as they allow. Raises Refusal if a name would be left out."""
    form = RoomForm({**choices, "seats": seats}, existing=True)
    # House rules may hold only for the number of players that they were saved with.
    if form.errors and "seats" in choices:
        form = RoomForm(choices, existing=True)
    rules = form.house.rules()
    if any(each.name for each in names[rules.seats : seats]):
        text = _("%(game)s is for at most %(most)s players here. Choose another game, or fewer players.")
        raise Refusal("malformed", text, game=form.title, most=rules.seats)
    return form


def members_to_pick(club: Club) -> list[Named]:
    found = [Named(each.name, each.public_id) for each in club_queries.members_of(club.pk)]
    return sorted(found, key=lambda each: folded(each.name))


def sitters(names: Sequence[Named], club: Club | None, *, adds_members: bool) -> list[Sitter]:
    """In a club, a member's name stands for that member, picked or typed. Call it in a transaction."""
    if club is None:
        return [each.name for each in names]
    listed = members_to_pick(club)
    by_name = {name_key(each.name): each.member for each in listed}
    ids = [each.member if each in listed else by_name.get(name_key(each.name), "") for each in names]
    found = Player.objects.in_bulk(filter(None, ids), field_name="public_id")
    seated: list[Sitter] = [found.get(public_id, each.name) for public_id, each in zip(ids, names, strict=True)]
    new = [each for each in seated if isinstance(each, str) and each]
    if not (adds_members and new):
        return seated
    added = iter(members.add_names(club, new))
    return [next(added).player if each in new else each for each in seated]
