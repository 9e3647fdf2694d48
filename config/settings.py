from django.utils.translation import to_language

from config import environment
from config.environment import ASSETS, setting
from config.languages import compiling
from games.catalogue import GAMES
from games.fair import parsing
from games.fair.rules import DEFAULT_MAX_PROFIT

DATA_DIR = environment.data_dir()
DEBUG = setting("FAIRHAND_DEBUG", environment.switch, False)
SECRET_KEY = setting("FAIRHAND_SECRET_KEY", str, "") or environment.generated_key(
    DATA_DIR / "secret_key"
)
SIGNING_KEY = environment.signing_key(DATA_DIR)
ALLOWED_HOSTS = setting("FAIRHAND_HOSTS", environment.names, ["localhost", "127.0.0.1", "[::1]"])
IS_PUBLIC = environment.is_public(ALLOWED_HOSTS)
DATABASES = {"default": environment.database(DATA_DIR)}

EDGES = {
    slug: setting(f"FAIRHAND_EDGE_{slug.upper()}", parsing.edge, rules.default_edge)
    for slug, rules in GAMES.items()
}
MAX_PROFIT = setting("FAIRHAND_MAX_PROFIT", parsing.max_profit, DEFAULT_MAX_PROFIT)

CRASH_SPEED = setting("FAIRHAND_CRASH_SPEED", lambda text: parsing.whole_number(text, 1, 1_000), 1)

RATE_LIMITS = setting("FAIRHAND_RATE_LIMITS", environment.switch, True)

PROXIES = setting("FAIRHAND_PROXIES", lambda text: parsing.whole_number(text, 0, 10), 0)
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Django asks for HSTS on subdomains and for preloading, which an operator cannot take back.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# A page's address can hold seeds. With "no-referrer", forms would lose the origin that CSRF needs.
SECURE_REFERRER_POLICY = "strict-origin"

INSTALLED_APPS = [
    "config",
    "verifier",
    "games.lobby",
    "games.history",
    *(f"games.{slug}" for slug in GAMES),
    "games.crash",
    "games.outs",
    "games.rounds",
    "games.accounts",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.never_cached",
    "config.programs.tokens_alone",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.languages.choosing.respelled_addresses",
    "config.programs.Programs",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.throttle.Throttle",
    "config.middleware.OverBudget",
    "config.middleware.AccountGone",
]

ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

USE_I18N = True
LANGUAGE_CODE = "en"
LANGUAGES = [(to_language(locale), locale) for locale in ("en", *compiling.CATALOGUES)]
LOCALE_PATHS = [compiling.compiled(DATA_DIR / "locale")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "games.ui.templatetags.ui",
                "games.accounts.names",
                "django.templatetags.i18n",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.accounts.access.shown_user",
                "games.ui.http.layout",
                "games.lobby.in_play.in_play",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS / "static", LOCALE_PATHS[0] / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFiles"}}
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["games.accounts.access.PlayerBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "lobby"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "config.views.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

DATA_UPLOAD_MAX_NUMBER_FILES = 5_002  # an audit's files, its seeds and its witness log

DEFAULT_EXCEPTION_REPORTER_FILTER = "config.logs.NoLocals"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.logs.OneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "fairhand": {"level": "INFO"}},
}
