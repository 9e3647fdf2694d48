"""The site's settings, on a throwaway data folder and with nothing taken from the shell."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Here, since it is the first file of ours that pytest loads.
sys.dont_write_bytecode = False  # or every worker would compile every file on every run
gc.set_threshold(50_000)  # at the usual 700, looking for garbage takes a tenth of the time

for name in [name for name in os.environ if name.startswith("FAIRHAND_")]:
    del os.environ[name]
os.environ.pop("DATABASE_URL", None)
if POSTGRES := os.environ.get("TEST_POSTGRES_URL"):
    os.environ["DATABASE_URL"] = POSTGRES
os.environ["FAIRHAND_DATA_DIR"] = tempfile.mkdtemp(prefix="fairhand-test-")
atexit.register(shutil.rmtree, os.environ["FAIRHAND_DATA_DIR"], ignore_errors=True)
os.environ.setdefault("TEST_RUN_DIR", os.environ["FAIRHAND_DATA_DIR"])  # xdist's workers inherit it

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if not POSTGRES:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
RATE_LIMITS = False  # their own tests switch them on
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
