"""Signing in, changing one's password, and the page of one's tokens."""

import logging
from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from citweb import limits
from citweb.access import required_account
from citweb.accounts import throttle, tokens
from citweb.web.errors import RequestError

logger = logging.getLogger(__name__)


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors or not self.request:
            return self.cleaned_data
        name, address = self.cleaned_data["username"], throttle.address_of(self.request)
        if not throttle.admit(name, address):
            logger.warning("A sign-in from %s was throttled.", address)
            raise ValidationError(str(throttle.ThrottledError()), "throttled")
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


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def token_page(request: HttpRequest) -> HttpResponse:
    """A new token's secret is in the answer to its POST, and nowhere else."""
    user, name = required_account(request), request.POST.get("name", "")
    context: dict[str, Any] = {"tokens": tokens.of(user)}
    if request.method == "POST":
        try:
            context["made"], context["secret"] = tokens.make(user, name)
        except RequestError as error:
            context |= {"error": str(error), "name": name}
    status = 422 if "error" in context else 200
    return render(request, "accounts/tokens.html", context, status=status)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke(required_account(request), token_id)
    return redirect("tokens")
