"""What a review shows, and its downloads."""

import csv
import io
import re
from itertools import combinations

import numpy as np
import pytest
from openpyxl import load_workbook

from citweb import workers
from tests.citweb.support.panel import MODEL, OWN, curves, rows_of, words

pytestmark = pytest.mark.django_db(transaction=True)


def pairs(tests):
    return {pair for test in tests for pair in combinations(test.items(), 2)}


@pytest.mark.parametrize(
    ("source", "advice"),
    [("suite", "Generate a suite"), ("seeds", "Go to the seeds"), ("other", "Check another suite")],
)
@pytest.mark.parametrize("path", ["", "review/"])
def test_with_nothing_to_review_the_panel_gives_the_next_step(panel, source, advice, path):
    assert advice in words(panel.client.get(panel.url + path, {"source": source}))


def test_the_summary_of_a_run_needs_no_worker(panel):
    panel.seed("plan,storage\nPro,Cloud")
    panel.generate()
    summary = words(panel.client.get(panel.url))
    for fact in ("100% of the 9 feasible pairs", "Valid", "Complete", "Infeasible 3"):
        assert fact in summary
    assert "Covered by the seeds 1 11.1%" in summary
    assert "Added by generation 8 88.8%" in summary
    assert panel.workers.asked == 0


def test_the_curve_counts_test_by_test_at_two_strengths(panel):
    panel.seed("plan,storage\nPro,Cloud")
    suite = panel.generate()
    chosen, higher = curves(panel.review())
    assert chosen["covered"] == [len(pairs(suite[:n])) for n in range(len(suite) + 1)]
    assert chosen["bySeeds"] == [0, 1]
    assert (higher["strength"], higher["feasible"]) == (3, 4)


def test_a_review_is_made_once_until_the_project_changes(panel):
    panel.seed("plan,storage\nPro,Cloud")
    panel.review(source="seeds")
    assert "Covered 1 " in words(panel.review(source="seeds"))
    assert panel.workers.asked == 1
    panel.seed("plan,storage,export\nPro,Cloud,PDF")
    assert "Covered 3 " in words(panel.review(source="seeds"))


def test_an_older_run_is_measured_against_its_own_model(panel):
    panel.generate()
    panel.save(model_text=MODEL.split("Constraints")[0])
    panel.generate()
    assert "of the 12 feasible" in words(panel.review())
    assert "of the 9 feasible" in words(panel.review(run=1))


def test_the_banner_of_a_cut_names_the_invalid_inputs_that_it_drops(panel):
    panel.save(model_text="Model M Parameters: a : { x, y, ~bad }  b : { 1, 2 }")
    panel.generate()
    page, loss = (
        words(panel.review(tests=1)),
        "The cut leaves 1 invalid input with no test: a = bad.",
    )
    assert f"are missing. {loss}" in page
    assert page.count(loss) == 1


@pytest.mark.parametrize("cut", [{"tests": 1}, {"percent": 30}])
def test_a_cut_suite_says_that_it_is_incomplete_and_downloads(panel, cut):
    suite = panel.generate()
    page = words(panel.review(**cut))
    assert f"Cut to 1 of {len(suite)} tests. It is incomplete: 6 pairs are missing." in page
    assert page.lower().count("cut to") == 1
    response = panel.get("review.csv")
    assert f"first 1 of {len(suite)} tests" in response["Content-Disposition"]
    assert "Incomplete" in response.text
    assert rows_of(response) == [suite[0] | {"Test ID": "T1"}]
    caveat, _, *rows = load_workbook(io.BytesIO(panel.get("review.xlsx").content))["Tests"].values
    assert "Incomplete" in caveat[0]
    assert rows == [(*suite[0].values(), "T1")]


def test_a_cut_of_the_users_suite_keeps_its_blanks_and_invalid_tests(panel):
    panel.check(OWN, tests=3)
    written = OWN.replace(",,", ",*,").splitlines()
    assert rows_of(panel.get("review.csv")) == list(csv.DictReader(written))[:3]


