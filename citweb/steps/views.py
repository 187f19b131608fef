"""What the Steps tab asks. It edits the model's text itself, so nothing here stores anything."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine.suites import ID_COLUMN, id_label
from citweb import workers
from citweb.access import needs, shown_run
from citweb.models import Project, Role, Run
from citweb.steps import tasks
from citweb.suites.services import model_text_of, steps_of, suite_of


@require_safe
@never_cache
@needs(Role.VIEW)
def state(request: HttpRequest, project: Project) -> HttpResponse:
    """What the saved steps can name, their mistakes, and their preview on the `test` of this ID."""
    run, text = shown_run(request, project), project.model_text
    columns = suite_of(run).extra_columns if run else ()
    found = workers.ask(partial(tasks.describe, text, columns), pool=workers.parsing_pool(text))
    context = _preview(project, run, request.GET.get("test", "")) if run else {}
    context["is_behind"] = bool(set(context.get("mistakes", ())) - set(found.pop("mistakes")))
    return JsonResponse(found | {"preview": render_to_string("steps/preview.html", context)})


def _preview(project: Project, run: Run, typed: str) -> dict[str, Any]:
    suite, text = suite_of(run), model_text_of(run)
    ids = list(map(id_label, suite.ids or range(1, len(suite) + 1)))
    wanted = f"T{typed.strip().upper().removeprefix('T').lstrip('0')}"
    index = ids.index(wanted) if wanted in ids else 0
    values, rule = suite.texts(index), suite.broken_rule(index)
    test = {**suite.extras(index), ID_COLUMN: ids[index], **values}
    question = partial(tasks.preview, text, steps_of(project), test)
    cells = zip(suite.parameters, suite.rows[index], strict=True)
    return workers.ask(question, pool=workers.parsing_pool(text)) | {
        "run": run,
        "test": ids[index],
        "unknown": typed.strip() if wanted not in ids else "",
        "previous": ids[index - 1],
        "next": ids[(index + 1) % len(ids)],
        "broken_rule": rule,
        "invalid": {p.name: values[p.name] for p, code in cells if code in p.negatives},
    }


@require_POST
@needs(Role.EDIT)
def condition(request: HttpRequest, project: Project) -> HttpResponse:
    """The text of the `condition` that the pickers made."""
    text = project.model_text
    question = partial(tasks.condition_text, text, request.POST.get("condition", ""))
    return JsonResponse({"text": workers.ask(question, pool=workers.parsing_pool(text))})
