"""Entering a tournament, choosing a partner, and withdrawing. Every function may raise Refusal."""

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs.access import require_member
from dominoes_site.tournaments import limits, queries
from dominoes_site.tournaments.models import Entrant, Tournament
from dominoes_site.tournaments.pure import knockout
from dominoes_site.tournaments.services import access, news, partners, progress, sides
from games.base.names import name_key
from games.base.refusals import Refusal
from games.models import Player, PlayerBlock
from games.storage.opening import are_blocked


def enter(found: Tournament, player: Player, partner_id: str | None = None) -> None:
    """`partner_id` is the public id of an entrant who has no partner. Entering again changes nothing."""
    if found.club:
        require_member(found.club, player.pk)
    if not partner_id and found.entrants.filter(player=player, status="in").exists():
        return
    limits.TOURNAMENT_ENTRIES.spend(player.public_id)
    with access.changing(found.pk) as tournament:
        entrant = tournament.entrants.filter(player=player).first()
        stayer = partners.find_left_behind(tournament, partner_id) if partner_id else None
        if entrant is None or entrant.status != "in":
            # The place beside someone who was left behind is free even when it is too late for a new side.
            _require_welcome(tournament, player, entrant, has_place=stayer is not None)
            entrant = _admit(tournament, player, entrant)
        if stayer and are_blocked(stayer.id, player.pk):
            raise Refusal("illegal", _("That player is not looking for a partner."))
        if stayer:
            partners.join(tournament, entrant, stayer)
        elif partner_id:
            _pair_up(tournament, entrant, partner_id)
        _take_in(tournament)


def give_partner(found: Tournament, stayer_id: str, player: Player) -> None:
    """For the organiser: enter this player if need be, in the place of the partner who left `stayer_id`."""
    with access.changing(found.pk) as tournament:
        stayer = partners.find_left_behind(tournament, stayer_id)
        if stayer is None:
            raise Refusal("illegal", _("That player is not looking for a partner."))
        entrant = tournament.entrants.filter(player=player).first()
        if entrant is None or entrant.status != "in":
            entrant = _admit(tournament, player, entrant)
        partners.join(tournament, entrant, stayer)
        _take_in(tournament)


def _admit(tournament: Tournament, player: Player, earlier: Entrant | None) -> Entrant:
    entrant = earlier or Entrant(tournament=tournament, player=player, side=sides.new_side(tournament))
    entrant.status = "in"
    entrant.save()
    tournament.entered += 1
    if earlier or tournament.follows_id:
        news.forget(tournament, tournament.entrants.filter(side=entrant.side).values_list("player", flat=True))
    return entrant


def _take_in(tournament: Tournament) -> None:
    if tournament.phase == "playing":
        sides.tidy(tournament)
        # This discards any pairing in progress, so that the latecomer neither misses that round nor finds that the
        # tournament has ended without them.
        tournament.amendments += 1
        progress.advance_soon(tournament.pk)


def most_entrants(tournament: Tournament) -> int:
    return limits.ROUND_ROBIN_SIDES * tournament.side_size if tournament.format == "round_robin" else limits.ENTRANTS


def why_closed(tournament: Tournament, is_returning: bool = False) -> Refusal | None:
    if tournament.phase == "finished":
        return Refusal("closed", _("This tournament is over."))
    most = most_entrants(tournament)
    if tournament.entered >= most:
        return Refusal("full", _("This tournament is full: it can have %(most)s players."), most=most)
    if tournament.phase == "waiting":
        return None
    if tournament.is_cut_short or (tournament.format in ("swiss", "mixer") and tournament.paired >= tournament.rounds):
        return Refusal("closed", _("The last round has begun, so it is too late to enter."))
    if tournament.format == "knockout" and (is_returning or not _has_open_bye(tournament)):
        return Refusal("closed", _("This knockout has begun, and is full."))
    return None


def _has_open_bye(tournament: Tournament) -> bool:
    if tournament.paired != 1:
        return False
    history = queries.read_history(tournament)
    seated = {side for meeting in history.meetings for side in meeting.sides}
    return len(knockout.open_byes(history)) > sum(side not in seated for side in history.active)


def _require_welcome(tournament: Tournament, player: Player, earlier: Entrant | None, has_place: bool) -> None:
    is_blocked = PlayerBlock.objects.filter(blocker=tournament.organiser_id, blocked=player).exists()
    if is_blocked or (earlier and earlier.status == "removed"):
        raise Refusal("forbidden", _("You cannot enter this tournament, but you may watch."))
    if tournament.in_person and name_key(player.name) in queries.keys_entered(tournament):
        text = _("%(name)s is entered already. If that is not you, ask the organiser to enter you with a surname.")
        raise Refusal("illegal", text, name=player.name)
    if not has_place and (refusal := why_closed(tournament, is_returning=earlier is not None)):
        raise refusal
    entries = Entrant.objects.filter(player=player, is_open=True, status="in")
    if settings.RATE_LIMITS and entries.count() >= limits.TOURNAMENTS_ENTERED:
        text = _("You are in %(most)s unfinished tournaments, which is the limit. Withdraw from one first.")
        raise Refusal("full", text, most=limits.TOURNAMENTS_ENTERED)


def _pair_up(tournament: Tournament, entrant: Entrant, partner_id: str) -> None:
    if tournament.format == "mixer":
        raise Refusal("malformed", _("In a mixer everyone enters alone, and has a new partner each round."))
    if tournament.side_size == 1:
        raise Refusal("malformed", _("This game is not played in pairs."))
    members = queries.members_by_side(tournament)
    if any(each.public_id == partner_id and each.id != entrant.player_id for each in members[entrant.side]):
        return
    lone = sides.without_partner(tournament, members)
    if entrant.player_id not in (each.id for each in lone):
        raise Refusal("illegal", _("You have a partner already."))
    partner = next((each for each in lone if each.public_id == partner_id and each.id != entrant.player_id), None)
    if partner is None or are_blocked(partner.id, entrant.player_id):
        raise Refusal("illegal", _("That player is not looking for a partner."))
    entrant.side = partner.side
    entrant.save()
    tournament.news.filter(player__in=(partner.id, entrant.player_id), kind=news.Kind.LEFT_ALONE).delete()


def split_up(found: Tournament, player: Player) -> None:
    limits.TOURNAMENT_ENTRIES.spend(player.public_id)
    with access.changing(found.pk) as tournament:
        if tournament.phase != "waiting":
            raise Refusal("illegal", _("Pairs are fixed once the tournament has begun."))
        tournament.entrants.filter(player=player, status="in").update(side=sides.new_side(tournament))


def withdraw(tournament_id: int, player_id: int, status: str = "withdrawn") -> None:
    """Take a player out. Their results stay, and any match in play is given up. A finished tournament is unchanged."""
    entries = Entrant.objects.filter(tournament=tournament_id, player=player_id, is_open=True)
    entries = entries.exclude(status__in=(status, "removed"))
    if not entries.exists():
        return
    with access.changing(tournament_id) as tournament:
        if entrant := entries.first():
            sides.take_out(tournament, entrant, status)
            progress.advance_soon(tournament.pk)
