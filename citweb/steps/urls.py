from django.urls import path

from citweb.steps import views

project_patterns = [
    path("steps/", views.state, name="steps"),
    path("steps/condition/", views.condition),
]
