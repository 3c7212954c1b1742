"""The stated limits of clubs. As in `games.base.limits`, DOMINOES_RATE_LIMITS=off lifts the rates and quotas."""

from django.utils.translation import gettext_lazy as _

from games.base.limits import Rate, address_key

MEMBERS = 500
CLUBS_A_PLAYER = 50
SEASONS = 500
FORMER_LINKS = 20
MATCHES_A_DOWNLOAD = 2000

# These two are quotas, which DOMINOES_RATE_LIMITS=off lifts.
UNFINISHED_TABLES = 300
WAITING_TABLES_A_MEMBER = 20

NEW_CLUBS_A_PLAYER = Rate("player-clubs", 20, 3600, _("You have made many clubs. Try again in an hour."))
NEW_CLUBS = Rate("clubs", 300, 3600, _("Too many clubs have been made from here. Try again in an hour."))
DOWNLOADS = Rate("club-csv", 60, 3600, _("You have downloaded many standings. Try again in an hour."))
NAME_CHANGES = Rate("club-names", 120, 3600, _("You have added or changed many names. Try again in an hour."))
# Beyond this rate a member's tables still open, but the other members are not notified.
CALLS = Rate("club-calls", 6, 600, _("You have opened many tables. Try again in an hour."))


def spend_club(public_id: str, address: str) -> None:
    NEW_CLUBS_A_PLAYER.spend(public_id)
    NEW_CLUBS.spend(address_key(address))
