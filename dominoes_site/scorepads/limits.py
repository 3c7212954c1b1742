"""The stated limits of score pads. As in `games.base.limits`, DOMINOES_RATE_LIMITS=off lifts the rates and quotas."""

from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.limits import Rate, address_key

ENTRIES_A_ROUND = 120
CHANGES_A_PAD = 5000
PENS_A_PAD = 50
UNUSED_KEPT_FOR = 30 * clock.DAY

# This one is a quota. A club's pads do not count towards it.
PADS_KEPT = 2000

NEW_PADS_A_PLAYER = Rate("player-pads", 100, 3600, _("You have started many score pads. Try again in an hour."))
NEW_PADS = Rate("pads", 2000, 3600, _("Too many score pads have been started from here. Try again in an hour."))
WRITES = Rate("pad-writes", 300, 60, _("You have made many changes to score pads. Wait a minute."))


def spend_pad(public_id: str, address: str) -> None:
    NEW_PADS_A_PLAYER.spend(public_id)
    NEW_PADS.spend(address_key(address))
