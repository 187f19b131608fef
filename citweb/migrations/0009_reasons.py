from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("citweb", "0008_outcomes_and_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="addedtest",
            name="reason",
            field=models.TextField(blank=True, default=""),
        ),
    ]
