"""Django's settings. The environment variables are described in docs/ide.md."""

import warnings
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

from citengine import limits
from citweb.datadir import data_dir, secret_key

env = environ.Env()

DATA_DIR = data_dir()
try:
    RUN_WORKERS = max(1, env.int("CITWEB_WORKERS", default=2))
except ValueError as error:
    raise ImproperlyConfigured("CITWEB_WORKERS must be a whole number.") from error

DEBUG = env.bool("CITWEB_DEBUG", default=False)
SECRET_KEY = env.str("CITWEB_SECRET_KEY", default="") or secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("CITWEB_ALLOWED_HOSTS", default=[])]

# Cookies ignore ports, so Django's usual name would clash with other local sites.
CSRF_COOKIE_NAME = "citweb_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "citweb.refusals.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = limits.UPLOAD_FILES

INSTALLED_APPS = [
    "citweb",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "django_ace",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "citweb.security.content_security_policy",
    "citweb.refusals.RefusalMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "citweb.urls"
ASGI_APPLICATION = "citweb.asgi.application"
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "citweb.sqlite3",
        # The server and the workers all write: each waits its turn, and readers never wait.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel has the templates and static files inside the package, and a checkout beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {"builtins": ["citweb.templatetags.ui"]},
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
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
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"}},
}
