"""Who is asking, which nearly every request must find out."""

from typing import Any

from django.db.models import QuerySet

from games.models import Player
from games.queries.prepared import Prepared, Row

PLAYER_COLUMNS = [field.attname for field in Player._meta.concrete_fields]


def as_player(row: Row | None) -> Player | None:
    """From the values of PLAYER_COLUMNS."""
    return Player.from_db("default", PLAYER_COLUMNS, row) if row else None


def player_with_id(player_id: int) -> Player | None:
    return as_player(_with_id.first(player_id))


@Prepared
def _with_id(player_id: int) -> QuerySet[Player, Any]:
    return Player.objects.filter(pk=player_id).values_list(*PLAYER_COLUMNS)
