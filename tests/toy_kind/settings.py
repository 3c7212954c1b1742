"""The site's own settings, with one more app. Nothing else outside this folder knows of it."""

from dominoes_site.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "tests.toy_kind"]  # noqa: F405
