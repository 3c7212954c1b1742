"""The limits of tournaments. As in `games.base.limits`, DOMINOES_RATE_LIMITS=off lifts the rates and quotas."""

from django.utils.translation import gettext_lazy as _

from games.base.limits import Rate

ENTRANTS = 1000
ROUND_ROBIN_SIDES = 64
SWISS_ROUNDS = 30
# It is enough for everyone of some 250 players to partner everyone.
MIXER_ROUNDS = 250
# The longest time limit of a match.
MINUTES = 240

# How many unfinished tournaments one player may organise, and be entered in.
TOURNAMENTS_RUN = 20
TOURNAMENTS_ENTERED = 50

TOURNAMENTS = Rate("tournaments", 30, 3600, _("You have set up many tournaments. Try again in an hour."))
TOURNAMENT_ENTRIES = Rate("entries", 60, 600, _("You have changed your entries many times. Try again in ten minutes."))
TOURNAMENT_EDITS = Rate("edits", 30, 3600, _("You have changed tournaments many times. Try again in an hour."))
NAME_LISTS = Rate("name-lists", 200, 3600, _("You have entered many lists of names. Try again in an hour."))
