from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("citweb", "0004_history_and_reviews")]

    operations = [
        migrations.AddField(
            "run", "negative_tests", models.CharField(default="pairs", max_length=16)
        ),
        migrations.AddField("run", "break_rules", models.BooleanField(default=False)),
        migrations.AddField("run", "max_tests", models.PositiveIntegerField(null=True)),
        migrations.AddField("run", "costly", models.JSONField(default=list)),
    ]
