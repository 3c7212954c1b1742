"""The settings of the servers that tests start: the site's own, but for the deals and, if asked, the hashing."""

import os

from dominoes_site.settings import *  # noqa: F403

DEAL_SOURCE = "seeded_deals.SeededDeals"
if os.environ.get("TEST_CHEAP_PASSWORDS"):
    PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
