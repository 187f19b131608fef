import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("citweb", "0006_tokens"),
    ]

    operations = [
        migrations.AlterField(
            model_name="run",
            name="kind",
            field=models.CharField(
                choices=[
                    ("generate", "Generate"),
                    ("shrink", "Shrink"),
                    ("update", "Update"),
                    ("raise", "Raise"),
                    ("file", "File"),
                ],
                default="generate",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="KeptFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(max_length=16)),
                ("path", models.TextField()),
                ("text", models.TextField(blank=True)),
                ("facts", models.JSONField(default=dict)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="citweb.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "part"), name="one_file_a_part")
                ],
            },
        ),
    ]
