"""Background jobs for a daily deal: each bot level plays it, and unfinished matches are closed after a week."""

from dominoes_site.daily.models import DailyDeal, LevelMargin
from games.base import clock
from games.bots.matches import play_set_match
from games.models import Room
from games.notices.outbox import job
from games.rooms.state import RoomState
from games.storage.commit import perform
from games.storage.process import this_process

TIME_TO_FINISH = 7 * clock.DAY
_LIFE = 30 * clock.DAY


@job("daily level", _LIFE, queue="daily", hold=10 * clock.MINUTE)
def play_level(row_id: int) -> None:
    waiting = LevelMargin.objects.filter(pk=row_id, margin=None)
    if row := waiting.select_related("deal").first():
        deal = row.deal
        match = (deal.variant, deal.options, deal.secret, (row.level, deal.bot))
        waiting.update(margin=deal.margin_of(this_process().run_in_background(play_set_match, *match)))


def close_later(deal: DailyDeal) -> None:
    _close.post(delay=deal.ends_at + TIME_TO_FINISH - clock.now(), variant=deal.variant, sealed_until=deal.ends_at)


@job("daily closing", _LIFE, queue="daily")
def _close(variant: str, sealed_until: int) -> None:
    """Abandon a deal's unfinished matches, which would otherwise pile up on their players' home pages."""
    left = Room.objects.filter(finished_at=None, variant=variant, sealed_until=sealed_until)
    for room_id in list(left.values_list("pk", flat=True)):
        perform(room_id, _abandoned)


def _abandoned(room: RoomState) -> RoomState:
    return room.stop("abandoned", 0) if room.is_under_way else room
