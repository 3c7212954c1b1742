"""The site's settings, kept away from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile

from tests.support.seeded.lazy_collector import collect_seldom
from tests.support.seeds import SEED_FILE

collect_seldom()

for name in [name for name in os.environ if name.startswith("DOMINOES_") or name in ("DATABASE_URL", "REDIS_URL")]:
    if name != "DOMINOES_PYTHON":
        del os.environ[name]
os.environ["DOMINOES_DATA_DIR"] = tempfile.mkdtemp(prefix="dominoes-tests-")
atexit.register(shutil.rmtree, os.environ["DOMINOES_DATA_DIR"], ignore_errors=True)
os.environ[SEED_FILE] = os.path.join(os.environ["DOMINOES_DATA_DIR"], "seed")
# Each server would otherwise compile the site again as it starts.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from dominoes_site.settings import *  # noqa: E402, F403

DEAL_SOURCE = "tests.support.seeded.seeded_deals.SeededDeals"
IDLE_REVIEWS = False
TUNNEL_DNS_SECONDS = 0
# No test may reach the real releases.
CLOUDFLARED_RELEASE_URL = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
