"""Whatever a model or a table holds, only the engine's own error escapes.

`FUZZ_ROUNDS=20000 pytest tests/citengine/formats/test_fuzz.py` goes on for longer.
"""

import io
import json
import os
import random
import re
import zipfile
from contextlib import contextmanager
from datetime import date, time, timedelta
from pathlib import Path

import openpyxl
import pytest

from citengine import CitError, check, convert, draft, outline, parse_model
from citengine.formats.tables import match_tests, read_table
from citengine.formats.tables.display import shown
from citengine.tables import LAYOUTS, preview_table

CASES = Path(__file__).parents[2] / "cases/tables"

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 200))

MODELS = {
    "ctwedge": """Model Shop // a comment
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  guest : Boolean abstract; /* another */
  items : [-5 .. 10] step 5
  price : { 0.5, 2.50, ~-1 }
Constraints:
  # browser = "Safari 17" => !guest #
  # if browser in { Chrome, Firefox } then items / price <= 20 else items % 3 != -1 #
Relations:
  { browser, price, items } strength 3
Results:
  outcome: if guest && items > 0 then "Sign in" otherwise 1.5
""",
    "additions": """Model Quote
Parameters:
  age : { young = 17 .. 24 (2), adult = [25 .. 69], ~low = -5 .. 16, ~abc }
  land : { EU = { DE, "F R" }, UK } when age >= 25
  price : { cheap = 0.5 .. 9.9, 10 } when land in { DE, "F R" } abstract
  fault : Boolean when claims > 0;
  claims : { 0, 3, ~many }
Constraints:
  "BR-1": # if fault then age + claims > 16 else price / 10 < 1 #
  two: # fault <=> !(land = EU) || invalid #
Results:
  premium: if invalid then Error else if age < 25 then High
    else Low
Steps:
  - Don't enter {age}.
""",
    "pict": """# a comment
OS: Win (3), Mac | macOS, ~None
Size @ 2: 1, 2.5, 1e2, ~-1
Other: <OS>, true
$Result: ok, bad
{ OS, Size, Other } @ 3
IF [OS] LIKE "W*" AND NOT ([Size] > 2) THEN [Other] IN {"Mac", "true"} ELSE [OS] <= [Other];
IF IsNegative(Size) OR [Size] <> 1 THEN [$Result] = "bad" ELSE [$Result] = "ok";
""",
    "acts": """[System]
Name: Shop
-- a comment
[Parameter]
os (enum) : [Win], "Mac" ; None
guest (boolean) : true, false
items (int) : -1, 0, 7
[Relation]
R1 : (os, guest, items, 3)
[Constraint]
C1: os = "Win" => (items * 2 >= 7 / items || !guest)
[Test Set]
os,guest,items
Win,*,7
""",
    "acts-xml": """<?xml version="1.0"?>
<System name="Shop"><Parameters>
<Parameter name="os" type="1"><values><value>Win</value><value>Mac</value></values>
<basechoices><b>Win</b></basechoices><invalidValues><v>None</v></invalidValues></Parameter>
<Parameter name="items" type="0"><values><value>0</value><value>7</value></values></Parameter>
</Parameters><Relations><Relation Strength="1" Default="false"><Parameter name="os"/></Relation>
</Relations><Constraints><Constraint text="os = &quot;Win&quot; =>&#xA; 7 / items > 0"/>
</Constraints><Testset doi="3"><Testcase/></Testset></System>
""",
    "featureide": """<featureModel><struct><and abstract="true" name="Shop">
<alt mandatory="true" name="Pay"><feature name="Card"/><feature hidden="true" name="Cash"/></alt>
<or name="Extra"><description>a</description><feature name="Gift wrap"/></or></and></struct>
<constraints><rule><imp><var>Gift wrap</var><not><var>Cash</var></not></imp></rule>
<rule><atmost1><var>Extra</var><conj><var>Cash</var></conj></atmost1></rule></constraints>
</featureModel>
""",
    "uvl": """namespace Shop // a comment
features
\tShop {abstract true, constraints [Card | Cash]}
\t\tmandatory
\t\t\tBoolean Pay {Fee 1, Tags ['a', {b 2}]} /* another */
\t\t\t\t[1..*]
\t\t\t\t\tCard {Fee 2.5}
\t\t\t\t\tCash {Fee -1}
\t\t[0..2]
\t\t\t"Gift wrap"
\t\t\tNote
\t\t\tBag cardinality [1]
constraints
\t"Gift wrap" => !(Cash & Bag) <=> Card
\tsum(Pay, Fee) / 2 >= floor(Card.Fee) - 1
""",
    "dimacs": "c a comment\nc 1 Shop\nc 2 Gift wrap\np cnf 3 3\n1 0\n-2 1 0 2\n-3 0\n",
}
WRITTEN = ["ctwedge", "pict", "acts"]
TABLES = {
    "csv": 'browser,guest,items,price,ID\r\nChrome,true,5,0.5,"a ""b"""\r\nFF,*,,"2,5",\'=1\r\n',
    "tsv": "# a title\nChrome\tTRUE\t5.0\t50%\n~Lynx\t0\t1e1\t-1\n",
    "markdown": "```\n| **browser** | items |\n|:--|--:|\n| `FF` | 5 |\n| \\| <br> | &#53; |\n```",
    "json": '[{"browser": "FF", "guest": true, "items": 5e0}, {"price": null, "ID": "\\u00e9"}]',
}
ODD = [
    *"\0\t\n\r\x0c\x1a\x1c\x85\xa0\u200b\u2028\ufeff\ud800²٣½ßİ“”😀\\\"'#~|,;:@$*?()[]{}<>=-.",
    *["0", "-0", "007", "1e999", "1e-999", "1e99999999999999999999", "0.0", "nan", "inf", "1_0"],
    *["9" * 99, "9" * 5000, "0." + "0" * 400 + "1", "sep=", "_xD800_", "&#0;", '""', ""],
]
_PIECE = re.compile(r"\w+|\s+|.", re.DOTALL)


