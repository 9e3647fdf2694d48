"""Triggers that keep the ledger append-only: an entry never changes, and goes only after its player.

They are set up around migrations, not in one, because SQLite alters a table by rebuilding it,
which drops the table's own triggers and trips over those that mention it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connections

_OWNED = "EXISTS (SELECT 1 FROM accounts_wallet WHERE id = OLD.wallet_id AND player_id IS NOT NULL)"
_CREATE = {
    "sqlite": [
        """CREATE TRIGGER IF NOT EXISTS entry_no_update BEFORE UPDATE ON accounts_entry
           BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
        f"""CREATE TRIGGER IF NOT EXISTS entry_no_delete BEFORE DELETE ON accounts_entry
            WHEN {_OWNED} BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    ],
    "postgresql": [
        f"""DO $do$ BEGIN
            IF NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgname = 'entry_append_only') THEN
              CREATE OR REPLACE FUNCTION entry_append_only() RETURNS trigger AS $fn$ BEGIN
                IF TG_OP = 'UPDATE' OR {_OWNED} THEN
                  RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
                END IF;
                RETURN OLD;
              END $fn$ LANGUAGE plpgsql;
              CREATE TRIGGER entry_append_only BEFORE UPDATE OR DELETE ON accounts_entry
                FOR EACH ROW EXECUTE FUNCTION entry_append_only();
            END IF; END $do$"""
    ],
}


def drop(*, using: str, plan: Sequence[object] = (), **_: Any) -> None:
    if plan and connections[using].vendor == "sqlite":
        with connections[using].cursor() as cursor:
            cursor.execute("DROP TRIGGER IF EXISTS entry_no_update")
            cursor.execute("DROP TRIGGER IF EXISTS entry_no_delete")


def create(*, using: str, **_: Any) -> None:
    connection = connections[using]
    if "accounts_entry" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _CREATE[connection.vendor]:
                cursor.execute(statement)
