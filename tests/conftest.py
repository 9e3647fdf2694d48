import secrets
from collections import defaultdict
from copy import deepcopy
from itertools import count
from random import Random

import pytest
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck, settings

from games.accounts import db_timeouts
from games.accounts.services import create_guest
from games.ui import progress
from tests.support.crash import Pit
from tests.support.history import play_everything
from tests.support.pages import Visitor
from tests.support.site import Site

collect_ignore = ["support/patient_settings.py"]  # importing it for doctests would change the rules

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    cases = defaultdict(count)
    for item in items:
        sweep = item.get_closest_marker("one_in")
        if sweep and next(cases[item.function]) % sweep.args[0]:
            item.add_marker("slow")
        fixtures = {"db", "transactional_db", "site"} & set(item.fixturenames)
        starts_its_own = hasattr(getattr(item, "module", None), "Site")
        if fixtures or starts_its_own or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def whole_pages(monkeypatch):
    """Or a busy machine would decide which pages are streamed."""
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 600)


@pytest.fixture(autouse=True)
def patient_queries(monkeypatch):
    """Or a busy machine, or an earlier test's outage, would decide what a page does without."""
    monkeypatch.setattr(db_timeouts, "USUAL_SECONDS", 60)
    monkeypatch.setattr(db_timeouts, "AFTER_A_FAILURE_SECONDS", 60)


def draw_secrets_from(name, monkeypatch):
    random = Random(name)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: random.randbytes(size).hex())


@pytest.fixture(autouse=True)
def same_secrets_every_run(request, monkeypatch):
    """Seeds, salts and ids drawn in this process follow from the test's name, so luck fails none."""
    draw_secrets_from(request.node.nodeid, monkeypatch)


@pytest.fixture
def player(db):
    return create_guest()


@pytest.fixture
def visitor(player):
    """`player`, signed in with JavaScript off."""
    return Visitor.signed_in(player)


@pytest.fixture
def stranger(db):
    return Visitor(Client())


@pytest.fixture
def committed_db(transactional_db):
    """Real commits. The ledger can be cleared only once its wallets are gone."""
    yield
    with transaction.atomic(), connection.cursor() as cursor:
        from games.accounts.models import Wallet

        Wallet.objects.all().delete()
        cursor.execute("DELETE FROM accounts_entry")


@pytest.fixture
def pit(db, monkeypatch):
    return Pit(monkeypatch)


@pytest.fixture(scope="session")
def played_once(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        draw_secrets_from("played once", patch)
        played = play_everything(pit=Pit(patch), player=create_guest())
        transaction.set_rollback(True)
    return played


@pytest.fixture
def records(db, played_once):
    """An honest export with every kind of record, to change at will. None is in the database."""
    return deepcopy(played_once)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """`fairhand serve` with two workers."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
