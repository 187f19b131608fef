from django.urls import path

from citweb.coverage import views

project_patterns = [
    path("coverage/", views.panel, name="coverage"),
    path("coverage/review/", views.review),
    path("coverage/other/", views.other, name="other-suite"),
    path("coverage/<slug:key>/matrix/", views.matrix),
    path("coverage/<slug:key>/pair/", views.pair),
    path("coverage/<slug:key>/missing/", views.missing),
    path("coverage/<slug:key>/invalid/", views.invalid),
    path("coverage/<slug:key>/complete/", views.complete),
    path("coverage/<slug:key>/review.<slug:extension>", views.download_review),
]
