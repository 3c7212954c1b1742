"""Results at real tables: typed by the organiser, or confirmed from a pad. Every function may raise Refusal."""

from collections.abc import Collection, Sequence
from itertools import chain, compress
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs.services import real_tables
from dominoes_site.scorepads.models import Pad
from dominoes_site.scorepads.services import access as pad_access
from dominoes_site.scorepads.services import tables as pads
from dominoes_site.tournaments import queries, seating
from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.pure import knockout
from dominoes_site.tournaments.pure.history import places_by
from dominoes_site.tournaments.services import access, hall, progress
from games.base import clock
from games.base.refusals import Refusal
from games.engine import totals as final
from games.engine.rules import Rules
from games.models import Player
from games.notices.outbox import job
from games.results.writing import lock_results

Scores = Sequence[int | None]


class Outcome(NamedTuple):
    """Each field is the Table column of the same name."""

    places: list[int | None]
    totals: list[int]
    came: list[bool]


def give(found: Tournament, player: Player, table_id: int, scores: Scores, absent: Collection[int] = ()) -> None:
    """Set a table's result, or correct it.

    `scores` go by the game's sides. `absent` has the positions among the table's entries of those who did not come.
    """
    access.require_organiser(found, player.pk)
    with transaction.atomic():
        tournament = access.lock(found.pk)
        access.require_in_person(tournament)
        table = _table(tournament, table_id)
        _settle(tournament, table, _outcome(tournament, len(table.sides), scores, absent))
    _tell_club(found, table_id)


def confirm(table: Table, player_id: int | None, seen_rev: int | None) -> None:
    """The other side accepts what the pad says. `seen_rev` is the pad's `rev` on their page."""
    with transaction.atomic():
        tournament = access.lock(table.tournament_id)
        table = _table(tournament, table.pk)
        if not table.is_open or table.pad_id is None:
            return
        access.require_unfinished(tournament)
        pad = pad_access.locked(Pad(pk=table.pad_id))
        if pad.rev != seen_rev or pad.winners is None:
            raise Refusal("illegal", _("The pad has changed. Look at it again before you confirm."))
        if not may_confirm(pad, player_id):
            raise Refusal("forbidden", _("The other side or the organiser must confirm this result."))
        _settle(tournament, table, _outcome(tournament, len(table.sides), pad.totals, ()))
    _tell_club(tournament, table.pk)


def may_confirm(pad: Pad, player_id: int | None) -> bool:
    """Neither whoever wrote last nor their side may, so one phone cannot both write a result and confirm it."""
    role = pad_access.role_of(pad, player_id)
    return role.side is not None and role.side != pad.last_side and player_id != pad.last_writer_id


def take_back(found: Tournament, player: Player, table_id: int) -> None:
    """Open a table of the present round again, with its pad."""
    with hall.as_organiser(found, player) as tournament:
        access.require_unfinished(tournament)
        table = _table(tournament, table_id)
        if table.round < tournament.paired:
            raise Refusal("illegal", _("The next round has begun, so this result can only be corrected."))
        table.is_open, table.places, table.totals, table.came = True, [], [], []
        table.was_played_out = table.was_corrected = False
        tournament.next_at, tournament.amendments = None, tournament.amendments + 1
        _save(tournament, table)
        if table.pad_id:
            pads.set_bell([table.pad_id], tournament.bell_at)
    _tell_club(found, table_id)


def _table(tournament: Tournament, table_id: int) -> Table:
    table = tournament.tables.filter(pk=table_id).first()
    if table is None or len(table.sides) < 2:
        raise seating.no_such_table()
    return table


def is_walkover(tournament: Tournament, count: int, absent: Collection[int]) -> bool:
    """Whether too few came to the table for a match."""
    return bool(absent) and count - len(absent) < tournament.least_sides


def _outcome(tournament: Tournament, count: int, scores: Scores, absent: Collection[int]) -> Outcome:
    came = [at not in absent for at in range(count)]
    if is_walkover(tournament, count, absent):
        return Outcome([1 if each else None for each in came], [], came)
    rules = tournament.rules_for(sum(came))
    if absent and len(scores) != count:
        raise _wrong_count(count)
    given = list(compress(scores, came) if absent else scores)
    totals = [score for score in given if score is not None]
    if len(totals) < len(given):
        raise Refusal("malformed", _("Give a score for every side at the table."))
    _check(rules, totals)
    places, sides = final.places_for(rules, totals), iter(seating.sides_of_entries(tournament, sum(came)))
    of_entries = [next(sides) if each else None for each in came]
    # Margins need a total for everyone, so someone who did not come gets the table's worst.
    worst = totals[places.index(max(places))]
    return Outcome(
        list(places_by(None if side is None else places[side] for side in of_entries)),
        [worst if side is None else totals[side] for side in of_entries],
        came,
    )


