"""Every address that the IDE answers, feature by feature."""

from channels.security.websocket import WebsocketDenier
from django.urls import include, path, re_path

from citweb.accounts import urls as accounts
from citweb.api import urls as api
from citweb.benchmarks.views import BenchmarkSocket
from citweb.coverage import urls as coverage
from citweb.editor import urls as editor
from citweb.execution import urls as execution
from citweb.history import urls as history
from citweb.importing import urls as importing
from citweb.projects import urls as projects
from citweb.runs import urls as runs
from citweb.seeds import urls as seeds
from citweb.steps import urls as steps
from citweb.suites import urls as suites
from citweb.workers.health import health
from citweb.workspace import urls as workspace
from citweb.workspace.socket import LiveSocket, NewsSocket

_features = (
    workspace,
    projects,
    accounts,
    editor,
    seeds,
    runs,
    suites,
    coverage,
    steps,
    execution,
    history,
    importing,
)
project_patterns = [route for feature in _features for route in feature.project_patterns]

urlpatterns = [
    *projects.urlpatterns,
    *accounts.urlpatterns,
    *editor.urlpatterns,
    *importing.urlpatterns,
    *api.urlpatterns,
    path("health/", health, name="health"),
    path("benchmarks/", include("citweb.benchmarks.urls")),
    path("projects/<uuid:project_id>/", include(project_patterns)),
]

socket_patterns = [
    path("projects/<uuid:project_id>/live/", LiveSocket.as_asgi()),
    path("projects/<uuid:project_id>/news/", NewsSocket.as_asgi()),
    path("benchmarks/news/", BenchmarkSocket.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
