from django.contrib.auth.views import LogoutView
from django.urls import path

from citweb.accounts import sharing, views

project_patterns = [
    path("sharing/", sharing.page, name="sharing"),
    path("sharing/add/", sharing.share, name="share"),
    path("sharing/remove/", sharing.unshare, name="unshare"),
]

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("tokens/", views.token_page, name="tokens"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