def _check(rules: Rules[Any], totals: Sequence[int]) -> None:
    match final.flaw_in(rules, totals):
        case "count":
            raise _wrong_count(len(rules.sides))
        case "range":
            text = _("A score in this game is a whole number from 0 to %(most)s.")
            raise Refusal("malformed", text, most=final.most_total(rules))
        case "two_winners":
            raise Refusal("malformed", _("Only one side can reach %(target)s in this game."), target=rules.target)


def _wrong_count(sides: int) -> Refusal:
    return Refusal("malformed", _("This table has %(sides)s sides, so it needs %(sides)s scores."), sides=sides)


def _settle(tournament: Tournament, table: Table, outcome: Outcome) -> None:
    if not table.is_open and outcome == (table.places, table.totals, table.came):
        return
    if tournament.format == "knockout":
        _check_knockout(tournament, table, outcome)
    table.places, table.totals, table.came = outcome
    table.was_corrected, table.is_open, table.was_played_out = not table.is_open, False, bool(outcome.totals)
    _save(tournament, table)
    if table.was_corrected or tournament.phase == "finished":
        tournament.amendments += 1
        progress.reopen_if_undecided(tournament)
        access.save(tournament)
    else:
        # As online, a first result leaves `rev` alone, so that pages read only this table again.
        access.tell_pages(tournament.code)
    if tournament.is_cut_short:
        progress.advance_soon(tournament.pk)


def _check_knockout(tournament: Tournament, table: Table, outcome: Outcome) -> None:
    before = queries.read_history(tournament, round=table.round)
    meetings = (
        each._replace(places=tuple(outcome.places), came=tuple(outcome.came)) if each.number == table.number else each
        for each in before.meetings
    )
    after = before._replace(meetings=tuple(meetings))
    if knockout.replays(after):
        text = _("A knockout needs a winner. Have them play one more hand, then give the new totals.")
        raise Refusal("malformed", text)
    if table.round < tournament.paired and knockout.gone_through(after) != knockout.gone_through(before):
        text = _("The next round has begun. You can correct the scores, but not who went through.")
        raise Refusal("illegal", text)


def _save(tournament: Tournament, table: Table) -> None:
    table.save()
    if table.pad_id:
        pads.set_locked([table.pad_id], not table.is_open)
    if tournament.club_id:
        # This job is a fallback, in case this process dies before the club is told.
        record_in_club.post(delay=progress.HOLD, table_id=table.pk)


def _tell_club(tournament: Tournament, table_id: int) -> None:
    if tournament.club_id:
        record_in_club.carry_out(table_id)


@job("real table in a club", life=365 * clock.DAY, queue="tournaments", hold=progress.HOLD, is_catching_up=True)
@transaction.atomic
def record_in_club(table_id: int) -> None:
    """This has its own transaction, because the results must not be locked under a tournament's lock."""
    lock_results()
    tournament = Tournament.objects.select_related("club").filter(tables=table_id).first()
    if tournament is None or tournament.club is None:
        return
    (row,), key = queries.table_rows(tournament, pk=table_id), f"table:{table_id}"
    if not row.totals:
        real_tables.withdraw(tournament.club, key)
        return
    seated = seating.by_seat(tournament, queries.members_by_side(tournament), row)
    seats_filled = set(chain.from_iterable(compress(tournament.seats_for(len(row.sides)), row.came)))
    heirs = dict(tournament.entrants.filter(heir__isnull=False).values_list("player", "heir"))
    player_ids = [heirs.get(member.id, member.id) for seat, member in enumerate(seated) if seat in seats_filled]
    rules = tournament.rules_for(sum(row.came))
    totals = seating.by_side(tournament, list(compress(row.totals, row.came)))
    url = f"{tournament.get_absolute_url()}?round={row.round}#tables"
    places = final.places_for(rules, totals)
    real_tables.record(tournament.club, key, rules, player_ids, totals, places, url, tournament.rules_name)
