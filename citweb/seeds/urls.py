from django.urls import path

from citweb.seeds import views

project_patterns = [
    path("seeds/", views.save, name="save-seeds"),
    path("seeds/review/", views.status, name="review-seeds"),
    path("seeds/coverage/", views.coverage, name="seed-coverage"),
]
