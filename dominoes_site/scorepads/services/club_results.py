"""A club's pad counts in the club for as long as it has winners. It never reaches the site's boards or ratings."""

from dominoes_site.clubs import live
from dominoes_site.clubs.services import real_tables
from dominoes_site.scorepads.models import Pad
from games.engine.totals import places_for


def follow(pad: Pad, had_ended: bool) -> None:
    """Bring the club up to date with a locked pad that has changed."""
    if pad.club is None:
        return
    if pad.winners:
        players = list(pad.seats.values_list("player", flat=True))
        places = places_for(pad.rules, pad.totals)
        real_tables.record(
            pad.club, _key(pad), pad.rules, players, pad.totals, places, pad.get_absolute_url(), pad.rules_name
        )
    elif had_ended:
        real_tables.withdraw(pad.club, _key(pad))
    live.announce_change(pad.club.pk)


def withdraw(pad: Pad) -> None:
    if pad.club:
        real_tables.withdraw(pad.club, _key(pad))
        live.announce_change(pad.club.pk)


def _key(pad: Pad) -> str:
    return f"pad:{pad.code}"
