import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import citweb.seeds


class Migration(migrations.Migration):
    initial = True

    dependencies = ()

    operations = (
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited", models.DateTimeField(default=django.utils.timezone.now)),
                ("model_text", models.TextField(blank=True)),
                ("seeds", models.JSONField(default=citweb.seeds.no_seeds)),
                ("seeds_model_text", models.TextField(blank=True)),
                ("last_test_id", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "ordering": ("-edited",),
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("generate", "Generate"),
                            ("shrink", "Shrink"),
                            ("update", "Update"),
                            ("raise", "Raise"),
                        ],
                        default="generate",
                        max_length=16,
                    ),
                ),
                ("strength", models.PositiveIntegerField(default=2)),
                ("effort", models.CharField(default="normal", max_length=16)),
                ("time_limit", models.FloatField(null=True)),
                ("on_conflict", models.CharField(default="repair", max_length=16)),
                ("random_seed", models.BigIntegerField(default=0)),
                ("dont_care", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                            ("interrupted", "Interrupted"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("stop_requested", models.BooleanField(default=False)),
                ("progress", models.JSONField(default=dict)),
                ("problems", models.JSONField(default=list)),
                ("tests", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("started", models.DateTimeField(null=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="citweb.run",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="citweb.project",
                    ),
                ),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="snapshot",
                        serialize=False,
                        to="citweb.run",
                    ),
                ),
                ("model_text", models.TextField(blank=True)),
                ("seeds", models.JSONField()),
                ("suite", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("restore", "Before restoring"),
                            ("suite-as-seeds", "Before using a suite as seeds"),
                            ("rename", "Before following renames in the seeds"),
                            ("convert", "Before converting the model"),
                        ],
                        max_length=16,
                    ),
                ),
                ("change", models.TextField()),
                ("model_text", models.TextField(blank=True)),
                ("seeds", models.JSONField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="citweb.project",
                    ),
                ),
            ],
            options={
                "ordering": ("-revision",),
            },
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                fields=("project", "number"), name="run_numbers_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["queued", "running"])),
                fields=("project",),
                name="one_run_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                fields=("project", "revision"), name="one_version_a_revision"
            ),
        ),
    )
