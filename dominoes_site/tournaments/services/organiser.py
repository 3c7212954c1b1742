"""Setting a tournament up, and its organiser's tools. Every function may raise Refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs.access import require_member
from dominoes_site.tournaments import limits, listeners, queries
from dominoes_site.tournaments.models import NOTE_LENGTH, Entrant, News, Table, Tournament
from dominoes_site.tournaments.pure import knockout
from dominoes_site.tournaments.pure.history import Places, places_by
from dominoes_site.tournaments.services import access, entries, news, progress, rooms, sides, walkovers
from dominoes_site.tournaments.services.terms import Terms, check_start, checked_columns, terms_of
from games.base import clock
from games.base.names import clean_text
from games.base.refusals import Refusal
from games.models import Player
from games.storage.commit import RoomAction

MORE_TIME = 5 * clock.MINUTE


def create(organiser: Player, terms: Terms) -> Tournament:
    if terms.club:
        require_member(terms.club, organiser.pk)
    columns = checked_columns(terms)
    check_start(terms.starts_at)
    unfinished = organiser.tournaments.filter(phase__in=("waiting", "playing"))
    if settings.RATE_LIMITS and unfinished.count() >= limits.TOURNAMENTS_RUN:
        text = _("You run %(most)s unfinished tournaments, which is the limit. Finish one, or call it off.")
        raise Refusal("full", text, most=limits.TOURNAMENTS_RUN)
    limits.TOURNAMENTS.spend(organiser.public_id)
    with transaction.atomic():
        tournament = Tournament.objects.create(organiser=organiser, created_at=clock.now(), **columns)
        _set_start(tournament, terms.starts_at)
        progress.keep_listed(tournament)
        tournament.save()
    return tournament


def edit(found: Tournament, player: Player, terms: Terms) -> None:
    """Entrants stay, and are told. Pairs are split up if the new game or format has none. The club cannot change."""
    access.require_organiser(found, player.pk)
    columns = checked_columns(terms._replace(club=found.club))
    limits.TOURNAMENT_EDITS.spend(player.public_id)
    with access.changing(found.pk) as tournament:
        require_unstarted(tournament)
        before, side_size, was_in_person = _what_entrants_see(tournament), tournament.side_size, tournament.in_person
        for name, value in columns.items():
            setattr(tournament, name, value)
        _require_entrants_fit(tournament)
        if tournament.side_size < side_size:
            sides.split_all(tournament)
        if terms.starts_at != tournament.next_at:
            check_start(terms.starts_at)
            _set_start(tournament, terms.starts_at)
        elif tournament.in_person != was_in_person:
            news.plan_reminder(tournament)
        tournament.listed_until = None
        progress.keep_listed(tournament)
        if _what_entrants_see(tournament) != before:
            news.tell_entrants(tournament, News.Kind.CHANGED, but=player.pk)


def require_unstarted(tournament: Tournament) -> None:
    access.require_unfinished(tournament)
    if tournament.phase != "waiting":
        raise Refusal("illegal", _("The tournament has begun, so it can no longer be edited."))


def _what_entrants_see(tournament: Tournament) -> Terms:
    """The terms that are worth a notice. Options are written out, since the same rules can be spelled in two ways."""
    return terms_of(tournament)._replace(name="", options=tournament.rules.options, public=False, time_zone="")


def _require_entrants_fit(tournament: Tournament) -> None:
    if tournament.entered > (most := entries.most_entrants(tournament)):
        text = _("This format can have %(most)s players, and %(count)s have entered.")
        raise Refusal("full", text, most=most, count=tournament.entered)
    if not tournament.in_person and tournament.entrants.filter(status="in", player__is_name_only=True).exists():
        text = _("Players who were entered by name cannot play online. Remove them first, or keep real tables.")
        raise Refusal("illegal", text)


def _set_start(tournament: Tournament, starts_at: int | None) -> None:
    tournament.starts_at = tournament.next_at = starts_at
    if starts_at is not None:
        progress.set_time(tournament, starts_at)
    news.plan_reminder(tournament)


@contextmanager
def _as_organiser(found: Tournament, player: Player) -> Iterator[Tournament]:
    access.require_organiser(found, player.pk)
    with access.changing(found.pk) as tournament:
        access.require_unfinished(tournament)
        yield tournament
        progress.advance_soon(tournament.pk)


def start(found: Tournament, player: Player) -> None:
    """Start the tournament, and return once the first round's rooms are open. Starting again changes nothing."""
    access.require_organiser(found, player.pk)
    with access.changing(found.pk) as tournament:
        if tournament.was_called_off:
            access.require_unfinished(tournament)
        if tournament.phase != "waiting":
            return
        if not progress.begin(tournament):
            raise Refusal("illegal", _("At least %(least)s players must enter first."), least=tournament.fewest_players)
        # This job is a fallback, in case this process dies before the round is open.
        progress.advance.post(delay=progress.HOLD, tournament_id=tournament.pk)
    progress.advance.carry_out(found.pk)


