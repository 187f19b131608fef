from django.urls import path

from citweb.suites import downloads, views

project_patterns = [
    path(
        "runs/<int:number>/suite.<slug:extension>", downloads.download_suite, name="download-suite"
    ),
    path(
        "runs/<int:number>/exports/<slug:name>/", downloads.download_export, name="download-export"
    ),
    path("runs/<int:number>/tests/", views.tests),
    path("runs/<int:number>/values/", views.values),
    path("suite/", views.panel, name="suite"),
]
