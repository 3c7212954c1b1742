"""What "tonight" means: a run of results with no long pause in it. No clock on a wall comes into it, in any zone."""

from datetime import datetime, timedelta

from dominoes_site.clubs.models import Club

PAUSE = timedelta(hours=6)
# A club that plays round the clock never pauses for that long.
LONG_NIGHT = timedelta(hours=24)
PAUSE_IN_A_LONG_NIGHT = timedelta(hours=1)


def is_still_on(club: Club, moment: datetime) -> bool:
    """Whether a result at that moment would belong to the club's latest night."""
    if club.played_at is None or club.night_began_at is None:
        return False
    is_long = moment - club.night_began_at >= LONG_NIGHT
    return moment - club.played_at < (PAUSE_IN_A_LONG_NIGHT if is_long else PAUSE)
