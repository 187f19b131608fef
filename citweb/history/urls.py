from django.urls import path

from citweb.history import views

project_patterns = [
    path("runs/<int:number>/", views.run_details, name="run-details"),
    path("runs/<int:number>/restore/", views.restore_run, name="restore-run"),
    path("runs/<int:number>/name/", views.name_run, name="name-run"),
    path("versions/<int:revision>/", views.version_details, name="version-details"),
    path("versions/<int:revision>/restore/", views.restore_version, name="restore-version"),
    path("history/", views.panel, name="history"),
]
