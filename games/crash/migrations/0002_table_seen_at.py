from typing import Any

from django.db import migrations, models

BETTING_MS = 5_000


def begin_at_each_rounds_stage(apps: Any, schema_editor: Any) -> None:
    """So that a table which is waiting for a clock that was set back goes on at once."""
    rounds = apps.get_model("crash", "CrashRound").objects.using(schema_editor.connection.alias)
    for table in apps.get_model("crash", "Table").objects.using(schema_editor.connection.alias):
        if current := rounds.filter(table=table.slug, number=table.number).first():
            began = {
                "betting": (current.flies_at or 0) - BETTING_MS // current.speed,
                "flying": current.flies_at,
                "crashed": current.crashes_at,
            }
            table.seen_at = began.get(current.stage, 0)
            table.save(update_fields=["seen_at"])


class Migration(migrations.Migration):
    dependencies = [("crash", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="seen_at",
            field=models.BigIntegerField(db_default=0, editable=False),
        ),
        migrations.RunPython(begin_at_each_rounds_stage, migrations.RunPython.noop),
    ]
