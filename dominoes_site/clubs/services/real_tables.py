"""The results of matches at real tables, which count in the club and nowhere else.

These lock the results and then the club, so never call them under a pad's or a tournament's lock unless the results
were locked first.
"""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce

from dominoes_site.clubs.models import Club, Result
from dominoes_site.clubs.services import matches
from games.base import clock
from games.engine.catalog import preset_of
from games.engine.rules import Rules
from games.models import Player
from games.results.writing import lock_results


@transaction.atomic
def record(
    club: Club,
    key: str,
    rules: Rules[Any],
    player_ids: Sequence[int | None],
    totals: Sequence[int],
    places: Sequence[int | None],
    url: str,
    rules_name: str = "",
) -> None:
    """Count a match, or correct the one with this key, which keeps its night and season.

    `player_ids` go by seat, with None for someone who is not a member. `totals` and `places` go by side. `url` is a
    path that every member may open.
    """
    current = _locked(club)
    if current is None:
        return
    results = _results(rules, player_ids, totals, places)
    if not results:
        withdraw(club, key)
        return
    preset = preset_of(rules)
    details = {
        "board": rules.board,
        "preset": preset.key if preset else "",
        "rules_name": rules_name,
        "url": url,
        "visitors": rules.seats - len(results),
    }
    match = current.matches.filter(key=key).select_related("season").first()
    if match is None:
        match = matches.new_match(current, clock.as_datetime(clock.now()), key=key, **details)
    else:
        matches.take_back(match)
        for field, value in details.items():
            setattr(match, field, value)
        match.is_withdrawn = False
        match.save()
    matches.count(match, results)


@transaction.atomic
def withdraw(club: Club, key: str) -> None:
    """Take a match out of the standings, if it is in them."""
    current = _locked(club)
    if current and (match := current.matches.filter(key=key, is_withdrawn=False).select_related("season").first()):
        matches.take_back(match)
        match.is_withdrawn = True
        match.save(update_fields=["is_withdrawn"])


def _locked(club: Club) -> Club | None:
    """The club is read again, since a new night may have begun."""
    lock_results()
    return Club.objects.filter(pk=club.pk, is_deleted=False).select_for_update(no_key=True).first()


def _results(
    rules: Rules[Any], player_ids: Sequence[int | None], totals: Sequence[int], places: Sequence[int | None]
) -> list[Result]:
    """A guest who has logged in meanwhile counts as their account, and someone who is in two seats counts once."""
    now_known_as = dict(
        Player.objects.filter(pk__in=player_ids).values_list(
            "pk", Coalesce("heir", "pk", output_field=BigIntegerField())
        )
    )
    results: dict[int, Result] = {}
    for seat, (given, side) in enumerate(zip(player_ids, rules.side_of, strict=True)):
        if given and (player_id := now_known_as.get(given)) and player_id not in results:
            place = places[rules.sides.index(side)]
            results[player_id] = matches.result_for(player_id, seat, rules, totals, place, won=place == 1)
    return list(results.values())
