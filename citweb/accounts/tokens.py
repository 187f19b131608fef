"""Tokens, by which a script uses the HTTP API with one person's rights."""

import logging
import secrets
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.contrib.auth.models import User
from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from citweb import limits
from citweb.accounts import throttle
from citweb.models import Token
from citweb.web.errors import RequestError
from citweb.web.text import tidy_name

logger = logging.getLogger(__name__)

# So that people and scanners know a leaked one for what it is.
PREFIX = "citweb_"
# A script that follows a run should not write with each request.
_LAST_USE_PRECISION = timedelta(minutes=1)


class TokenError(RequestError):
    status = 401


def of(user: User) -> QuerySet[Token]:
    return Token.objects.filter(user=user)


@transaction.atomic
def make(user: User, name: str) -> tuple[Token, str]:
    """With its secret, which cannot be had again."""
    name = tidy_name(name)
    User.objects.select_for_update().get(pk=user.pk)
    if of(user).filter(name=name).exists():
        raise RequestError(
            f"You already have a token called “{name}”. Choose another name, or revoke that one."
        )
    if of(user).count() >= limits.TOKENS_EACH:
        raise RequestError(f"The limit is {limits.TOKENS_EACH:,} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_hex(16)
    token = Token.objects.create(user=user, name=name, digest=_digest(secret))
    logger.info("%s made token %s.", user, token.pk)
    return token, secret


def revoke(user: User, token_id: int) -> None:
    if of(user).filter(id=token_id).delete()[0]:
        logger.info("%s revoked token %s.", user, token_id)


def owner_of(secret: str, address: str) -> User:
    """A wrong token counts as a failed sign-in, under a name of its own. So a script that keeps
    sending a revoked one does not shut its whole address. A good one cannot be guessed, and is
    never shut out: a whole office, or every job of a CI service, may share an address.
    """
    working = Token.objects.select_related("user").filter(user__is_active=True)
    if (token := working.filter(digest=_digest(secret)).first()) is None:
        if not throttle.admit(f"token {secret}", address):
            raise throttle.ThrottledError
        logger.warning("A token from %s was refused.", address)
        raise TokenError("This token is wrong or revoked, or its account is closed.")
    now = timezone.now()
    if token.last_used is None or now - token.last_used > _LAST_USE_PRECISION:
        with suppress(OperationalError):  # A full disk is no reason not to read.
            Token.objects.filter(id=token.pk).update(last_used=now)
    owner: User = token.user
    return owner


def _digest(secret: str) -> str:
    """A secret of 128 random bits needs neither salt nor a slow hash."""
    return sha256(secret.encode()).hexdigest()