def pause(found: Tournament, player: Player, is_paused: bool = True) -> None:
    """During a pause, matches in play continue, but no round begins and nobody is given a walkover."""
    with _as_organiser(found, player) as tournament:
        tournament.is_paused = is_paused


def give_more_time(found: Tournament, player: Player) -> None:
    """Extend the current wait: for the start, for the end of the break, or for players to reach their tables."""
    with _as_organiser(found, player) as tournament:
        waiting = rooms.unstarted(tournament, room__deadline__isnull=False)
        if tournament.next_at is not None:
            progress.set_time(tournament, max(tournament.next_at, clock.now()) + MORE_TIME)
        elif not waiting:
            raise Refusal("illegal", _("Nobody is late right now."))
    rooms.perform_all([RoomAction(room_id, partial(walkovers.wait_longer, by=MORE_TIME)) for room_id in waiting])


def end_break(found: Tournament, player: Player) -> None:
    with _as_organiser(found, player) as tournament:
        if tournament.phase == "playing" and tournament.next_at is not None:
            tournament.next_at, tournament.is_paused = clock.now(), False


def end_early(found: Tournament, player: Player) -> None:
    """Before the start, this calls the tournament off. Afterwards, it finishes when the tables in play do."""
    with _as_organiser(found, player) as tournament:
        tournament.is_cut_short, tournament.is_paused = True, False
        if tournament.phase == "waiting":
            progress.finish(tournament)


def remove(found: Tournament, player: Player, public_id: str) -> None:
    access.require_organiser(found, player.pk)
    access.require_unfinished(found)
    entries.withdraw(found.pk, entrant_of(found, public_id).player_id, "removed")


def entrant_of(tournament: Tournament, public_id: str) -> Entrant:
    entrant = tournament.entrants.filter(player__public_id=public_id).first() if public_id.isalnum() else None
    if entrant is None:
        raise Refusal("not_found", _("That player is not in this tournament."))
    return entrant


def why_settled(tournament: Tournament, table: Table) -> Refusal | None:
    """Why a table's result cannot be corrected."""
    if table.is_open or table.room_id is None:
        return Refusal("illegal", _("Only a finished match has a result."))
    if tournament.format == "knockout":
        is_replayed = tournament.tables.filter(round=table.round, number=table.number, leg__gt=table.leg).exists()
        if is_replayed or table.round < tournament.paired:
            return Refusal("illegal", _("The knockout has gone on from this result, so it can no longer be changed."))
    return None


def may_reopen(tournament: Tournament) -> bool:
    """Whether it is a knockout that ended short of its final, to which a correction could send someone."""
    is_over = tournament.format == "knockout" and tournament.phase == "finished" and not tournament.is_cut_short
    if not is_over or tournament.tables.filter(round=tournament.paired, leg=1).count() < 2:
        return False
    return tournament.paired != knockout.third_place_round(queries.read_history(tournament, round=tournament.paired))


def correct(found: Tournament, player: Player, table_id: int, given: Places, note: str = "") -> None:
    """The result changes in the tournament and its club, and is shown as corrected. The match's own record stays."""
    access.require_organiser(found, player.pk)
    too_long = _("A message may have at most %(most)s characters.")
    note = clean_text(note, NOTE_LENGTH, _("The message is empty."), too_long) if note.strip() else ""
    with access.changing(found.pk) as tournament:
        table = tournament.tables.get(pk=table_id)
        if refusal := why_settled(tournament, table):
            raise refusal
        if len(given) != len(table.sides):
            raise Refusal("malformed", _("Give a result for everyone at the table."))
        places = list(_in_pairs(given) if tournament.format == "mixer" else places_by(given))
        if tournament.format == "knockout" and tournament.phase == "finished" and places.count(1) > 1:
            raise Refusal("illegal", _("The knockout is over, so a tie cannot be played again. Choose a winner."))
        as_played = table.places_as_played or table.places
        table.places = places
        table.places_as_played, table.note = ([], "") if places == as_played else (as_played, note)
        table.save()
        tournament.amendments += 1
        progress.reopen_if_undecided(tournament)
        progress.advance_soon(tournament.pk)
        if tournament.club_id:
            # This job is a fallback, in case this process dies before the club's standings are corrected.
            listeners.correct_in_club.post(delay=progress.HOLD, table_id=table_id)
    if found.club_id:
        listeners.correct_in_club.carry_out(table_id)


def _in_pairs(given: Places) -> Places:
    """A mixer's places by seat. Partners share one, and if anyone did not come, all the others have the walkover."""
    if None in given:
        return tuple(place and 1 for place in given)
    if given[:2] != given[2:]:
        raise Refusal("malformed", _("Partners must have the same result."))
    return places_by(given[:2]) * 2
