"""Every address that the IDE answers."""

from channels.security.websocket import WebsocketDenier
from django.contrib.auth.views import LogoutView
from django.urls import include, path, re_path

from citweb.benchmarks.sockets import BenchmarkSocket
from citweb.sockets import ProjectSocket
from citweb.views import (
    accounts,
    conversion,
    coverage,
    drafts,
    editor,
    health,
    history,
    projectfile,
    projects,
    runs,
    seeds,
    sharing,
    suite,
    workspace,
)

project_patterns = [
    path("", workspace.workspace, name="workspace"),
    path("revision/", workspace.revision, name="revision"),
    path("rename/", projects.rename, name="rename"),
    path("duplicate/", projects.duplicate, name="duplicate"),
    path("delete/", projects.delete, name="delete"),
    path("sharing/", sharing.page, name="sharing"),
    path("sharing/add/", sharing.share, name="share"),
    path("sharing/remove/", sharing.unshare, name="unshare"),
    path("model/", editor.save, name="save-model"),
    path("model/syntax/", editor.syntax, name="model-syntax"),
    path("model/meaning/", editor.meaning, name="model-meaning"),
    path("model/measures/", editor.measures, name="model-measures"),
    path("model/draft/", drafts.fill, name="draft-model"),
    path("model/file/", conversion.download_model, name="download-model"),
    path("model/converted/", conversion.preview, name="preview-conversion"),
    path("model/convert/", conversion.convert, name="convert-model"),
    path("seeds/", seeds.save, name="save-seeds"),
    path("seeds/read/", seeds.read, name="read-seeds"),
    path("seeds/review/", seeds.review, name="review-seeds"),
    path("seeds/coverage/", seeds.coverage, name="seed-coverage"),
    path("status/", runs.status, name="status"),
    path("runs/", runs.generate, name="generate"),
    path("runs/<int:number>/shrink/", runs.shrink, name="shrink"),
    path("runs/<int:number>/retry/", runs.retry, name="retry"),
    path("runs/<int:number>/stop/", runs.stop, name="stop"),
    path("runs/<int:number>/cancel/", runs.cancel, name="cancel"),
    path("runs/<int:number>/suite.<slug:extension>", suite.download_suite, name="download-suite"),
    path("runs/<int:number>/update/", runs.update, name="update"),
    path("runs/<int:number>/raise/", runs.raise_strength, name="raise-strength"),
    path("runs/<int:number>/as-seeds/", history.use_as_seeds, name="use-as-seeds"),
    path("runs/<int:number>/", history.run_details, name="run-details"),
    path("runs/<int:number>/restore/", history.restore_run, name="restore-run"),
    path("versions/<int:revision>/", history.version_details, name="version-details"),
    path("versions/<int:revision>/restore/", history.restore_version, name="restore-version"),
    path("history/", history.panel, name="history"),
    path("project.citweb", projectfile.export, name="export-project"),
    path("suite/", suite.panel, name="suite"),
    path("coverage/", coverage.panel, name="coverage"),
    path("coverage/review/", coverage.review),
    path("coverage/other/", coverage.other, name="other-suite"),
    path("coverage/<slug:key>/matrix/", coverage.matrix),
    path("coverage/<slug:key>/pair/", coverage.pair),
    path("coverage/<slug:key>/missing/", coverage.missing),
    path("coverage/<slug:key>/invalid/", coverage.invalid),
    path("coverage/<slug:key>/complete/", coverage.complete),
    path("coverage/<slug:key>/review.<slug:extension>", coverage.download_review),
]

urlpatterns = [
    path("", projects.home, name="home"),
    path("health/", health.health, name="health"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("projects/", projects.create, name="create"),
    path("projects/open/", projectfile.open_file, name="open-file"),
    path("projects/draft/", drafts.create, name="draft-project"),
    path("draft/", drafts.preview, name="preview-draft"),
    path("examples/<slug:slug>/", projects.open_example, name="open-example"),
    path("benchmarks/", include("citweb.benchmarks.urls")),
    path("projects/<uuid:project_id>/", include(project_patterns)),
]

socket_patterns = [
    path("projects/<uuid:project_id>/news/", ProjectSocket.as_asgi()),
    path("benchmarks/news/", BenchmarkSocket.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
