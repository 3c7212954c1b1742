"""Deleting a club. It vanishes at once, and a job clears a long history away in pieces."""

import time

from django.db import transaction
from django.dispatch import Signal

from dominoes_site.clubs.models import Club
from games.base import clock
from games.notices.outbox import job
from games.results.writing import lock_results
from games.storage.deleting import delete_some

# Sent with `club`, inside the transaction, so that other apps delete whatever of the club's is still going on.
club_deleted = Signal()

# One job stops after this many pieces and posts the next, so that its hold in the outbox never runs out.
_PIECES_A_JOB = 50
# The pause between two pieces lets moves and pages take the write lock.
_REST_SECONDS = 0.02


def delete_club(club: Club) -> None:
    """Call it under the locks of the results and of the club. Unfinished matches play on, outside any club."""
    row = Club.objects.filter(pk=club.pk)
    row.update(is_deleted=True)
    club.rooms.filter(is_open__in=[True]).delete()
    club_deleted.send(Club, club=club)
    if delete_some(row):
        clear_away.post(club_id=club.pk)


@job("deleted club", life=365 * clock.DAY, queue="merges")
def clear_away(club_id: int) -> None:
    for _piece in range(_PIECES_A_JOB):
        with transaction.atomic():
            lock_results()
            if not delete_some(Club.objects.filter(pk=club_id, is_deleted=True)):
                return
        time.sleep(_REST_SECONDS)
    clear_away.post(club_id=club_id)
