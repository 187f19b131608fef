from datetime import datetime, time, timedelta

import pytest

from citengine.formats.tables.display import shown

DAY = datetime(2026, 2, 1)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.19, "0%", "19%"),
        (0.125, "0%", "12.5%"),
        (0.07, "0.00%", "7.00%"),
        (1, '"TC-"000', "TC-001"),
        (7, "000", "007"),
        (5551234, "000\\-0000", "555-1234"),
        (1.1, "0.00", "1.10"),
        (1.5, "0", "1.5"),
        (12000, "#,##0", "12000"),
        (1200, '"$"#,##0.00', "$1,200.00"),
        (-5, '"$"#,##0_);[Red]\\("$"#,##0\\)', "-$5"),
        (-5, "0\\ [$€-407];\\-0\\ [$€-407]", "-5 €"),
        (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$0"),
        (3, 'General" kg"', "3 kg"),
        (3, "@", "3"),
        (1, '"Yes";"Yes";"No"', "Yes"),
        (0, '"Yes";"Yes";"No"', "No"),
        (1500, "0.00E+00", "1500"),
        (0.5, "# ?/?", "0.5"),
        (time(10, 30), "h:mm", "10:30"),
        (time(14, 5), "h:mm\\ AM/PM", "2:05 PM"),
        (time(0, 5, 9), "mm:ss", "05:09"),
        (timedelta(hours=36), "[h]:mm", "36:00"),
        (DAY, "dd\\.mm\\.yyyy", "01.02.2026"),
        (DAY, "[$-409]ddd\\ d\\-mmm\\-yy;@", "Sun 1-Feb-26"),
        (DAY, "mm-dd-yy", "2026-02-01"),
        (DAY.replace(hour=9, minute=7), "yyyy/mm/dd hh:mm", "2026/02/01 09:07"),
    ],
)
def test_a_cell_reads_as_it_shows_and_keeps_hidden_digits(value, number_format, text):
    assert shown(value, number_format) == text
