from datetime import date

from steward.desks.property.files.tenants import read_tenants
from steward.tables import Hints


def test_a_directory_keeps_the_rent_and_dates_that_it_has_no_column_for(tmp_path):
    def read(text, on_file):
        file = tmp_path / "tenants.csv"
        file.write_text(text, encoding="utf-8")
        return read_tenants(file, "USD", date(2026, 3, 2), Hints(), on_file).records

    roll = read(
        "Unit,Tenant,Rent,Lease start,Lease end\n"
        "1A,Ivy Lund,1200,2025-05-01,2026-04-30\n"
        "2D,Tomas Reyes,1400,2025-09-01,2026-08-31\n",
        [],
    )
    listed = "unit,name,email\n1A,Ivy Lund,ivy@tenants.example\n2D,Noor Aziz,noor@tenants.example\n"
    ivy, noor = read(listed, roll)
    assert (ivy.email, ivy.rent.minor) == ("ivy@tenants.example", 1200_00)
    assert (ivy.lease_start, ivy.lease_end) == (date(2025, 5, 1), date(2026, 4, 30))
    assert (noor.rent, noor.lease_end) == (None, None)
