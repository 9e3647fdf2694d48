from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("crash", "0002_table_seen_at")]

    operations = [
        migrations.AddField(
            model_name="chain",
            name="salt_signature",
            field=models.CharField(max_length=96, null=True),
        ),
    ]
