from django.urls import path

from citweb.coverage import parts, views

project_patterns = [
    path("coverage/", views.panel, name="coverage"),
    path("coverage/review/", views.review),
    path("coverage/other/", views.other, name="other-suite"),
    path("coverage/other/remove/", views.remove_other),
    path("coverage/<slug:key>/matrix/", parts.matrix),
    path("coverage/<slug:key>/pair/", parts.pair),
    path("coverage/<slug:key>/missing/", parts.missing),
    path("coverage/<slug:key>/invalid/", parts.invalid),
    path("coverage/<slug:key>/complete/", parts.complete),
    path("coverage/<slug:key>/review.<slug:extension>", parts.download_review),
]
