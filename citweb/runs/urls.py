from django.urls import path

from citweb.models import RunKind
from citweb.runs import previews, status, views

project_patterns = [
    path("status/", status.status, name="status"),
    path("runs/", views.generate, name="generate"),
    path("runs/<int:number>/shrink/", views.shrink, name="shrink"),
    path("runs/<int:number>/retry/", views.retry, name="retry"),
    path("runs/<int:number>/stop/", views.stop, name="stop"),
    path("runs/<int:number>/cancel/", views.cancel, name="cancel"),
    path("runs/<int:number>/update/", views.carry_over, {"kind": RunKind.UPDATE}, name="update"),
    path(
        "runs/<int:number>/raise/", views.carry_over, {"kind": RunKind.RAISE}, name="raise-strength"
    ),
    path("runs/<int:number>/as-seeds/", views.use_as_seeds, name="use-as-seeds"),
    path("runs/<int:number>/changes.csv", views.download_changes, name="download-changes"),
    path("runs/preview/", previews.generate, name="preview-generate"),
    path("runs/<int:number>/as-seeds/preview/", previews.use_as_seeds, name="preview-as-seeds"),
    *(
        path(
            f"runs/<int:number>/{kind}/preview/",
            previews.carry_over,
            {"kind": kind},
            name=f"preview-{kind}",
        )
        for kind in (RunKind.UPDATE, RunKind.RAISE)
    ),
]
