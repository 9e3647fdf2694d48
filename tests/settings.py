"""The site's settings, on a throwaway data folder and with nothing taken from the shell."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("FAIRHAND_")]:
    del os.environ[name]
os.environ.pop("DATABASE_URL", None)
if POSTGRES := os.environ.get("TEST_POSTGRES_URL"):
    os.environ["DATABASE_URL"] = POSTGRES
os.environ["FAIRHAND_DATA_DIR"] = tempfile.mkdtemp(prefix="fairhand-test-")
atexit.register(shutil.rmtree, os.environ["FAIRHAND_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if not POSTGRES:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
RATE_LIMITS = False  # their own tests switch them on
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
