"""Projects, and who may see them."""

from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypedDict
from uuid import uuid4

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from citengine import Rename
from citweb import limits
from citweb.web import notifications
from citweb.web.errors import StaleRevisionError

if TYPE_CHECKING:
    from citweb.models.execution import Round
    from citweb.models.history import Versions
    from citweb.models.runs import Run


class Seeds(TypedDict):
    """A table of seeds, as it is stored. Every row is as long as the header."""

    version: int
    header: list[str]
    rows: list[list[str]]


def no_seeds() -> Seeds:
    return {"version": 1, "header": [], "rows": []}


# What people edit, by its field, and in words.
Part = Literal["model_text", "seeds"]
PARTS: dict[Part, str] = {"model_text": "model", "seeds": "seeds"}


class Role(models.TextChoices):
    """Each allows all that those above it do."""

    VIEW = "view", "Can view"
    EDIT = "edit", "Can edit"
    OWN = "own", "Owner"


class Project(models.Model):
    """`revision` counts the saves of the model and the seeds, and each has that of its last.

    `seeds_model_text` is the model as it stood when the seeds were last saved. It tells a column
    whose parameter has been renamed since from one that never was a parameter.

    `renames` are those made in the form, as old name, present name and a value's parameter.

    `receipts` are the answers to its tabs' latest saves, for one that is sent again.

    A project that was made without accounts has no `owner`.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=1)
    model_text_revision = models.PositiveIntegerField(default=0)
    seeds_revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    edited = models.DateTimeField(default=timezone.now)
    model_text = models.TextField(blank=True)
    seeds = models.JSONField(default=no_seeds)
    seeds_model_text = models.TextField(blank=True)
    receipts = models.JSONField(default=list)
    renames = models.JSONField(default=list)
    opens_in_form = models.BooleanField(default=False)
    last_test_id = models.PositiveBigIntegerField(default=0)
    last_deleted_round = models.PositiveIntegerField(default=0)

    # `access` sets these: who asked for the project, and what they may do.
    visitor_id = 0
    visitor_name = ""
    visitor_tab = ""
    role: str

    owner_id: int | None
    shares: "models.Manager[Share]"
    runs: "models.Manager[Run]"
    rounds: "models.Manager[Round]"
    versions: "Versions"

    class Meta:
        ordering = ("-edited",)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self._state.adding:
            self.seeds_model_text = self.seeds_model_text or self.model_text
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("workspace", args=[self.id])

    @property
    def known_renames(self) -> tuple[Rename, ...]:
        return tuple(Rename(*rename) for rename in self.renames)

    def visited_like(self, other: "Project") -> "Project":
        self.visitor_id, self.visitor_name = other.visitor_id, other.visitor_name
        return self

    def topic(self, subject: str) -> str:
        """For the workers. One tab's question must not replace another's."""
        return f"{subject} {self.id} {self.visitor_id} {self.visitor_tab}"

    def revision_of(self, part: Part) -> int:
        return int(getattr(self, f"{part}_revision"))

    def notify(self) -> None:
        """Tells the tabs that have it open, once the change is stored."""
        group = notifications.project_group(self.id)
        transaction.on_commit(partial(notifications.notify, group))

    def revise(self, revision: int, **changes: Any) -> int:
        """Stores changes to `revision`, and returns the new one. Use it through `history`."""
        derived = {"revision": revision + 1, "edited": timezone.now()}
        derived |= {f"{part}_revision": revision + 1 for part in PARTS if part in changes}
        if "seeds" in changes:
            derived["seeds_model_text"] = changes.get("model_text", models.F("model_text"))
        if not Project.objects.filter(id=self.id, revision=revision).update(**derived, **changes):
            raise StaleRevisionError
        self.notify()
        return revision + 1


class Share(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="shares")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=8, choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "user"], name="one_role_each"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.role}"
