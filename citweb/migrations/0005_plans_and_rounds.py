import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("citweb", "0004_history_and_reviews"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="last_deleted_round",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="project",
            name="opens_in_form",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="project",
            name="renames",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="break_rules",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="costly",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="max_tests",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="negative_tests",
            field=models.CharField(default="pairs", max_length=16),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=120)),
                ("author", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("unavailable", models.JSONField(default=list)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="citweb.project",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="citweb.run",
                    ),
                ),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("test_id", models.PositiveBigIntegerField()),
                ("values", models.JSONField()),
                ("expected", models.JSONField()),
                ("is_error_test", models.BooleanField(default=False)),
                ("digest", models.CharField(max_length=32)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("passed", "Passed"),
                            ("failed", "Failed"),
                            ("blocked", "Blocked"),
                        ],
                        max_length=8,
                        null=True,
                    ),
                ),
                ("comment", models.TextField(null=True)),
                ("defect", models.TextField(null=True)),
                ("author", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("source", models.TextField(blank=True)),
                ("withdrawn", models.DateTimeField(null=True)),
                ("withdrawn_by", models.TextField(blank=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outcomes",
                        to="citweb.round",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="AddedTest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("test_id", models.PositiveBigIntegerField()),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("follow-up", "Follow-up"),
                            ("replacement", "Replacement"),
                            ("cover-again", "Covers again"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.TextField(blank=True, default="")),
                ("values", models.JSONField()),
                ("expected", models.JSONField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="added",
                        to="citweb.round",
                    ),
                ),
            ],
            options={
                "ordering": ("test_id",),
            },
        ),
        migrations.CreateModel(
            name="Shape",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.BigIntegerField()),
                ("width", models.PositiveIntegerField()),
                ("parameters", models.JSONField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="citweb.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("test_id", models.PositiveBigIntegerField()),
                ("digest", models.BigIntegerField()),
                ("run_number", models.PositiveIntegerField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="citweb.project",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("project", "number"), name="round_numbers_differ"
            ),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(fields=["round", "test_id"], name="outcomes_of_a_test"),
        ),
        migrations.AddConstraint(
            model_name="addedtest",
            constraint=models.UniqueConstraint(
                fields=("round", "test_id"), name="added_ids_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="shape",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="shapes_differ"),
        ),
        migrations.AddIndex(
            model_name="sighting",
            index=models.Index(fields=["project", "digest"], name="sightings_by_digest"),
        ),
        migrations.AddIndex(
            model_name="sighting",
            index=models.Index(fields=["project", "run_number"], name="sightings_by_run"),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(
                fields=("project", "test_id", "digest"), name="sightings_differ"
            ),
        ),
    ]
