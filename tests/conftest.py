import pytest
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck, settings

from games.accounts.services import create_guest
from tests.support.crash import Pit
from tests.support.pages import Visitor
from tests.support.site import Site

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
    for item in items:
        fixtures = {"db", "transactional_db", "site"} & set(item.fixturenames)
        starts_its_own = hasattr(getattr(item, "module", None), "Site")
        if fixtures or starts_its_own or item.get_closest_marker("django_db"):
            item.add_marker("database")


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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """`fairhand serve` with two workers."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
