"""The first guess at a table's shape. In the examples, `/` ends a row."""

import random

import pytest

import citengine
from citengine import TableError, coverage
from citengine.exports import export
from citengine.tables import read_table

TESTS = "Plan,Term/free,month/team,year/free,year/team,month"
LISTS = {"Plan": ("free", "team"), "Term": ("month", "year")}
ROWS = [{"Plan": p, "Term": t} for p, t in (row.split(",") for row in TESTS.split("/")[1:])]

# Each has the four tests, and words that a note must have.
SAME_TESTS = {
    "title of two cells": (
        "Author,Ada/ID,Plan,Term/1,free,month/2,team,year/3,free,year/4,team,month",
        "row 1 is above",
    ),
    "band in text": (
        "ID,Input,,Result/,Plan,Term,/1,free,month,ok/2,team,year,ok/3,free,year,ok/4,team,month,ok",
        "one header",
    ),
    "band over a full header": (
        "Choice,,Other/Plan,Term,Notes/free,month,a/team,year,b/free,year,c/team,month,d",
        "one header",
    ),
    "outcomes under a band": (
        "Inputs,,Outputs,/Plan,Term,Fee,Mail/free,month,0,y/team,year,9,y/free,year,0,n/team,month,9,n",
        "under 'Outputs'",
    ),
    "caption": (
        "Plan,Term/Short ones/free,month/team,year/Long ones:/free,year/team,month",
        "rows 2 and 5",
    ),
    "comment with a comma": (TESTS + "/# more, later", "caption"),
    "header on each page": (
        "Plan,Term/free,month/team,year//Plan,Term/free,year/team,month",
        "header again",
    ),
    "totals": (TESTS + "/Total:,4", "totals"),
    "totals at the right": (
        "Plan,Term,ID/free,month,1/team,year,2/free,year,3/team,month,4/4,,Total",
        "totals",
    ),
    "dashes": (TESTS.replace("Term/", "Term/----,----/"), "units"),
    "remark on a row of its own": (TESTS.replace("Term/", "Term,Notes/,,to do/"), "caption"),
    "second table": (
        TESTS + "//PAIRING DETAILS/var1,var2,value1/Plan,Term,free/Plan,Term,team",
        "row 7",
    ),
    "wider table with no title": (TESTS + "//Who,When,Why/Ada,May,new/Bo,June,old", "row 7"),
    "lists at the side": (
        "Plan,Term,,Plan,Term/free,month,,free,month/team,year,,team,year/,,,free,year/,,,team,month",
        "beside",
    ),
    "numbered columns": (
        ",TC1,TC2,TC3,TC4/Plan,free,team,free,team/Term,month,year,year,month",
        "each column",
    ),
    "columns with no header": (
        "Plan,free,team,free,team/Term,month,year,year,month",
        "each column",
    ),
    "numbered conditions": (
        "No,Condition,R1,R2,R3,R4,Notes/C1,Plan,free,team,free,team,old/C2,Term,month,year,year,month",
        "columns 1 and 7",
    ),
    "two decision tables": (
        "Conditions/Plan,free,team,free,team/Term,month,year,year,month/Actions/Bill,,x,,x"
        "//Conditions/Plan,free,team/Actions/Bill,,x",
        "row 7",
    ),
    "marks": (
        "Name,Value,1,2,3,4/Plan,free,x,,x,/,team,,x,,x/Term,month,●,-,-,●/,year,-,●,●,-",
        "each column",
    ),
    "marks under headings": (
        ",1,2,3,4/Plan/free,x,,x,/team,,x,,x/Term/month,x,,,x/year,,x,x,",
        "each column",
    ),
}


def text(rows):
    return rows.replace("/", "\n")


def drafted(table):
    model = citengine.parse_model(citengine.draft(table).text)
    return {parameter.name: parameter.values for parameter in model.parameters}


@pytest.fixture
def plans(model_of):
    return model_of("Plan: {free, team} Term: {month, year}")


@pytest.mark.parametrize("with_model", [True, False])
@pytest.mark.parametrize("shape", SAME_TESTS)
def test_an_untidy_table_has_the_same_tests_and_a_note(plans, stated, shape, with_model):
    rows, note = SAME_TESTS[shape]
    table = read_table(text(rows), plans if with_model else None)
    assert stated(plans, table) == ROWS
    assert drafted(table) == LISTS
    assert note in " ".join(each.message for each in table.notes)