def mutated(rng, text):
    pieces = _PIECE.findall(text)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        at, other = (rng.randrange(len(pieces) + 1) for _ in range(2))
        old = "".join(pieces[at : at + 1])
        match rng.randrange(7):
            case 0:
                del pieces[at : at + rng.choice([1, 1, 3, 1000])]
            case 1:
                pieces[at : at + rng.randrange(2)] = pieces[other : other + rng.randint(1, 8)]
            case 2 | 3:
                pieces[at : at + rng.randrange(2)] = [rng.choice(ODD)]
            case 4:
                pieces[at:at] = pieces[at : at + 2] * rng.choice([1, 1, 1, 50])
            case _:
                # Renaming a word everywhere keeps a model whole, and so gets past the parser.
                old = rng.choice([piece for piece in pieces if piece.isalnum()] or [old])
                new = rng.choice(["{}", '"{}"', "a{}b"]).format(rng.choice(ODD + pieces[:60]))
                pieces = [new if piece == old else piece for piece in pieces]
    return "".join(pieces)


def encoded(rng, text):
    data = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]), "replace")
    at = rng.randrange(len(data) + 1)
    return rng.choice([text, data, data[:at] + rng.randbytes(1) + data[at:]])


@contextmanager
def only_own_errors(given):
    try:
        yield
    except CitError:
        pass
    except Exception as error:
        error.add_note(f"The input was {given!r}")
        raise


def read(data, model):
    with only_own_errors(data):
        draft(read_table(data))
    with only_own_errors(data):
        return match_tests(model, read_table(data, model))
    return None


