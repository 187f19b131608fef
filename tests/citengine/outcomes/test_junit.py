import pytest

from citengine import TableError
from citengine.outcomes import read_outcomes

REPORT = """<?xml version="1.0" encoding="UTF-8"?>
<testsuites><testsuite name="shop"><testsuite name="inner">
  <testcase name="test_quote[T1]"/>
  <testcase name="test_t2_price"><failure message="Got £9">trace</failure></testcase>
  <testcase name="test_t2_page"/>
  <testcase name="checkout">
    <properties>
      <property name="test_id" value="T3"/><property name="defect" value="B-1"/>
    </properties>
    <error>Timeout</error>
  </testcase>
  <testcase name="T4: pay"><skipped/></testcase>
  <testcase name="testT5"><flakyFailure message="Once"/></testcase>
  <testcase name="test_quote[tariff=T1]"/>
  <testcase name="T6 against T7"/>
</testsuite></testsuite></testsuites>"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_cases_are_found_by_their_names_or_properties(encoding):
    read = read_outcomes(REPORT.encode(encoding))
    assert [(o.test_id, o.status, o.comment, o.defect) for o in read.outcomes] == [
        ("T1", "passed", "", ""),
        ("T2", "failed", "Got £9", ""),
        ("T3", "failed", "Timeout", "B-1"),
        ("T4", None, "", ""),
        ("T5", "failed", "Once", ""),
        ("T5", "passed", "", ""),
    ]
    two, none = (note.message for note in read.notes)
    assert "names T6 and T7" in two
    assert "'test_quote[tariff=T1]'" in none


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE t [<!ENTITY a "T1">]><testsuite><testcase name="&a;"/></testsuite>', "DOCTYPE"),
        (REPORT[:200], "cut short"),
        ("<testsuite/>", "holds no <testcase>"),
        ('<testsuite><testcase name="pay"/></testsuite>', "no test ID is in 1 case"),
        ('<testsuite><testcase name="pay[F1]"/></testsuite>', "with --follow-ups"),
    ],
)
def test_a_report_that_cannot_be_used_is_refused(text, message):
    with pytest.raises(TableError, match=message):
        read_outcomes(text.encode())


def test_a_known_id_of_any_scheme_is_found_among_a_cases_parameters():
    names = ["test_t1[T5]", "test[edge-TC-7]", "test[TC-7-b]", r"test[Pr\xfcfung 1]", "test[7]"]
    cases = "".join(f'<testcase name="{name}"/>' for name in names)
    known = ["T5", "T7", "TC-7", "TC-7-b", "Prüfung 1"]
    read = read_outcomes(f"<testsuite>{cases}</testsuite>", ids=known)
    assert [each.test_id for each in read.outcomes] == ["T5", "TC-7", "TC-7-b", "Prüfung 1"]


@pytest.mark.parametrize("said", ["s.csv is old.\nRun this.", "a.py:2: in x\nE   s.csv is old."])
def test_a_file_that_pytest_could_not_collect_is_no_failed_test(said):
    case = f'<testcase name="test_t1"><error message="collection failure">{said}</error></testcase>'
    with pytest.raises(TableError, match=r"could not collect 'test_t1'.* run\. s\.csv is old\.$"):
        read_outcomes(f"<testsuite>{case}</testsuite>".encode())
