from django.urls import path

from citweb.models import RunKind
from citweb.runs import status, views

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
]
