"""All settings. What a host may change comes from variables: see docs/hosting-reference.md."""

import secrets
from pathlib import Path
from typing import Any

import environ

from config import data_dir, environment

env = environ.Env()
CONFIG_DIR = Path(__file__).resolve().parent

DATA_DIR = data_dir.path()
SECRET_KEY_IS_GIVEN = bool(environment.text("SECRET_KEY"))
# `config.keys` stores a new key before anything is signed with it.
SECRET_KEY = environment.text("SECRET_KEY") or data_dir.stored_key() or secrets.token_urlsafe(50)
DEBUG = env.bool("DEBUG", False)
RATE_LIMITS = env.str("RATE_LIMITS", "on").strip().lower() != "off"
TRUSTED_PROXIES = environment.proxies()

_site = environment.site()
SITE_URL = f"{_site.scheme}://{_site.netloc}" if _site.hostname else ""

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _site.hostname:
    ALLOWED_HOSTS.append(f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
# `serve` sets this for its workers when it listens on a network that SITE_URL does not name.
if env.bool("POISON_CROWN_ANY_HOST", False):
    ALLOWED_HOSTS = ["*"]
# It sets this too: where other devices on that network find the site.
NETWORK_URL = env.str("POISON_CROWN_NETWORK_URL", "")

INSTALLED_APPS = [
    "config",
    "games",
    "games.daily",
    "games.rivals",
    "games.rooms",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.web.middleware.Policies",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.web.middleware.api_shortcut",
    "config.web.static_files.StampedFiles",
    "config.web.logins.SessionMiddleware",
    "config.web.middleware.ViewerTimeZone",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.web.logins.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.web.middleware.ScriptRedirects",
    "config.web.errors.RefusalMiddleware",
    "config.web.members_only.MembersOnlyMiddleware",
]

ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "config.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel the templates are inside this package; in a checkout, beside it.
        "DIRS": [
            CONFIG_DIR / "templates"
            if (CONFIG_DIR / "templates").is_dir()
            else CONFIG_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.table_talk",
                "games.templatetags.drawing",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.pages.frame.context",
            ],
        },
    }
]

SQLITE_FILE = DATA_DIR / data_dir.DATABASE
_database: dict[str, Any] = {
    "ENGINE": "config.database.sqlite3",
    "NAME": SQLITE_FILE,
    "OPTIONS": {
        # A deferred transaction that later writes fails at once as "locked"; this one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            # FULL puts a move on disk before it is acknowledged. On macOS that takes fullfsync.
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            # Without this, a deleted name would stay in the file's free pages.
            "PRAGMA secure_delete=ON;"
            # A long read, such as an audit, lets the WAL grow. This shrinks it afterwards.
            f"PRAGMA journal_size_limit={16 * 1024 * 1024}"
        ),
    },
}
DATABASES = {"default": (environment.postgres() or _database) | {"CONN_MAX_AGE": None}}
# An automatic backup, and an expired guest or login, is deleted after this many daily backups.
DAILY_BACKUPS = 14
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.hashers.Argon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.tokens.RevokeOnPasswordChange"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "config.web.logins"
SESSION_COOKIE_AGE = 90 * 24 * 3600

_email = environment.email()
vars().update(_email)
EMAIL_ENABLED = bool(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"poison-crown@{_site.hostname or 'localhost'}")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("it", "Italiano"), ("ko", "한국어")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [CONFIG_DIR / "locale"]
FORMAT_MODULE_PATH = "config.locale"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "config.web.static_files.StampedStorage"}}
# Serving from the apps' own folders spares every host a collectstatic step.
WHITENOISE_USE_FINDERS = True
# Browsers ask for /favicon.ico and /apple-touch-icon.png by themselves.
WHITENOISE_ROOT = CONFIG_DIR / "static" / "icons"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # Its advice is about ALLOWED_HOSTS. `config.web.errors` logs what to set here.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
