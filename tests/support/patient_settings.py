"""The site's settings, for a real server whose own deadlines must not decide a test."""

from config.settings import *  # noqa: F403
from games.accounts import db_timeouts
from games.crash import rules

rules.BETTING_MS = rules.PAUSE_MS = 600_000  # `tests.support.staging` moves a table on
db_timeouts.USUAL_SECONDS = 60  # or a request that waits for a lock would go uncounted
