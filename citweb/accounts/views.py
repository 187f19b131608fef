"""Signing in, and changing one's password."""

import logging
from math import ceil
from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from citengine.wording import counted
from citweb import limits
from citweb.accounts import throttle

logger = logging.getLogger(__name__)


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors or not self.request:
            return self.cleaned_data
        name, address = self.cleaned_data["username"], throttle.address_of(self.request)
        if not throttle.admit(name, address):
            logger.warning("A sign-in from %s was throttled.", address)
            wait = counted(ceil(limits.SIGN_IN_SECONDS / 60), "minute")
            raise ValidationError(f"Too many failed attempts. Try again in {wait}.", "throttled")
        try:
            super().clean()
        except ValidationError:
            logger.warning("A sign-in from %s failed.", address)
            raise ValidationError("The user name or the password is wrong.") from None
        throttle.forgive(name)
        logger.info("%s signed in from %s.", name, address)
        return self.cleaned_data


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if not settings.ACCOUNTS:
            return redirect("home")
        return self.render_to_response(self.get_context_data(is_new=not User.objects.exists()))

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
            response["Retry-After"] = limits.SIGN_IN_SECONDS
        return response


class ChangePassword(PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
