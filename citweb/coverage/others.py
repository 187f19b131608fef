"""The suites that people bring. Each person's latest few are kept with the project."""

import zlib
from uuid import UUID

from django.db.models import QuerySet
from pydantic import TypeAdapter

from citengine.tables import Table
from citweb import limits
from citweb.access import require_role
from citweb.models import OtherSuite, Project, Role
from citweb.web.errors import RequestError
from citweb.web.text import storable

_FORM = TypeAdapter(Table)


def keep(project: Project, table: Table, replaces: UUID | None = None) -> OtherSuite:
    """`replaces` is an earlier reading of the same table."""
    # An empty cell counts too. A small workbook can unpack to far more than was uploaded.
    size = sum(len(row) + sum(map(len, row)) for row in table.rows)
    if size > limits.OTHER_SUITE_CHARACTERS:
        raise RequestError(
            f"These tests have {size:,} characters, and the limit is "
            f"{limits.OTHER_SUITE_CHARACTERS:,}. Remove the columns that are not parameters."
        )
    kept = OtherSuite.objects.create(
        project=project,
        brought_by_id=project.visitor_id or None,
        name=storable(table.source),
        tests=len(table.rows),
        table=zlib.compress(_FORM.dump_json(table), level=1),
    )
    own(project).filter(id=replaces).delete()
    oldest = own(project).values_list("id", flat=True)[limits.OTHER_SUITES :]
    own(project).filter(id__in=list(oldest)).delete()
    return kept


def own(project: Project) -> QuerySet[OtherSuite]:
    """The visitor's, the latest first."""
    return _of(project).filter(brought_by=project.visitor_id or None)


def find(project: Project, suite_id: UUID | None) -> OtherSuite | None:
    """Whoever brought it, so that an address can be shared. By default, the visitor's latest."""
    return (_of(project).filter(id=suite_id) if suite_id else own(project)).first()


def table_of(suite: OtherSuite) -> Table:
    return _FORM.validate_json(zlib.decompress(suite.table))


def remove(project: Project, suite_id: UUID) -> None:
    if not own(project).filter(id=suite_id).exists():
        require_role(project, Role.EDIT)
    _of(project).filter(id=suite_id).delete()


def _of(project: Project) -> QuerySet[OtherSuite]:
    return OtherSuite.objects.filter(project=project).defer("table")
