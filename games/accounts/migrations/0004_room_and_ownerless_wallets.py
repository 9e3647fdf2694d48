from typing import Any

from django.conf import settings
from django.db import migrations, models


def drop_trigger(_: Any, editor: Any) -> None:
    """`triggers.py` then makes it anew, so that it lets an ownerless wallet's entries go."""
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP TRIGGER IF EXISTS entry_append_only ON accounts_entry")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_receipts")]

    operations = [
        migrations.AddField(
            model_name="wallet",
            name="room",
            field=models.BigIntegerField(default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="wallet",
            name="player",
            field=models.OneToOneField(
                null=True, on_delete=models.SET_NULL, to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.RunPython(drop_trigger, drop_trigger),
    ]
