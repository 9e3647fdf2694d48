import io
import logging

import pytest
from django.apps import apps
from django.core.management import call_command

from games.rounds import services
from games.rounds.models import Pair
from tests.support.site import clean_environment, fairhand


def test_the_policy_allows_no_inline_script_and_no_eval(stranger):
    page = stranger.get("/")
    policy = page.response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert all(script.get("src") for script in page.soup.select("script"))


def test_the_migrations_match_the_models(db):
    # Each app by name, or one that has no migrations at all would be passed over.
    labels = [app.label for app in apps.get_app_configs()]
    said = io.StringIO()
    call_command("makemigrations", *labels, "--dry-run", "--no-input", stdout=said)
    assert said.getvalue().startswith("No changes detected"), said.getvalue()


@pytest.mark.parametrize(
    ("name", "value"),
    [("FAIRHAND_EDGE_HILO", "5.01"), ("FAIRHAND_MAX_PROFIT", "1e6"), ("FAIRHAND_DEBUG", "maybe")],
)
def test_a_bad_setting_stops_start_up_in_one_line(tmp_path, name, value):
    done = fairhand(
        "check", env=clean_environment(FAIRHAND_DATA_DIR=str(tmp_path), **{name: value})
    )
    assert done.returncode == 1
    assert done.stderr.startswith(f"fairhand: {name}:")
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("debug", [False, True])
def test_an_error_report_holds_no_seed(visitor, monkeypatch, settings, caplog, debug):
    form = visitor.get("/rps/").form("start")
    pair = Pair.objects.get()

    def fail(*_):
        held = Pair.objects.get(stage="active").secret
        raise RuntimeError("a row" if debug else f"Failing row contains ({held})")

    settings.DEBUG = debug
    monkeypatch.setattr(services, "_store_and_settle", fail)
    visitor.client.raise_request_exception = False
    page = visitor.post(*form)
    (formatter,) = {h.formatter for h in logging.root.handlers if type(h) is logging.StreamHandler}
    line = formatter.format(caplog.records[-1])
    assert (page.status, "RuntimeError" in line, "\n" in line) == (500, True, False)
    assert pair.secret not in page.html + line + repr(pair) + repr(pair.public())
