"""The match against the computer that a lone seeker plays while the search goes on."""

from django.db.models import Count, Q

from dominoes_site.lobby import pairing
from games.models import Player
from games.queries.lobby import open_seats


def match_to_go_on_with(player: Player, game: str, level: str) -> str | None:
    """The code of their latest unfinished match of that game against bots of that level, with no clock.

    Call it in the transaction that opens one if there is none: it holds a second tap back until the first has done so.
    """
    Player.objects.lock([player.pk])
    seats = pairing.seats_for(game)
    alike = open_seats(player.pk).filter(
        room__kind="friendly", room__preset=game, room__seat_count=seats, room__turn_seconds=None, room__is_public=False
    )
    bots = Count("room__seats", filter=Q(room__seats__bot=level, room__seats__player=None))
    with_bots = alike.annotate(bots=bots).filter(bots=seats - 1)
    return with_bots.order_by("-room_id").values_list("room__code", flat=True).first()
