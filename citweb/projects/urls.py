from django.urls import path

from citweb.projects import views

project_patterns = [
    path("rename/", views.rename, name="rename"),
    path("duplicate/", views.duplicate, name="duplicate"),
    path("delete/", views.delete, name="delete"),
    path("project.citweb", views.export, name="export-project"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("projects/", views.create, name="create"),
    path("projects/open/", views.open_file, name="open-file"),
    path("examples/<slug:slug>/", views.open_example, name="open-example"),
]