@pytest.mark.parametrize("language", MODELS)
def test_a_damaged_model_is_read_or_refused(language):
    rng, parsed = random.Random(language), 0
    for _ in range(ROUNDS):
        text, model = mutated(rng, MODELS[language]), None
        with only_own_errors(text):
            outline(text)
            model = parse_model(text)
        if model:
            parsed += 1
            with only_own_errors(text):
                check(model)
            converted = None
            with only_own_errors(text):
                converted = convert(model, rng.choice(WRITTEN)).text
            if converted:
                assert parse_model(converted).sizes[: len(model.sizes)] == model.sizes, text
    assert 0 < parsed < ROUNDS


@pytest.mark.parametrize("form", TABLES)
def test_a_damaged_table_is_read_or_refused(form):
    rng, model = random.Random(form), parse_model(MODELS["ctwedge"])
    found = [read(encoded(rng, mutated(rng, TABLES[form])), model) for _ in range(ROUNDS)]
    assert 0 < found.count(None) < ROUNDS


@pytest.mark.parametrize("name", ["parameters-in-rows.md", "totals-row.csv", "libreoffice"])
def test_any_choices_give_a_preview_or_a_clear_error(name):
    rng, model = random.Random(name), parse_model("Card: debit, credit\nRoom: single\nBread: rye")
    files = [path.read_bytes() for path in sorted(CASES.glob(f"{name}*")) if path.suffix != ".pict"]
    parts = ["test", "parameter", "note", "left-out", "names", "values"]
    tables = 0
    for _ in range(ROUNDS // 4):
        data = rng.choice(files)
        options = {
            "layout": rng.choice(list(LAYOUTS)),
            "header_row": rng.randrange(7),
            "last_row": rng.randrange(12),
            "band": rng.random() < 0.5,
            "rows": {str(rng.randrange(9)): rng.choice(parts)},
            "columns": {str(rng.randrange(7)): rng.choice(parts)},
            "parameters": {str(rng.randrange(7)): rng.choice(["Card", "Room", ""])},
        }
        choices = dict(rng.sample(list(options.items()), rng.randrange(4)))
        data = data if data.startswith(b"PK") else mutated(rng, data.decode())
        with only_own_errors((data, choices)):
            under = rng.choice([(), ("Room", "Card")])
            preview = preview_table(data, rng.choice([model, None]), "", choices, under=under)
            json.dumps(preview.as_json())
            if preview.table:
                tables += 1
                assert {len(row) for row in preview.table.rows} <= {len(preview.table.header)}
                draft(preview.table)
    assert 0 < tables < ROUNDS // 4


def test_any_number_format_gives_text():
    rng = random.Random(0)
    pieces = [*'0#?,.%;"\\_*[]@ /-:ymdhs', "General", "AM/PM", "[h]", "[$€-407]", "E+", "mmmmm"]
    values = [0, -1, 0.125, 10**40, 1e-300, float("inf"), date.max, time(), timedelta(days=-1)]
    for _ in range(10 * ROUNDS):
        given = rng.choice(values), "".join(rng.choices(pieces, k=rng.randrange(7)))
        with only_own_errors(given):
            assert shown(*given)


def test_a_damaged_workbook_is_read_or_refused():
    rng, model = random.Random(0), parse_model(MODELS["ctwedge"])
    book, whole = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["browser", "guest", "items", "price", "when"])
    book.active.append(["FF", True, "=2+3", 0.5, date(2020, 1, 2)])
    book.active.merge_cells("A2:A3")
    book.active["D2"].number_format = "0.0%"
    book.save(whole)
    with zipfile.ZipFile(whole) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}

    def damaged():
        target = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 20])
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, text in parts.items():
                if name == target:
                    # A change to one value keeps the XML well formed.
                    spot = rng.choice(list(re.finditer(r'(?<==")[^"]+|(?<=>)[^<]+', text)))
                    text = text[: spot.start()] + mutated(rng, spot[0]) + text[spot.end() :]
                archive.writestr(zipfile.ZipInfo(name), text.encode(errors="replace"))
        return data.getvalue()[: rng.choice([None] * 9 + [rng.randrange(5000)])]

    found = [read(damaged(), model) for _ in range(ROUNDS // 10)]
    assert 0 < found.count(None) < len(found)
