"""The settings of the servers that tests start: the site's own, but for the deals."""

from dominoes_site.settings import *  # noqa: F403

DEAL_SOURCE = "seeded_deals.SeededDeals"