@pytest.mark.parametrize(
    "lists",
    [
        "Factor,Level 1,Level 2\nPlan,free,team\nTerm,month,year",
        "Parameter\tValues\nPlan\tfree/team\nTerm\tmonth/year",
        "Plan\tfree／team\nTerm\tmonth／year",  # noqa: RUF001
        "Setting\tChoices\nPlan\tfree; team\nTerm\tmonth; year",
        '#,Parameter,Type,Values,Note\n1,Plan,text,"free\nteam",new\n2,Term,text,"month, year",',
        "Parameter,Value\nPlan,free\n,team\nTerm,month\n,year",
        "Parameter,Value\nPlan:,free\nplan,team\nTerm,month\nTerm.,year",
        "Remark,Value,Parameter\n,free,Plan\nnew,team,Plan\n,month,Term\n,year,Term",
        "Plan,Term\nfree,month\nteam,year\n\n\nmonth,free\nyear,free\nyear,team",
    ],
)
def test_lists_of_values_give_the_same_draft(lists):
    table = read_table(lists)
    assert (drafted(table), citengine.draft(table).holds_tests) == (LISTS, False)


@pytest.mark.parametrize(
    "rows",
    ["Field,Value,OS/name,empty,a/name,empty,b/age,long,a/age,long,b", "f,n/sum,1/sum,2/max,1"],
)
def test_words_of_a_layout_may_be_a_tests_own(rows):
    table = read_table(text(rows))
    assert (len(table.rows), table.notes) == (rows.count("/"), ())


@pytest.mark.parametrize(("label", "layout"), [("C", "tests-in-columns"), ("T", "tests-in-rows")])
def test_under_a_numbered_header_the_labels_tell_conditions_from_tests(label, layout):
    assert read_table(text(f",1,2,3/{label}1,Y,Y,N/{label}2,Y,N,N")).layout == layout


def test_a_separator_inside_a_value_stays():
    table = read_table("Parameter\tValues\nNet\tTCP/IP\nSize\tS (1, 2), L\nLoad\t0,5; 1,5")
    assert table.rows == (("TCP/IP", "S (1, 2)", "0,5"), ("", "L", "1,5"))


def test_a_stray_cell_keeps_no_list_from_being_split():
    table = read_table("Parameter\tValues\na\t1, 2\t3\nb\t4, 5\nc\t6, 7")
    assert table.rows == (("1", "4", "6"), ("2", "5", "7"), ("3", "", ""))


def test_lists_given_as_tests_get_a_warning(plans):
    table = read_table("Parameter,Value\nPlan,free\n,team\nTerm,month\n,year", plans)
    assert "no tests" in table.notes[-1].message


def test_with_a_model_the_tests_below_the_lists_are_read(model_of):
    model = model_of("Plan: {free, team} Term: {month, year, life}")
    assert read_table(text("Term,Plan/month,free/year,team/life//" + TESTS), model).header_row == 6


def test_two_marks_for_one_parameter_are_a_located_error():
    with pytest.raises(TableError, match=r"3:3: .* marks both 'free' and 'team'"):
        read_table(text(",,1,2,3/Plan,free,x,x,/,team,x,,x"))


def test_the_models_words_are_never_captions_or_totals(model_of, stated):
    model = model_of('Sum: {Total, "# one", "two words:"} n: [1 .. 3]')
    table = read_table(text("Sum,n/Total,3/# one/two words:/Total,1"), model)
    assert (len(stated(model, table)), table.notes) == (4, ())


def test_a_lone_value_that_the_model_has_lost_stays_a_test(plans):
    assert read_table(text("Plan,Term/gold/free,year"), plans).rows[0] == ("gold", "")


@pytest.mark.parametrize("seed", range(60))
def test_a_tidy_table_is_read_as_it_is_wherever_it_has_blank_rows(seed):
    rng = random.Random(seed)
    kinds = [["Y", "N"], ["1", "2", "3"], ["red", "dark blue"], ["a", "b", "c", "d", "e"]]
    values = {f"{rng.choice('pFx')}{n}": rng.choice(kinds) for n in range(rng.randint(2, 6))}
    rows = [tuple(map(rng.choice, values.values())) for _ in range(rng.randint(1, 20))]
    lines = [",".join(row) + "\n" * rng.choice([1, 1, 1, 2, 3]) for row in [values, *rows]]
    for model in (None, citengine.build_model(values)):
        table = read_table("".join(lines), model)
        assert (table.header, table.rows, table.notes) == (tuple(values), tuple(rows), ())


