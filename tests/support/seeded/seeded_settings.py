"""The settings of the servers that tests start: the site's own, but for the deals and, if asked, the hashing."""

import os

from lazy_collector import collect_seldom

from dominoes_site.settings import *  # noqa: F403

# This speeds up only the start: a running server sets its own thresholds for the garbage collector.
collect_seldom()

DEAL_SOURCE = "seeded_deals.SeededDeals"
if os.environ.get("TEST_CHEAP_PASSWORDS"):
    PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
