"""What a project and its files last agreed on."""

from django.db import models

from citweb.models.projects import Project


class KeptFile(models.Model):
    """`text` is the file as it was last read or written, and so the base of the next merge.

    `path` finds the project again. It gives no access: only the command line does that.
    `part` is one of `PARTS`, or "suite". `facts` are what its keeper must know about that text.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    part = models.CharField(max_length=16)
    path = models.TextField()
    text = models.TextField(blank=True)
    facts = models.JSONField(default=dict)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "part"], name="one_file_a_part"),)

    def __str__(self) -> str:
        return self.path