def test_a_column_of_a_parameters_values_is_that_parameter(shop, stated):
    table = read_table("browser,Operating system\nEdge,Linux\nChrome,macOS\n", shop)
    assert stated(shop, table)[0] == {"browser": "Edge", "os": "Linux"}
    assert "'Operating system', is read as the parameter 'os'" in table.notes[0].message


def test_a_column_that_covers_nothing_gets_a_warning(shop):
    table = read_table("browser,Automated,Notes\nEdge,yes,slow\nChrome,no,\n", shop)
    (note,) = coverage.review(shop, table, jobs=1).report.notes
    assert note.severity == "warning"
    assert "'Automated', is no parameter" in note.message
    assert "no column holds os, " in note.message


def test_rows_with_no_header_are_told_by_their_values(shop, stated):
    table = read_table("T8\tLinux\tEdge\nT9\tmacOS\tSafari\n", shop)
    assert stated(shop, table) == [
        {"browser": "Edge", "os": "Linux"},
        {"browser": "Safari", "os": "macOS"},
    ]


def is_read_as_it_is(rows, model=None):
    table = read_table(text(rows), model)
    cells = [tuple(row.split(",")) for row in rows.split("/") if row]
    return ([table.header, *table.rows], table.notes) == (cells, ())


def test_a_test_whose_note_says_total_is_a_test(model_of):
    model = model_of("Qty: [1 .. 3] Result: {win, lose}")
    assert is_read_as_it_is("Qty,Result,Notes/1,win,/2,lose,Total/3,,Sum", model)


@pytest.mark.parametrize("rows", ["f,n/sum,3/max,2/min,2", "f,n/max,1/min,2/sum,1/max,2"])
def test_a_sum_that_adds_nothing_up_is_a_value(rows):
    assert is_read_as_it_is(rows)


def test_an_outdated_seed_after_a_blank_row_does_not_end_the_table(plans):
    assert is_read_as_it_is("Plan,Term/free,month//gold,week/team,year", plans)


@pytest.mark.parametrize(
    "rows",
    [
        "Direction,Pin/input,1/output,2/input,2/output,1",
        "Kind,Size,Mode/cause,1,a/effect,2,b/both,2,a",
        "Language,Keyboard,Locale/en,en,US/de,de,AT/fr,fr,CA",
        "Stage,From,To/dev,a,a/test,b,b/live,c,c",
        "Language,Keyboard,Zone,Unit/en,en,a,mi/de,de,b,km/fr,fr,c,m",
        "Board,R1,R2,Supply/uno,10,20,usb/nano,20,10,usb/mega,10,10,cell",
        "Mode,R1,R2/fast,10,20/slow,20,10/off,10,10",
        "Mode,T1,T2,T3/fast,a,b,c/slow,b,a,c/off,a,a,b",
        "Seat,1,2,3/front,a,b,a/back,b,b,a/mid,a,a,b",
        "Room,Board,Adults,Nights/twin,half,1,2/suite,half,2,1",
        "Field,Option,Browser/name,empty,a/age,long,b/mail,bad,a/name,long,b",
    ],
)
def test_a_tidy_table_is_not_turned_on_its_side(rows):
    assert is_read_as_it_is(rows)


@pytest.mark.parametrize(
    "rows",
    [
        "Pay,OS,Size/cash,Mac,1/cheque,,/card,Win,2",
        "Pay,OS,Size/cash,,/cheque,,/card,Win,2",
        "Pay,OS/cash,Win/gift card,/credit card,Mac",
    ],
)
def test_a_test_that_states_only_its_first_cell_is_no_caption(rows):
    assert is_read_as_it_is(rows)


def test_captions_of_one_word_head_their_blocks():
    table = read_table(text("Pay,OS,Size/Smoke,,/cash,Mac,1/Nightly,,/card,Win,2"))
    assert table.row_numbers == (3, 5)


def test_a_partial_first_test_with_an_unnamed_remark_is_no_lower_header():
    assert is_read_as_it_is("Plan,Term,/free,,slow/team,year,/team,month,")


