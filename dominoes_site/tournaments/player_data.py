"""A player's entries and the tournaments that they run, and what a ban does to them."""

from collections.abc import Iterable, Iterator
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext

from dominoes_site.clubs.models import Club
from dominoes_site.tournaments import queries
from dominoes_site.tournaments.models import Entrant, News, Table, Tournament
from dominoes_site.tournaments.pure.standings import standings
from dominoes_site.tournaments.services import access, hall_pads, progress, rooms, sides
from dominoes_site.tournaments.services.entries import withdraw
from games.models import Player
from games.player_data.registry import PlayerData, as_json, first_few, register
from games.rooms import seating
from games.rooms.seats import Person
from games.rooms.state import RoomState
from games.storage.commit import RoomAction


@register
class Tournaments(PlayerData):
    """When a player is deleted, their entries in finished tournaments remain, without a name."""

    models = (Tournament, Entrant, News)
    order = 90

    def describe(self, player: Player) -> Iterable[str]:
        theirs, text = _of(player).order_by("-pk"), gettext("The tournament %(name)s")
        return first_few((text % {"name": each} for each in theirs.iterator(10)), theirs.count())

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        guest.tournament_news.update(player=heir)
        Entrant.objects.filter(heir=guest).update(heir=heir)
        return list(_move(_of(guest), guest, heir))

    def export(self, player: Player) -> dict[str, bytes]:
        named = {"code": F("tournament__code"), "name": F("tournament__name")}
        entries = player.tournament_entries.exclude(tournament__club__is_deleted=True)
        organised = player.tournaments.exclude(club__is_deleted=True)
        held = as_json(
            entries=entries.order_by("pk").values("side", "status", **named),
            organised=organised.order_by("pk").values("code", "name", "format", "variant", "created_at"),
        )
        return {"tournaments.json": held}

    def delete(self, player: Player) -> None:
        player.tournament_news.all().delete()
        see_out(player)


def on_place_given_back(club: Club, guest: Player, heir: Player, **signal: object) -> list[str]:
    """When a club gives a guest's place to an heir, move their entries in its tournaments too.

    A seat also moves if nothing has been dealt at its table yet.
    """
    dropped = list(_move(_of(guest).filter(club=club), guest, heir))
    # An entry that could not move still counts for the heir in the club, also when its result is corrected.
    Entrant.objects.filter(Q(player=guest) | Q(heir=guest), tournament__club=club).update(heir=heir)
    in_person = Entrant.objects.filter(player=heir, tournament__club=club, tournament__in_person=True)
    for tournament_id, side in in_person.order_by("tournament").values_list("tournament", "side"):
        hall_pads.reseat(access.lock(tournament_id), side)
    heirs = dict(Entrant.objects.filter(player=heir, tournament__club=club).values_list("tournament", "side"))
    tables = Table.objects.filter(tournament__in=heirs, room__in=guest.seats.filter(is_open=True).values("room"))

    def reseat(room: RoomState) -> RoomState:
        seat = room.seat_of(guest.pk)
        if seat is None or not room.is_unstarted:
            return room
        return seating.reseat(room.change_seat(seat, nonce=None), guest.pk, Person.of(heir))

    actions = [
        RoomAction(table.room_id, reseat)
        for table in tables
        if table.room_id and heirs[table.tournament_id] in table.sides
    ]
    transaction.on_commit(partial(rooms.perform_all, actions))
    return dropped


def on_club_deleted(club: Club, **signal: object) -> None:
    """A tournament must not run on while its rows are cleared away. The finished ones go with the club's history."""
    club.tournaments.exclude(phase="finished").delete()


def _of(player: Player) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(player=player).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(organiser=player)).exclude(club__is_deleted=True)


def _move(tournaments: QuerySet[Tournament], guest: Player, heir: Player) -> Iterator[str]:
    """Give the guest's entries to the heir, who may not end up entered twice.

    Yields a message for each tournament where one of two entries was dropped or withdrawn.
    """
    for tournament_id in tournaments.order_by("pk").values_list("pk", flat=True):
        with access.changing(tournament_id) as tournament:
            if tournament.organiser_id == guest.pk:
                tournament.organiser = heir
            entries = {entry.player_id: entry for entry in tournament.entrants.filter(player__in=(guest, heir))}
            spare = _spare_entry(tournament, entries[guest.pk], entries[heir.pk]) if len(entries) > 1 else None
            if spare:
                spare.delete()
                sides.recount(tournament)
                tournament.amendments += 1
            if spare or len(entries) < 2:
                tournament.entrants.filter(player=guest).update(player=heir)
            elif _is_better(tournament, entries[guest.pk], entries[heir.pk]):
                _exchange(*entries.values())
        if spare:
            yield gettext("There are two entries in %(name)s. One is kept.") % {"name": tournament}
        elif len(entries) > 1:
            withdraw(tournament_id, guest.pk)
            text = gettext(
                "There are two entries in %(name)s. The better one is kept. The other loses any match in play."
            )
            yield text % {"name": tournament}


def _is_better(tournament: Tournament, guests: Entrant, heirs: Entrant) -> bool:
    """Whether the guest's entry is better: one that is still in wins, and otherwise the higher placed.

    If either was removed, the entries are not exchanged, so the removal stays with the player who was removed.
    """
    if "removed" in (guests.status, heirs.status):
        return False
    history = queries.read_history(tournament)
    place = {row.side: row.place for row in standings(history, [guests.side, heirs.side])}
    return (guests.status != "in", place[guests.side]) < (heirs.status != "in", place[heirs.side])


def _exchange(one: Entrant, other: Entrant) -> None:
    for entry, side, status in ((one, other.side, other.status), (other, one.side, one.status)):
        Entrant.objects.filter(pk=entry.pk).update(side=side, status=status)


def _spare_entry(tournament: Tournament, guests: Entrant, heirs: Entrant) -> Entrant | None:
    """An entry that can be deleted because it was never drawn or seated. A removed entry is always kept."""
    tables = list(tournament.tables.values_list("sides", "played_by"))
    placed = {*tournament.drawn, *(side for sides, _played_by in tables for side in sides)}
    replaced = {pk for _sides, played_by in tables for side in played_by for pk in side}
    unplaced = [
        entry
        for entry in (guests, heirs)
        if entry.side not in placed and entry.pk not in replaced and entry.status != "removed"
    ]
    return min(unplaced, key=lambda entry: entry.status == "in", default=None)


def see_out(player: Player, **signal: object) -> None:
    """Take a banned or deleted player out of their tournaments, once the transaction commits.

    It has to wait, because a deletion holds other locks. The delay is safe, since pairing checks everyone again.
    """
    transaction.on_commit(partial(_see_out, player))


def _see_out(player: Player) -> None:
    """A tournament that they organised carries on by itself if it has begun, and is called off otherwise.

    One at real tables cannot carry on by itself, so it ends unless its club can take it over.
    """
    _withdraw_everywhere(player)
    for tournament_id in player.tournaments.exclude(phase="finished").values_list("pk", flat=True):
        with access.changing(tournament_id) as tournament:
            tournament.is_paused = tournament.is_public = False
            tournament.listed_until = None
            if tournament.phase == "waiting" or (tournament.in_person and not tournament.club_id):
                progress.finish(tournament)
            progress.advance_soon(tournament_id)


def _withdraw_everywhere(player: Player) -> None:
    entries = Entrant.objects.filter(player=player, is_open=True, status="in")
    for tournament_id in entries.values_list("tournament", flat=True):
        withdraw(tournament_id, player.pk)
