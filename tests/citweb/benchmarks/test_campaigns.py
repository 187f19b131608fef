import pytest
from django.urls import reverse

from citengine.bench import store
from citengine.bench.reports import experiments
from citweb.benchmarks import services
from citweb.models import Campaign, Project

pytestmark = pytest.mark.posix

FORM = {
    **{"kind": "compare", "generators": ["default"], "examples": ["mobile"], "strengths": [2]},
    **{"count": 1, "random_seed": 0, "repetitions": 1, "timeout": 5, "memory": 1000},
    **{"share": 50, "seeds_from": "default"},
}


@pytest.fixture
def create(client, db, in_process_workers, monkeypatch):
    """Creates a campaign that is never started."""
    monkeypatch.setattr(services, "start", lambda _: None)
    return lambda **changes: client.post(reverse("create-campaign"), FORM | changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"generators": ["/bin/true"]}, "not one of the available choices"),
        ({"seeds_from": "default:jobs=99"}, "not one of the available choices"),
        ({"strengths": []}, "Strengths: Choose at least one."),
        ({"timeout": "nan"}, "Time limit:"),
        ({"where": "big"}, "is not a condition"),
    ],
)
def test_a_wrong_request_is_refused_and_stores_nothing(create, changes, message):
    response = create(**changes)
    assert response.status_code == 422
    assert message in response.text
    assert not Campaign.objects.exists()


def test_an_experiment_is_refused_before_it_runs_if_it_could_not_be_reported(create, monkeypatch):
    monkeypatch.setattr(experiments, "find_spec", lambda _: None)
    assert "Experiments need scipy" in create(kind="sinc").text
    assert not Campaign.objects.exists()


def test_projects_of_one_name_are_all_taken_and_deleting_clears_the_folder(create, client):
    projects = [Project.objects.create(name="Shop", model_text=text) for text in "ab"]
    page = client.get(create(projects=[p.id for p in projects], examples=[]).url)
    campaign = Campaign.objects.get()
    stored = store.Campaign(services.folder(campaign))
    assert stored.models == ["Shop", "Shop (2)"]
    assert set(map(stored.text, stored.models)) == {"a", "b"}
    assert "Interrupted" in page.text
    client.post(reverse("campaign-delete", args=[campaign.id]))
    assert not stored.folder.exists()
