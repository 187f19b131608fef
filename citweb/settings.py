"""Django's settings. The environment variables are described in the manual."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from citengine import OptionError
from citengine.exports import ASSETS
from citweb import limits
from citweb.datadir import data_dir, refuse_empty, secret_key

env = environ.Env()

try:
    limits.check_variables()
except OptionError as error:
    raise ImproperlyConfigured(str(error)) from error

DATA_DIR = data_dir()
try:
    RUN_WORKERS = max(1, env.int("CITWEB_WORKERS", default=2))
except ValueError as error:
    raise ImproperlyConfigured("CITWEB_WORKERS must be a whole number.") from error

DEBUG = env.bool("CITWEB_DEBUG", default=False)
SECRET_KEY = env.str("CITWEB_SECRET_KEY", default="") or secret_key(DATA_DIR)
_more_hosts = env.list("CITWEB_ALLOWED_HOSTS", default=[])
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_more_hosts]

# A proxy in front of the server ends TLS, and tells the scheme and the visitor's address.
HTTPS = env.bool("CITWEB_HTTPS", default=False)
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The server also turns this on if it listens beyond loopback, or finds an account.
ACCOUNTS = HTTPS or bool(_more_hosts)
SESSION_ENGINE = "django.contrib.sessions.backends.cached_db"
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Cookies ignore ports, so Django's usual names would clash with other local sites.
SESSION_COOKIE_NAME = "citweb_session"
CSRF_COOKIE_NAME = "citweb_csrf"
CSRF_FAILURE_VIEW = "citweb.web.errors.csrf_failure"
# Requests stay in memory, so that a full disk cannot break one before it is answered.
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = limits.UPLOAD_FILES

INSTALLED_APPS = [
    "citweb",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_ace",
    "django_htmx",
]
MIDDLEWARE = [
    "citweb.api.guard.middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "citweb.web.security.content_security_policy",
    "citweb.web.errors.ErrorMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "citweb.access.SignInMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
JOB_KINDS = ["citweb.runs.tasks.RUNS", "citweb.benchmarks.tasks.CAMPAIGNS"]
ROOT_URLCONF = "citweb.urls"
ASGI_APPLICATION = "citweb.asgi.application"

# With Redis, runs and campaigns go to Celery's workers.
REDIS_URL = env.str("CITWEB_REDIS_URL", default="")
_layer: dict[str, Any] = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if REDIS_URL:
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
CHANNEL_LAYERS = {"default": _layer}

_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _MEMORY},
    "meanings": {"BACKEND": _MEMORY, "LOCATION": "meanings", "TIMEOUT": None},
}

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "citweb.sqlite3",
        "CONN_MAX_AGE": None,
        # The server and the workers all write: each waits its turn, and readers never wait.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
}
if _database_url := env.str("CITWEB_DATABASE_URL", default=""):
    if not _database_url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("CITWEB_DATABASE_URL must start with postgresql://.")
    DATABASES["default"] = _postgres = env.db_url_config(_database_url)
    # There can be more threads than PostgreSQL has connections.
    _postgres.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 16, "timeout": 10}
    _postgres["CONN_HEALTH_CHECKS"] = True
else:
    refuse_empty(DATABASES["default"]["NAME"])
if (REDIS_URL or _database_url) and not all(map(find_spec, ["celery", "psycopg_pool"])):
    raise ImproperlyConfigured('PostgreSQL and Redis need the extra: pip install ".[team]".')
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel has the templates and static files inside the package, and a checkout beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {
            "builtins": ["citweb.web.tags"],
            "context_processors": ["django.template.context_processors.request"],
        },
    }
]
STATIC_URL = "/static/"
# The pages draw coverage with the scripts of the engine's report.
STATICFILES_DIRS = [_assets / "static", ("engine", ASSETS)]
WHITENOISE_USE_FINDERS = True
# File names carry no version, so browsers must ask whether a file has changed.
WHITENOISE_MAX_AGE = 0
# WhiteNoise reads files synchronously, which is fine for files this small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        "citweb": {"level": "INFO" if env.bool("CITWEB_VERBOSE", default=False) else "WARNING"},
    },
}
