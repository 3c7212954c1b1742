"""Entrants whom the organiser enters by name. Every function may raise Refusal."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.validators import name_in_a_list
from dominoes_site.clubs.services import members
from dominoes_site.tournaments import limits, queries
from dominoes_site.tournaments.models import Entrant, Tournament
from dominoes_site.tournaments.name_lists.lines import Entry
from dominoes_site.tournaments.services import access, entries, progress, sides
from games.base.names import listing, name_key
from games.base.refusals import Refusal
from games.models import Player

_TELL_APART = _("If they are two people, add a surname or an initial.")


def enter(found: Tournament, player: Player, listed: Sequence[Entry], picked: Collection[str] = ()) -> int:
    """Enter them all or none, and return how many. `picked` has the public ids of members of the club."""
    access.require_organiser(found, player.pk)
    access.require_in_person(found)
    names = list(chain.from_iterable(listed))
    if not names and not picked:
        raise Refusal("malformed", _("Give at least one name."))
    _require_room(found, len(names))
    limits.NAME_LISTS.spend(player.public_id)
    with transaction.atomic():
        # The club's lock comes before the tournament's.
        people = iter(players_named(found, names))
        groups = [[next(people) for _name in entry] for entry in listed]
        named = set(chain.from_iterable(groups))
        groups += [
            [member] for member in unentered_members(found) if member.public_id in picked and member not in named
        ]
        with access.changing(found.pk) as tournament:
            return _add(tournament, groups)


def players_named(tournament: Tournament, typed: Sequence[str]) -> list[Player]:
    """A player for each name. In a club they are its members, so call this before taking the tournament's lock."""
    names = list(map(name_in_a_list, typed))
    counts = Counter(map(name_key, names))
    if twice := [name for name in names if counts.pop(name_key(name), 0) > 1]:
        text = _("Named twice: %(names)s. %(fix)s")
        raise Refusal("malformed", text, names=listing(twice), fix=_TELL_APART)
    require_new(tournament, names)
    if tournament.club:
        return [member.player for member in members.add_names(tournament.club, names)] if names else []
    # Someone who went home and has come back keeps their results.
    left = tournament.entrants.filter(player__is_name_only=True).exclude(status="in").select_related("player")
    known = {name_key(each.player.name): each.player for each in left}
    new = Player.objects.create_name_only(name for name in names if name_key(name) not in known)
    known |= {name_key(each.name): each for each in new}
    return [known[name_key(name)] for name in names]


def unentered_members(tournament: Tournament) -> list[Player]:
    if tournament.club is None:
        return []
    entered = tournament.entrants.filter(status="in").values("player")
    free = tournament.club.memberships.current().filter(player__is_active=True).exclude(player__in=entered)
    return [member.player for member in free.select_related("player")]


def require_new(tournament: Tournament, names: Iterable[str]) -> None:
    entered = queries.keys_entered(tournament)
    if known := [name for name in names if name_key(name) in entered]:
        raise Refusal("illegal", _("Already entered: %(names)s. %(fix)s"), names=listing(known), fix=_TELL_APART)


def _require_room(tournament: Tournament, count: int) -> None:
    most = entries.most_entrants(tournament)
    if tournament.entered + count > most:
        text = _("This tournament can have %(most)s players, so you can add only %(free)s more.")
        raise Refusal("full", text, most=most, free=max(0, most - tournament.entered))


def _add(tournament: Tournament, groups: list[list[Player]]) -> int:
    everyone = list(chain.from_iterable(groups))
    # This is asked again under the lock, so that a list which is sent twice at once goes in once.
    require_new(tournament, (each.name for each in everyone))
    _require_room(tournament, len(everyone))
    earlier = {each.player_id: each for each in tournament.entrants.exclude(status="in")}
    first_side, new = sides.new_side(tournament), []
    for at, group in enumerate(groups):
        is_returning = tournament.phase == "playing" and any(each.pk in earlier for each in group)
        # A knockout has only so many free places, so it is asked again for each latecomer.
        is_asked = not at or is_returning or (tournament.format == "knockout" and tournament.phase == "playing")
        if is_asked and (refusal := entries.why_closed(tournament, is_returning=is_returning)):
            raise refusal
        for person in group:
            entrant = earlier.get(person.pk) or Entrant(tournament=tournament, player=person)
            entrant.status = "in"
            if not (is_returning and entrant.pk):
                entrant.side = first_side + at
            if entrant.pk or tournament.phase == "playing":
                entrant.save()
            else:
                new.append(entrant)
        if tournament.phase == "playing":
            sides.tidy(tournament)
    Entrant.objects.bulk_create(new)
    sides.recount(tournament)
    if tournament.phase == "playing":
        tournament.amendments += 1
        progress.advance_soon(tournament.pk)
    return len(everyone)
