"""Reports on made-up results, whose figures can be worked out by hand."""

import csv
import io
import re
from xml.etree import ElementTree

import openpyxl
import pytest

from citengine.bench.records import Facts, Key, Published, Result, Source
from citengine.bench.reports import report
from citengine.bench.reports.sections import shown
from citengine.bench.reports.writing import write

RESULTS = {
    "m1": {"small": [(9, 3), (11, 5)], "quick": [(30, 1)] * 2},
    "m2": {"small": [(20, 1)] * 2, "quick": [(20, 3)] * 2},
    "=<b>m3": {"small": [(5, 1), "time-out"], "quick": [(8, 2)] * 2},
}


def record(campaign, key, found):
    if isinstance(found, str):
        campaign.add(Result(key=key, outcome=found))
    else:
        campaign.add(Result(key=key, outcome="success", tests=found[0], seconds=found[1]))


def described(plan, names, *generators, **fields):
    campaign = plan(*generators, sources=[Source(name, "") for name in names], **fields)
    for size, name in enumerate(names, 1):
        campaign.add(
            Facts(model=name, features=["cnf"] * (size > 1), measures={"parameters": size})
        )
    return campaign


@pytest.fixture
def campaign(plan):
    campaign = described(plan, RESULTS, "small", "quick", repetitions=2)
    for model, generators in RESULTS.items():
        for name, runs in generators.items():
            for repetition, found in enumerate(runs):
                record(campaign, Key(model, 2, name, repetition), found)
    return campaign


def section(campaign, title, **options):
    return next(each for each in report(campaign, **options) if each.title == title)


def lines(*arguments, **options):
    return [" ".join(map(shown, row)) for row in section(*arguments, **options).rows]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Totals", ["small 3 2 0 30 5.000 2.500 4.000 –", "quick 3 3 0 58 6.000 2.000 3.000 –"]),
        ("Summary", ["small 2 1 -25.0 +5.0 1 33.3 0 0.0", "quick 2 2 +25.0 -5.0 0 0.0 0 0.0"]),
        ("Validity and completeness", ["small 3 2 2 0 0 1 0 0", "quick 3 3 3 0 0 0 0 0"]),
        ("One against one", ["small – 1 1", "quick 0 – 0"]),
        ("The first against the others", ["quick 2 0.577 1 1 0 5.000 4.000 0.80"]),
        ("Ranking", ["quick 1 4 4 4.0", "small 2 4 3 3.5"]),
        ("Measures of the models", ["Parameters 3 1 1.5 2 2.5 3"]),
        (
            "Size against the mean",
            ["small -50.0 -37.5 -25.0 -12.5 +0.0", "quick +0.0 +12.5 +25.0 +37.5 +50.0"],
        ),
    ],
)
def test_a_table_has_the_right_figures(campaign, title, expected):
    assert lines(campaign, title) == expected


def test_the_cheapest_generator_depends_on_the_test_time(campaign):
    assert lines(campaign, "Cost") == ["small 2 5.000 30.000 35.000", "quick 1 4.000 50.000 54.000"]
    assert "quick is the cheapest" in section(campaign, "Cost", test_seconds=0.01).note


def test_published_results_stand_beside_measured_ones(campaign):
    rows = [("m1", "a", 20), ("m1", "b", 40), ("m2", "b", 10), ("m2", "a", None)]
    campaign.publish([Published(model=m, strength=2, tool=tool, tests=n) for m, tool, n in rows])
    title = "Against the best published"
    assert lines(campaign, title)[0] == "small 2 1.000 1 0 1 0 5.000 0.000"
    assert "small is larger on m2 t=2 (20 against 10)." in section(campaign, title).note
    assert lines(campaign, "Summary")[2] == "a (published) 0 0 -20.0 – 1 50.0 0 0.0"


def test_a_models_name_stays_text_in_every_file(campaign):
    sections = report(campaign)
    page = write(sections, "html", "<i>").decode()
    assert "=&lt;b&gt;m3" in page
    assert "<b>" not in page
    assert "<i>" not in page
    rows = csv.reader(io.StringIO(write(sections, "csv", "").decode("utf-8-sig")))
    assert ["'=<b>m3", "2", "time-out", "", "8", "2.0"] in list(rows)
    sheet = openpyxl.load_workbook(io.BytesIO(write(sections, "xlsx", "")))["Results"]
    assert (sheet["A6"].value, sheet["A6"].data_type, sheet["E6"].value) == ("=<b>m3", "s", 8)


def test_the_page_has_each_chart_with_its_names_as_text(plan):
    campaign = described(plan, ["m"], "<a>", "b")
    record(campaign, Key("m", 2, "<a>", 0), (10, 1))
    record(campaign, Key("m", 2, "b", 0), (30, 1))
    page = write(report(campaign), "html", "").decode()
    charts = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.S)]
    sizes, _, cost, histogram = charts
    for chart in (sizes, cost):
        assert [name.text for name in chart.findall(".//*[@class='name']")] == ["<a>", "b"]
    ticks = {tick.text: tick.get("x") for tick in sizes.findall("*[@class='middle']")}
    left, right = (float(m.get("d")[1:].split()[0]) for m in sizes.findall("g/*[@class='median']"))
    assert float(ticks["-60%"]) < left < float(ticks["-40%"])
    assert float(ticks["40%"]) < right < float(ticks["60%"])
    assert len(histogram.findall("rect")) == 1


@pytest.mark.parametrize("experiment", [None, {"scenario": "tscp"}])
def test_a_campaign_with_no_results_yet_has_a_report(plan, experiment):
    campaign = described(plan, ["m"], "a", "b", experiment=experiment)
    assert b"0 of " in write(report(campaign), "html", "")


def test_an_experiment_tests_each_question_in_both_directions(plan):
    names = [f"m{n}" for n in range(7)]
    published = [Published(model="m1", scenario="sinc", tool="X+", tests=22)]
    fields = {"experiment": {"scenario": "sinc"}, "strengths": [3], "published": published}
    campaign = described(plan, names, "g", **fields)
    for n, name in enumerate(names):
        record(campaign, Key(name, 3, "g", 0, "scratch"), (10, 9) if n else "time-out")
        record(campaign, Key(name, 3, "g", 0, "incremental"), (10 + n, 9 - n))
    assert lines(campaign, "SINC")[0] == "m0 g time-out – 10 9.000"
    # Six differences of one sign have a chance of 1 in 64.
    assert lines(campaign, "Research questions")[:2] == [
        "g RQ3: size 0 0 6 1 0.0156 incremental is higher",
        "g RQ4: time 6 0 0 0.0156 1 incremental is lower",
    ]
    assert lines(campaign, "Against the published")[1].startswith(
        "g incremental X (published) 1 0.5"
    )
