"""The site as it is served, with one more address: a view that does nothing."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.server.urls"
