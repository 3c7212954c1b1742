"""Entrants and organisers follow what becomes of a player: a guest's logging in, a ban, a deletion."""

from functools import partial

from django.db import transaction

from dominoes_site.tournaments import access, entering, progress, rooms
from dominoes_site.tournaments.models import Entrant
from games.models import Player, Seat
from games.rooms import seating
from games.rooms.seats import Person
from games.storage.commit import Job


def hand_over(guest: Player, heir: Player, **signal: object) -> None:
    """Nobody may be entered twice, so where both are, the guest withdraws."""
    entered = Entrant.objects.filter(player=guest).values_list("tournament", flat=True)
    for tournament_id in sorted({*entered, *guest.tournaments.values_list("pk", flat=True)}):
        with access.changing(tournament_id) as tournament:
            if tournament.organiser_id == guest.pk:
                tournament.organiser = heir
            if not tournament.entrants.filter(player=heir).exists():
                tournament.entrants.filter(player=guest).update(player=heir)
    _withdraw_everywhere(guest)
    # A room may have been opened for the guest since their seats were moved.
    left = Seat.objects.filter(player=guest, is_open=True, room__kind="tournament").values_list("room", flat=True)
    reseat = partial(seating.reseat, player_id=guest.pk, person=Person.of(heir))
    rooms.perform_all([Job(room_id, reseat) for room_id in left])


def see_out(player: Player, **signal: object) -> None:
    """A deletion holds other locks, so this waits for its commit. Pairing checks everyone again."""
    transaction.on_commit(partial(_see_out, player))


def _see_out(player: Player) -> None:
    """What they ran goes on by itself if it has begun, and is called off if not."""
    _withdraw_everywhere(player)
    for tournament_id in player.tournaments.exclude(phase="finished").values_list("pk", flat=True):
        with access.changing(tournament_id) as tournament:
            tournament.is_paused = tournament.is_public = False
            tournament.listed_until = None
            if tournament.phase == "waiting":
                progress.finish(tournament)
            progress.advance_soon(tournament_id)


def _withdraw_everywhere(player: Player) -> None:
    entries = Entrant.objects.filter(player=player, is_open=True, status="in")
    for tournament_id in entries.values_list("tournament", flat=True):
        entering.withdraw(tournament_id, player.pk)
