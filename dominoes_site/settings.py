"""Settings, all from the environment; docs/hosting/settings.md lists them."""

from pathlib import Path
from typing import Any

import django_stubs_ext

from dominoes_site import environment as env
from dominoes_site.server import secret_key

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = env.data_folder()

DEBUG = env.switch("DOMINOES_DEBUG", False)
SECRET_KEY = secret_key.for_settings(DATA_DIR)
RATE_LIMITS = env.switch("DOMINOES_RATE_LIMITS", True)
BOT_DELAY = env.number("DOMINOES_BOT_DELAY", 0.8)
BOT_WORKERS = int(env.number("DOMINOES_BOT_WORKERS", 2))
BOT_IDLE_SECONDS = env.number("DOMINOES_BOT_IDLE_SECONDS", 20)
IDLE_REVIEWS = env.switch("DOMINOES_IDLE_REVIEWS", True)
TRUSTED_PROXIES = int(env.number("DOMINOES_TRUSTED_PROXIES", 0))
METRICS_TOKEN = env.text("DOMINOES_METRICS_TOKEN")
REDIS_URL = env.redis_url()
PUSH_ORIGINS = env.origins("DOMINOES_PUSH_ORIGINS")
BACKUPS = env.switch("DOMINOES_BACKUPS", True)
BACKUP_DATABASE_URL = env.text("DOMINOES_BACKUP_DATABASE_URL")
# Not read from the environment: only tests have any business choosing deals.
DEAL_SOURCE = "games.rooms.deals.RandomDeals"

# Only tests change these two. A quick tunnel's name reaches the DNS 3 to 6 s after it is printed.
TUNNEL_DNS_SECONDS = 6.0
CLOUDFLARED_RELEASE_URL = "https://api.github.com/repos/cloudflare/cloudflared/releases/latest"

# `dominoes serve` sets the URLs from its flags. Sharing changes TUNNEL, PUBLIC_URL, IS_HTTPS and the hosts as it runs.
TUNNEL = ""
PUBLIC_URL = env.origin("DOMINOES_PUBLIC_URL")
IS_ON_NETWORK = bool(env.text("DOMINOES_LAN_URL"))
# "none" is for a container, whose own address nobody else can reach.
LAN_URL = "" if env.text("DOMINOES_LAN_URL").lower() == "none" else env.origin("DOMINOES_LAN_URL")
LOCAL_URL = env.origin("DOMINOES_LOCAL_URL") or "http://127.0.0.1:8000"
_direct_urls = [url for url in (LAN_URL, LOCAL_URL, LOCAL_URL.replace("127.0.0.1", "localhost")) if url]
DIRECT_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(env.host_name, _direct_urls)]
_own_hosts = [".localhost", *DIRECT_HOSTS, *([env.host_name(PUBLIC_URL)] if PUBLIC_URL else [])]
# On a LAN the machine may go by any address or name. No email link is built from a Host header.
ALLOWED_HOSTS = ["*"] if IS_ON_NETWORK and not PUBLIC_URL else _own_hosts
CSRF_TRUSTED_ORIGINS = [url for url in (PUBLIC_URL, *_direct_urls) if url]

IS_HTTPS = PUBLIC_URL.startswith("https://")
# HttpsMiddleware overrides these for each request, because the host still browses plain HTTP at localhost.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = IS_HTTPS
SECURE_HSTS_SECONDS = int(env.number("DOMINOES_HSTS_SECONDS", 3600))
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.switch("DOMINOES_HSTS_SUBDOMAINS", False)
SECURE_HSTS_PRELOAD = env.switch("DOMINOES_HSTS_PRELOAD", False)
# HttpsMiddleware replaces Django's redirect, and HSTS for subdomains or preloading is the operator's choice.
SILENCED_SYSTEM_CHECKS = ["security.W008", "security.W005", "security.W021"] if IS_HTTPS else []
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

# What several apps put into one slot of a page is shown in this order.
INSTALLED_APPS = [
    "dominoes_site.common",
    "dominoes_site.owner",
    "dominoes_site.accounts",
    "dominoes_site.play",
    "dominoes_site.lobby",
    "dominoes_site.leaderboards",
    "dominoes_site.pairing",
    "dominoes_site.daily",
    "dominoes_site.puzzles",
    "dominoes_site.lessons",
    "dominoes_site.progress",
    "dominoes_site.clubs",
    "dominoes_site.scorepads",
    "dominoes_site.tournaments",
    "dominoes_site.about",
    "dominoes_site.backups",
    # This app has daphne's `runserver`, so daphne itself is not listed.
    "dominoes_site.server",
    "games",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "dominoes_site.server.middleware.ProbeMiddleware",
    "dominoes_site.server.middleware.HttpsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "dominoes_site.accounts.middleware.LastingSessionMiddleware",
    "dominoes_site.common.middleware.LanguageMiddleware",
    "dominoes_site.common.middleware.PolicyMiddleware",
    "dominoes_site.common.middleware.RefusalMiddleware",
    "dominoes_site.server.middleware.UnknownHostMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "dominoes_site.accounts.middleware.BanMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "dominoes_site.urls"
ASGI_APPLICATION = "dominoes_site.asgi.application"
TEST_RUNNER = "dominoes_site.test_runner.PytestRunner"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_local_cache = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
CACHES: dict[str, dict[str, Any]] = {"default": _local_cache, "local": _local_cache}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "retry": None},
    }
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "dominoes"},
    }

AUTH_USER_MODEL = "games.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["dominoes_site.accounts.backends.LimitedBackend"]
SESSION_ENGINE = "dominoes_site.accounts.sessions"
CSRF_FAILURE_VIEW = "dominoes_site.common.middleware.csrf_failure"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

_mail = env.mail_server()
MAIL_CONFIGURED = bool(_mail)
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail["host"], _mail["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["user"], _mail["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail["scheme"] == "smtp+tls", _mail["scheme"] == "smtps"
EMAIL_BACKEND = "games.notices.smtp.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.mail_sender(PUBLIC_URL, _mail.get("user", ""))

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# The version is in the folder's name, so relative module imports need no rewriting and can be cached for good.
# The bundler counts towards it, since a browser must not mix the files of two bundlers.
STATIC_VERSION = env.fingerprint(ASSETS_DIR / "static", *PACKAGE_DIR.glob("common/bundles/*.py"))
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "dominoes_site.server.static_files.MinifyingStorage"},
}
# A browser that accepts Zstandard accepts Brotli too, so a third copy of each file would gain nothing.
SERVESTATIC_USE_ZSTD = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"secrets": {"()": "dominoes_site.server.console.SecretFilter"}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # These two log `runserver`'s requests and restarts.
        "django.channels.server": {"level": "INFO"},
        "django.utils.autoreload": {"level": "INFO"},
        "games": {"level": "INFO"},
        "dominoes_site": {"level": "INFO"},
    },
}
