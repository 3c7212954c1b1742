"""A player's one try at today's deal."""

from collections.abc import Callable, Sequence

from django.db import transaction

from dominoes_site.daily import days, deals, errands
from dominoes_site.daily.models import DailyDeal, Entry, LevelMargin
from games.bots.levels import LEVELS
from games.models import Player
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.storage.opening import create_room


def room_for_today(player: Player, variant: str, spend_allowance: Callable[[], None] = lambda: None) -> str:
    """The code of their room, which is opened if they have none. Only opening one spends an allowance."""
    day = days.today()
    own = Entry.objects.filter(player=player, deal__variant=variant, deal__day=day).values_list("room__code", flat=True)
    if code := own.first():
        return code
    with transaction.atomic():
        # Of two requests at once, the second waits here and finds the first one's room.
        Player.objects.lock([player.pk])
        if code := own.first():
            return code
        spend_allowance()
        return _open(player, store(deals.deal_for(variant, day)))


@transaction.atomic
def store(deal: DailyDeal, levels: Sequence[str] = LEVELS) -> DailyDeal:
    """Whoever stores a deal first also sets each level to play it."""
    if deal.pk:
        return deal
    terms = {"options": deal.options, "bot": deal.bot, "secret": deal.secret}
    stored, is_new = DailyDeal.objects.get_or_create(variant=deal.variant, day=deal.day, defaults=terms)
    if is_new:
        for level in levels:
            errands.play_level.post(row_id=LevelMargin.objects.create(deal=stored, level=level).pk)
        errands.close_later(stored)
    return stored


def _open(player: Player, deal: DailyDeal) -> str:
    setup = Setup(
        code="",
        chosen_options=deal.options,
        preset="",
        turn_seconds=None,
        is_public=False,
        kind="daily",
        is_rated=False,
        host_seat=0,
        barred=[],
        rematch=None,
        sealed_until=deal.ends_at,
    )
    seats = [SeatState(person=Person.of(player)), SeatState(bot=deal.bot)]
    room = create_room(setup, deal.rules, seats, deal.secret)
    Entry.objects.create(deal=deal, player=player, room_id=room.id)
    return room.code