def test_the_matrix_counts_by_parameter_and_by_value_after_any_test(panel):
    panel.check(OWN)
    feasible, covered, _ = np.frombuffer(panel.get("matrix/").content, np.uint8).reshape(3, 3, 3)
    assert feasible.tolist() == [[0, 3, 3], [3, 0, 3], [3, 3, 0]]
    assert covered.tolist() == [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    plan_by_export = {"values": True, "row": 0, "column": 2}
    assert list(panel.get("matrix/", **plan_by_export).content) == [2, 0, 1, 2]
    assert list(panel.get("matrix/", **plan_by_export, after=1).content) == [2, 0, 1, 1]
    assert len(panel.get("matrix/", values=True).content) == 6 * 6


def test_a_pair_lists_its_tests_or_the_constraints_that_forbid_it(panel):
    def pair(*codes):
        names = ("row", "row_value", "column", "column_value")
        return words(panel.get("pair/", **dict(zip(names, codes, strict=True))))

    panel.check(OWN)
    assert "Covered by 1 test: Row 2 A" in pair(0, 0, 2, 0)
    assert "It is in 1 invalid test" in pair(0, 0, 2, 0)
    assert "Missing." in pair(0, 1, 1, 0)
    assert "This constraint forbids it: Line 7 plan = Free" in pair(0, 0, 1, 1)
    together = pair(0, 0, 2, 1)
    assert "These 2 constraints forbid it together" in together
    assert "Line 8 export = PDF => storage = Cloud" in together


def test_missing_pairs_are_filtered_and_paged(panel):
    panel.save(model_text="Model M Parameters: a: [1 .. 9] b: [1 .. 9]")
    panel.check("a,b\n1,1")
    pages = [panel.get("missing/", page=page) for page in (1, 2)]
    listed = [pair for page in pages for pair in re.findall(r"a = (\d) b = (\d)", words(page))]
    assert len(listed) == len(set(listed)) == 80
    assert ("1", "1") not in listed
    assert "51–80 of 80" in words(panel.get("missing/", page=99))
    assert "1–8 of 8" in words(panel.get("missing/", parameter="B", value="1"))
    assert "No missing pair matches" in words(panel.get("missing/", value="x"))


def test_the_report_is_one_file_in_which_text_stays_text(panel):
    panel.check(OWN.replace("B,", "<img src=x>,"))
    response = panel.get("review.html")
    assert response["Content-Disposition"] == 'attachment; filename="Plans coverage.html"'
    assert "44.4%" in response.text
    assert "<svg" in response.text
    assert not re.search(r"<(img|link|script src)", response.text)
    assert "&lt;img src=x&gt;" in panel.get("invalid/").text


def test_a_constraint_too_deep_to_pickle_can_be_blamed(panel):
    deep = "!(" * 1500 + "a = x" + ")" * 1500
    panel.save(model_text=f"Model M Parameters: a: {{x, y}} b: {{x, y}} Constraints: # {deep} #")
    assert "1 invalid" in words(panel.check("a,b\nx,x\ny,x"))
    assert "forbids it" in words(panel.get("pair/", row=0, row_value=1, column=1, column_value=0))


@pytest.mark.parametrize(
    "query", [{"tests": 0}, {"percent": 101}, {"percent": "nan"}, {"strength": "x"}, {"source": 1}]
)
def test_a_bad_choice_is_refused_in_words(panel, query):
    panel.seed("plan\nPro")
    assert panel.review(**{"source": "seeds"} | query).status_code == 422


@pytest.mark.parametrize(
    ("path", "query", "status"),
    [
        ("matrix/", {"values": True, "row": 3}, 404),
        ("matrix/", {"after": 10**6}, 200),
        ("pair/", {"row": 0, "row_value": 9, "column": 1, "column_value": 0}, 422),
        ("pair/", {}, 422),
        ("review.exe", {}, 404),
    ],
)
def test_a_question_outside_the_review_is_no_crash(panel, path, query, status):
    panel.check(OWN)
    assert panel.get(path, **query).status_code == status


def test_a_broken_model_an_empty_paste_and_a_lost_worker_are_explained(panel):
    assert panel.client.post(f"{panel.url}other/", {"text": " "}).status_code == 422
    panel.seed("plan\nPro")
    panel.save(model_text=MODEL.replace("plan = Free", "plan = Fre"))
    assert re.search("Line 7: .*Did you mean 'Free'", panel.review(source="seeds").text)
    panel.workers.failure = workers.NoAnswerError("No answer came.")
    assert panel.review(source="seeds").text == "No answer came."


@pytest.mark.parametrize("value", ["~Lynx", " ~ly", "~", "lynx"])
def test_the_missing_filter_finds_an_invalid_input_as_it_is_shown(panel, value):
    panel.save(model_text="Model M Parameters: browser: { Edge, Lynx2, ~Lynx } os: { Mac, BSD }")
    panel.check("browser,os\nEdge,Mac")
    listed = words(panel.get("missing/", value=value))
    assert listed.count("browser =") == listed.count("browser = ~Lynx ") == 2
    assert "No missing pair" in words(panel.get("missing/", value="~Edge"))


def test_a_carried_over_test_is_never_called_a_seed(desk):
    desk.seed([])
    desk.do()
    desk.do("runs/1/raise/")
    for path in ("coverage/", "coverage/review/"):
        assert not re.search("by the seeds|your own tests", desk.text(path))
    review = desk.client.get(desk.url + "coverage/review/")
    assert curves(review)[0]["bySeeds"] == [0]
    pair = "coverage/suite_2__3__/pair/?row=0&row_value=0&column=1&column_value=0"
    assert "Carried over" in desk.text(pair)
    assert "Seed" not in desk.text(pair)
