from django.urls import path

from citweb.workspace import views

project_patterns = [
    path("", views.workspace, name="workspace"),
    path("revision/", views.revision, name="revision"),
    path("message/", views.message, name="message"),
]
