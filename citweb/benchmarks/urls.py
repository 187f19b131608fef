from django.urls import include, path

from citweb.benchmarks import views

campaign_patterns = [
    path("", views.page, name="campaign"),
    path("status/", views.status, name="campaign-status"),
    path("findings/", views.findings, name="campaign-findings"),
    path("report.<slug:extension>", views.download_report, name="campaign-report"),
    path("published/", views.publish, name="campaign-publish"),
    path("stop/", views.stop, name="campaign-stop"),
    path("resume/", views.resume, name="campaign-resume"),
    path("delete/", views.delete, name="campaign-delete"),
]

urlpatterns = [
    path("", views.index, name="benchmarks"),
    path("new/", views.create, name="create-campaign"),
    path("generators/", views.generator_choice, name="generator-choice"),
    path("report.css", views.stylesheet, name="report-styles"),
    path("<uuid:campaign_id>/", include(campaign_patterns)),
]
