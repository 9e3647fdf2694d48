"""A disk that is really full, as far as the server can tell: its files may not grow."""

import resource

import pytest

from tests.support.site import Site

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Linux only"),
]


def limit_files(site, size):
    for worker in site.workers_now():
        resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_the_first_page_of_the_day_is_an_outage_and_the_session_outlives_it(tmp_path):
    with Site(tmp_path, workers=1, database_url=None) as site:
        visitor = site.guest("/account/")  # a page that does not renew the session
        limit_files(site, 0)
        page = visitor.get("/dice/")
        assert (page.status, "Nothing was charged" in page.text) == (503, True)
        limit_files(site, resource.RLIM_INFINITY)
        assert visitor.get("/dice/").read("#balance") == "1,000.00"