@pytest.mark.parametrize("title", ["Term (note)", "Period (removed)"])
def test_a_column_that_was_set_aside_is_not_taken_back_by_its_values(plans, title):
    assert is_read_as_it_is(f"Plan,{title}/free,month/team,year", plans)


def test_xml_is_no_table_of_one_column():
    with pytest.raises(TableError, match="this is XML"):
        read_table('<?xml version="1.0"?>\n<Workbook>\n<Row/>\n</Workbook>')


@pytest.mark.parametrize(
    "rows",
    [
        "Condition,R1,R2/Member,Y,N/Late,N,Y",
        "Loan,Rule 1,Rule 2/Member,Y,N/Late,N,Y",
        "Loan,R1,R2/Member,Y,N/Late,N,Y/Result,lend,refuse",
    ],
)
def test_a_few_numbered_columns_are_tests_if_a_word_says_so(rows):
    assert read_table(text(rows)).layout == "tests-in-columns"


@pytest.mark.parametrize("header", [("Name", "Address"), ("Name", "Address", "Notes")])
@pytest.mark.parametrize("sign", [", ", "; ", "\n"])
def test_addresses_are_no_lists_of_values(header, sign):
    rows = [
        ("Ann", f"1 Mill Lane{sign}Leeds"),
        ("Bo", f"2 High St{sign}York"),
        ("Cy", f"3{sign}Ely"),
    ]
    end = "," * (len(header) - 2)
    table = read_table(",".join(header) + "".join(f'\n{name},"{at}"{end}' for name, at in rows))
    assert (table.header, [row[:2] for row in table.rows], table.notes) == (header, rows, ())


@pytest.mark.parametrize(
    "rows",
    [
        "Admin,Guest/Admin,Guest/None,None/Admin,None",
        "Admin,Guest/None,None/Admin,Guest/Admin,None",
        "A,B,C/A,B,C/B,C,A/C,A,B",
        "Browser/Chrome/Browser/Edge",
    ],
)
def test_with_no_model_a_test_may_equal_the_header(rows):
    assert is_read_as_it_is(rows)


@pytest.mark.parametrize("form", ["csv", "tsv", "md", "xlsx"])
def test_an_exported_test_that_equals_the_header_reads_back(model_of, stated, form):
    model = model_of("Roof: {Roof, none} Hook: {Hook, none}")
    seeds = [{"Roof": "none", "Hook": "none"}, {"Roof": "Roof", "Hook": "Hook", "Notes": "Notes"}]
    suite = citengine.generate(model, seeds=seeds, effort="fast")
    assert stated(model, export(suite, form)) == list(suite)


@pytest.mark.parametrize(
    "rows",
    [
        "Sunroof,Tow bar,Colour/Sunroof,Tow bar,red/no,no,blue/Sunroof,no,blue",
        "Sunroof,Tow bar,Colour/Sunroof,no,red//Sunroof,Tow bar,blue/no,no,blue",
        "Admin,Guest/Admin,None/Admin,Guest/None,Guest/None,None",
    ],
)
def test_an_options_value_may_be_its_name(rows):
    assert is_read_as_it_is(rows)


def test_tests_with_ids_need_no_header():
    assert len(read_table(text("T1,free,month/T2,team,month/T3,free,year")).rows) == 3


@pytest.mark.parametrize(
    "rows",
    [
        "Owner,Team/(none),(all)/ann,a/bob,b",
        "Limit,Page/(none),(all)/10,1/20,2",
        "Currency,Sign/$,-/EUR,+/USD,+",
    ],
)
def test_a_first_test_may_look_like_units(rows):
    assert is_read_as_it_is(rows)


def test_units_stand_over_numbers_or_are_no_words_of_the_model(plans):
    assert read_table(text("Term,Count/,-/month,5/year,9")).row_numbers == (3, 4)
    assert read_table(text("Fee,Term/$,[period]/5,month/9,year")).row_numbers == (3, 4)
    assert read_table(text("Plan,Term/$,[period]/free,month"), plans).row_numbers == (3,)


@pytest.mark.parametrize("with_model", [True, False])
def test_new_values_after_a_blank_row_are_tests(plans, with_model):
    assert is_read_as_it_is(
        TESTS + "//gold,week/trial,day/staff,day", plans if with_model else None
    )
