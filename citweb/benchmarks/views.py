"""Starting campaigns, watching them, and reading their reports."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine import campaigns
from citengine.campaigns import EXTENSIONS, TEST_SECONDS, Published
from citengine.exports import FORMATS
from citengine.generators import catalogue
from citweb import workers
from citweb.access import account_of, get_campaign, visible_campaigns, visible_projects
from citweb.benchmarks import services, tasks
from citweb.benchmarks.forms import CampaignForm, ReportForm, offered
from citweb.models import Campaign
from citweb.web import notifications
from citweb.web.files import download
from citweb.web.sockets import ChangeSocket


class BenchmarkSocket(ChangeSocket):
    def allowed_groups(self) -> list[str]:
        account_of(self.scope)
        return [notifications.BENCHMARKS]


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    entries = workers.ask(catalogue)
    context = {
        "campaigns": [
            (each, services.status(each)) for each in visible_campaigns(account_of(request))
        ],
        "form": CampaignForm(entries, visible_projects(account_of(request))),
        "generators": offered(entries),
    }
    return render(request, "benchmarks/index.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    services.check_idle()
    form = CampaignForm(workers.ask(catalogue), visible_projects(account_of(request)), request.POST)
    plan, sources = form.plan(), form.sources(request.FILES.getlist("files"))
    kind = plan.experiment.scenario.upper() if plan.experiment else "Comparison"
    campaign = Campaign(name=form.checked()["name"] or kind, owner=account_of(request))
    campaigns.Campaign.create(services.folder(campaign), plan, sources, _published(request))
    # The models are counted once they have been read, since some may be left out.
    campaign.summary = ", ".join(plan.generators)
    campaign.save()
    services.start(campaign)
    return redirect(campaign)


@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    context = _status(request, campaign_id)
    plan = campaigns.Campaign(services.folder(context["campaign"])).plan
    context |= {"plan": plan, "extensions": EXTENSIONS, "test_time": TEST_SECONDS}
    return render(request, "benchmarks/campaign.html", context)


@require_safe
@never_cache
def status(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "benchmarks/status.html", _status(request, campaign_id))


@require_safe
@never_cache
def findings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    folder = services.folder(get_campaign(account_of(request), campaign_id))
    question = partial(tasks.findings, folder, ReportForm(request.GET).seconds())
    return HttpResponse(workers.ask(question))


@require_safe
@never_cache
def download_report(request: HttpRequest, campaign_id: UUID, extension: str) -> HttpResponse:
    if extension not in EXTENSIONS:
        raise Http404
    campaign, seconds = (
        get_campaign(account_of(request), campaign_id),
        ReportForm(request.GET).seconds(),
    )
    question = partial(
        tasks.report_file, services.folder(campaign), seconds, extension, campaign.name
    )
    data = workers.ask(question)
    return download(data, FORMATS[extension].media_type, campaign.name, extension)


@require_POST
def publish(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = get_campaign(account_of(request), campaign_id)
    campaigns.Campaign(services.folder(campaign)).publish(_published(request))
    return redirect(campaign)


@require_POST
def stop(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.stop(get_campaign(account_of(request), campaign_id))
    return HttpResponse(status=204)


@require_POST
def resume(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.start(get_campaign(account_of(request), campaign_id))
    return HttpResponse(status=204)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.delete(get_campaign(account_of(request), campaign_id))
    return redirect("benchmarks")


@require_safe
@never_cache
def generator_choice(request: HttpRequest) -> HttpResponse:
    """The field among a project's run options."""
    context = {"generators": workers.ask(catalogue), "chosen": request.GET.get("chosen")}
    return render(request, "benchmarks/generator_choice.html", context)


@require_safe
def stylesheet(request: HttpRequest) -> HttpResponse:
    """The page shares the styles of the engine's report."""
    return HttpResponse(campaigns.stylesheet(), content_type="text/css")


def _status(request: HttpRequest, campaign_id: UUID) -> dict[str, Any]:
    campaign = get_campaign(account_of(request), campaign_id)
    return {"campaign": campaign, "status": services.status(campaign)}


def _published(request: HttpRequest) -> list[Published]:
    if not (file := request.FILES.get("published")):
        return []
    return workers.ask(partial(tasks.published_in, file.read(), str(file.name)))
