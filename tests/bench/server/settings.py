"""The site as it is served, with addresses for the baselines."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.server.urls"
