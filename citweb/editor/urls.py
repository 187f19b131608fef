from django.urls import path

from citweb.editor import conversion, drafts, views

project_patterns = [
    path("model/", views.save, name="save-model"),
    path("model/syntax/", views.syntax, name="model-syntax"),
    path("model/meaning/", views.meaning, name="model-meaning"),
    path("model/measures/", views.measures, name="model-measures"),
    path("model/draft/", drafts.fill, name="draft-model"),
    path("model/file/", conversion.download_model, name="download-model"),
    path("model/converted/", conversion.preview, name="preview-conversion"),
    path("model/convert/", conversion.convert, name="convert-model"),
]

urlpatterns = [
    path("projects/draft/", drafts.create, name="draft-project"),
    path("draft/", drafts.preview, name="preview-draft"),
]
