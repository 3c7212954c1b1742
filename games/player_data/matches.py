"""A player's seats and results, and the tallies that follow from them."""

from collections.abc import Iterable, Iterator
from functools import partial

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext, ngettext

from games import models
from games.base import clock
from games.models import Player, Room, RoomNews, Seat
from games.notices.outbox import job
from games.player_data.registry import PlayerData, as_json, first_few, register
from games.queries.lobby import own_open_seats
from games.storage import membership
from games.storage.pieces import with_rests


@register
class Matches(PlayerData):
    """A deleted player's matches stay, without a name, since they are the opponents' matches too."""

    models = (
        Seat,
        models.MatchScore,
        models.Standing,
        models.Rating,
        models.CareerTally,
        models.Rivalry,
        models.SoloTally,
        models.SoloStanding,
        models.RatedMeeting,
        RoomNews,
    )
    order = 10

    def describe(self, player: Player) -> Iterator[str]:
        yield from _listed(own_open_seats(player.pk), player)
        if count := player.scores.count():
            yield ngettext("%(count)s finished match", "%(count)s finished matches", count) % {"count": count}

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        membership.untangle_shared_rooms(guest, heir)
        membership.move_some_seats(guest, heir, unfinished_only=True)
        guest.room_news.update(player=heir)
        RoomNews.objects.filter(invited=guest).update(invited=heir)
        text = gettext("%(what)s. You both have a seat there, so the guest keeps that one until the match is over.")
        lines = list(_listed(membership.shared_seats(guest, heir).filter(is_open=True), guest, text))
        if count := guest.scores.filter(room__in=membership.shared_seats(guest, heir).values("room")).count():
            lines.append(
                ngettext(
                    "%(count)s result: you both played in that match, and nobody may hold two seats.",
                    "%(count)s results: you both played in those matches, and nobody may hold two seats.",
                    count,
                )
                % {"count": count}
            )
        return lines

    def merge_more(self, guest: Player, heir: Player) -> bool:
        return membership.move_some_seats(guest, heir)

    def export(self, player: Player) -> dict[str, bytes]:
        game = {"code": F("room__code"), "variant": F("room__variant"), "kind": F("room__kind")}
        seats = Seat.objects.filter(Q(player=player) | Q(invited=player) | Q(lent_by=player)).order_by("room")
        result = ("seat", "total", "place", "won", "counted", "was_replaced", "level_faced", "finished_at")
        career = ("board", "wins", "played", "wins_over_bots", "played_with_bots", "streak", "best_streak")
        rivalry = ("ahead", "level", "behind")
        between = {"first": F("player__public_id"), "second": F("rival__public_id")}
        of_player = Q(player=player) | Q(rival=player)
        selves = [player.pk, *player.merged_guests.values_list("pk", flat=True)]
        held = as_json(
            seats=seats.values("number", "is_open", "room__created_at", sitting=F("player__public_id"), **game),
            results=player.scores.order_by("finished_at").values(*result, "rating_before", "rating_after", **game),
            leaderboards=player.standings.values("board", "period", "wins", "played"),
            ratings=player.ratings.values("board", "mu", "sigma", "played"),
            career=player.careers.values(*career),
            against_the_computer=player.solo_tallies.values("board", "level", "played", "wins", "unaided_wins"),
            head_to_head=models.Rivalry.objects.filter(of_player).values(*rivalry, **between),
            rated_meetings=models.RatedMeeting.objects.filter(of_player).values("day", "times", **between),
            named_rules=Room.objects.filter(named_by__in=selves).order_by("pk").values("code", "rules_name"),
            unread_news=player.room_news.values(news=F("kind"), code=F("room__code")),
        )
        return {"matches.json": held}

    def delete(self, player: Player) -> None:
        player.room_news.all().delete()
        if Room.objects.filter(named_by=player.pk).exists():
            forget_rules_names.post(player_id=player.pk)


@job("rules names", life=365 * clock.DAY, queue="merges")
def forget_rules_names(player_id: int) -> None:
    if with_rests(partial(membership.forget_a_rules_name, player_id)):
        forget_rules_names.post(player_id=player_id)


def _listed(seats: QuerySet[Seat], player: Player, sentence: str = "%(what)s") -> Iterator[str]:
    rooms = Room.objects.filter(pk__in=seats.values("room"))
    newest = rooms.order_by("-pk").prefetch_related("seats__player").iterator(10)
    return first_few((sentence % {"what": _unfinished(room, player)} for room in newest), rooms.count())


def _unfinished(room: Room, player: Player) -> str:
    names = ", ".join(
        str(seat.player)
        for seat in room.seats.all()
        if seat.player and player.pk not in (seat.player_id, seat.lent_by_id)
    )
    values = {"game": room.title, "names": names}
    return (gettext("Unfinished: %(game)s with %(names)s") if names else gettext("Unfinished: %(game)s")) % values
