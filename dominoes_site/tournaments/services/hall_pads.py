"""The score pads of real tables. Call these while holding the tournament's lock, which comes before a pad's."""

from collections import defaultdict
from collections.abc import Sequence

from dominoes_site.scorepads.services import tables as pads
from dominoes_site.tournaments import queries, seating
from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.queries import TableRow
from games.models import Player


def open_missing(tournament: Tournament) -> None:
    missing = queries.table_rows(tournament, round=tournament.paired, is_open=True, pad=None)
    players, by_size = _players_at(tournament, missing), defaultdict(list)
    for row in missing:
        by_size[len(row.sides)].append(row)
    back = tournament.get_absolute_url()
    for size, rows in by_size.items():
        # A pad's title is stored, so it has no words. The tournament's slot gives the round and the table.
        new = [pads.NewPad(players[row.id], tournament.name, back, tournament.bell_at) for row in rows]
        opened = pads.open_pads(tournament.rules_for(size), new, tournament.rules_name)
        Table.objects.bulk_update([Table(pk=row.id, pad=pad) for row, pad in zip(rows, opened, strict=True)], ["pad"])


def reseat(tournament: Tournament, side: int | None = None) -> None:
    """Bring up to date who is named on the pads: at every table of one side, or else at those in play."""
    rows = queries.table_rows(tournament, pad__isnull=False, **({"is_open": True} if side is None else {}))
    rows = [row for row in rows if side is None or side in row.sides]
    players = _players_at(tournament, rows)
    for table_id, pad_id in Table.objects.filter(pk__in=players).values_list("pk", "pad"):
        pads.reseat(pad_id, players[table_id])


def set_bell(tournament: Tournament) -> None:
    pads.set_bell(_in_play(tournament), tournament.bell_at)


def set_title(tournament: Tournament) -> None:
    pads.set_title(tournament.tables.filter(pad__isnull=False).values_list("pad", flat=True), tournament.name)


def lock_all(tournament: Tournament) -> None:
    pads.set_locked(_in_play(tournament), True)


def _in_play(tournament: Tournament) -> list[int]:
    return list(seating.with_open_pads(tournament).values_list("pad", flat=True))


def _players_at(tournament: Tournament, rows: Sequence[TableRow]) -> dict[int, list[Player]]:
    if not rows:
        return {}
    members = queries.members_by_side(tournament)
    players = {each.pk: each for each in Player.objects.filter(tournament_entries__tournament=tournament)}
    return {row.id: [players[member.id] for member in seating.by_seat(tournament, members, row)] for row in rows}
