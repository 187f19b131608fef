"""The models, suites and campaign folders of a release mean what they meant."""

import pytest

import citengine
from citengine import exports
from tests.released.driving import command, read_json


@pytest.fixture(scope="module")
def models(release):
    """Each model's path, with what the release made of it."""
    meanings = read_json(release / "meanings.json")
    assert meanings
    return {release / "models" / name: meaning for name, meaning in meanings.items()}


def test_models_keep_their_values_and_their_valid_tests(models):
    for path, meaning in models.items():
        model = citengine.load_model(path)
        values = [(each.name, list(map(repr, each.values))) for each in model.parameters]
        assert values == list(meaning["values"].items())
        measures = citengine.stats(model)
        assert measures.valid_tests == meaning["valid tests"], path.name
        assert measures.feasible_tuples == meaning["feasible tuples"], path.name


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_saved_suites_are_complete_and_have_the_same_expected_results(release, models, format):
    for path in models:
        model, saved = citengine.load_model(path), release / "suites" / f"{path.stem}.{format}"
        report = citengine.verify(model, saved)
        assert (report.valid, report.complete) == (True, True), path.name
        again = citengine.generate(model, seeds=saved)
        assert exports.export(again, "csv") == saved.with_suffix(".csv").read_bytes()


def test_standard_output_keeps_its_columns(release, models):
    path = release / "models/shop.ctw"
    printed = command("citengine", "generate", path, "--effort", "fast")
    assert printed.splitlines()[0] == models[path]["printed header"]


def test_the_command_reports_on_a_campaigns_folder(release, tmp_path):
    (folder,) = (release / "campaigns").iterdir()
    printed = command("citengine", "bench", "report", folder, "-o", tmp_path / "report.csv")
    assert "pmedici" in printed
    assert (tmp_path / "report.csv").read_bytes() == (release / "campaign.csv").read_bytes()
