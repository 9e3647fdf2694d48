import pytest

from verifier.engine import dates
from verifier.intake.csv_file import CsvFile
from verifier.intake.opening import reopened
from verifier.intake.row_dates import dated
from verifier.intake.tables import TextTable

MARCH_4 = 1_772_582_400_000  # date -ud 2026-03-04 +%s
HOUR, DAY = 3_600_000, 86_400_000


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-04T15:00:00.000Z", "2026-03-04 16:00+01:00", "2026/03/04 15:00", "4.3.2026 15:00",
        "Mar 4, 2026, 3:00 PM", "3:00 p.m. 4th March 2026", "4 mrt. 2026 15:00:00", "04-Mar-26 15:00",
        "Wed Mar 04 2026 10:00:00 GMT-0500", "2026年3月4日 15:00", "1772636400", 1_772_636_400_000,
        "1772636400000000", "46085.625", "2026-03-04 15:00:00 UTC",
    ],
)  # fmt: skip
def test_common_spellings_give_the_same_moment(written):
    assert dates.read(written) == MARCH_4 + 15 * HOUR


@pytest.mark.parametrize(
    "written", ["", "yesterday", "03/04/2026", "31/02/2026", "15:00", "0", None, [], "9" * 70, 1.5]
)
def test_what_is_unclear_is_no_date(written):
    assert dates.read(written) is None


def dates_of(heading, *cells):
    text = f"{heading},stake,payout\n" + "".join(f"{cell},1,0\n" for cell in cells)
    return [at for _, at in dated(CsvFile(TextTable(reopened(text.encode())), []).rows())]


def test_a_later_row_says_which_is_the_month():
    assert dates_of("Date", "04/03/2026", "14/03/2026") == [MARCH_4, MARCH_4 + 10 * DAY]
    assert dates_of("Date", "03/04/2026", "03/14/2026") == [MARCH_4, MARCH_4 + 10 * DAY]
    assert dates_of("Date", "03/04/2026", "03/05/2026") == [None, None]


def test_a_date_and_a_time_may_have_a_column_each():
    assert dates_of("Tijd,Datum", "15:00,2026-03-04") == [MARCH_4 + 15 * HOUR]
