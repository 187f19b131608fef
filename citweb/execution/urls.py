from django.urls import include, path

from citweb.execution import dialogs, upload_dialog, views

_of_a_round = [
    path("tests/<int:test_id>/", views.record, name="record-outcome"),
    path("withdraw/", views.withdraw, name="withdraw-outcomes"),
    path("remove/", views.remove, name="remove-added-tests"),
    path("steps/", views.steps, name="round-steps"),
    path("diagnosis/", views.diagnosis, name="round-diagnosis"),
    path("progress/", views.progress, name="round-progress"),
    path("plan.xlsx", views.plan, name="round-plan"),
    path("report.html", views.report, name="round-report"),
    path("rename/form/", dialogs.form, {"name": "rename"}, name="rename-round-form"),
    path("rename/", dialogs.rename, name="rename-round"),
    path("delete/form/", dialogs.form, {"name": "delete"}, name="delete-round-form"),
    path("move/form/", dialogs.move_form, name="move-round-form"),
    path("move/", dialogs.move, name="move-round"),
    path("follow-up/", dialogs.follow_up, name="follow-up"),
    path("replace/form/", dialogs.replace_form, name="replace-blocked-form"),
    path("replace/", dialogs.replace, name="replace-blocked"),
    path("upload/", upload_dialog.upload, name="upload-outcomes"),
    path("delete/", dialogs.delete, name="delete-round"),
]

project_patterns = [
    path("execution/", views.panel, name="execution"),
    path("rounds/form/", dialogs.start_form, name="round-form"),
    path("rounds/", dialogs.start, name="start-round"),
    path("rounds/<int:number>/", include(_of_a_round)),
]
