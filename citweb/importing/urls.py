from django.urls import path

from citweb.importing import views

project_patterns = [
    path("table/", views.preview_tests, name="preview-tests"),
    path("seeds/read/", views.add_seeds, name="read-seeds"),
]

urlpatterns = [
    path("draft/table/", views.preview_draft, name="preview-draft-table"),
    path("projects/open/preview/", views.preview_model_file, name="preview-model-file"),
]
