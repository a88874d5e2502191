import pytest

from tests.household import ELI, NOOR, one

ENVELOPES = """\
name,balance,protection
Groceries,900,
Dining,400,
Gifts,300,
Pets,200,
Noor Treats,80,
Eli Treats,60,
Rainy Day,2000,safety net
"""
HISTORY = """\
date,payee,amount,category
2025-12-20,FERNHILL MARKET #12,-90.00,Groceries
2026-01-08,FERNHILL MARKET #12,-61.20,Groceries
2026-01-19,FERNHILL MARKET #12,-74.05,Groceries
2026-02-06,FERNHILL MARKET #31,-58.40,Groceries
2026-02-09,FERNHILL MARKET #31,8.40,Groceries
2026-01-14,SQ *OTTER CAFE 0021,-9.50,Dining
2026-02-11,SQ *OTTER CAFE 0487,-12.25,Dining
2026-02-13,BARK & CO,-31.00,Pets
2026-02-15,ACME PAYROLL,1800.00,Income
"""
CHARGES = """\
date,payee,amount
2026-02-26,FERNHILL MARKET #12,-120.10
2026-02-26,SQ *OTTER CAFE 0021,-14.20
2026-02-27,FERNHILL MARKET #12,-40.00
2026-02-27,BARK & CO,-33.00
"""


@pytest.fixture
def family(empty_home):
    """Both owners have written under their names, and there is some history."""
    empty_home.load("envelopes", ENVELOPES)
    empty_home.load("history", HISTORY)
    empty_home.wait(minutes=1)
    for name, address in (("Noor Haddad", NOOR), ("Eli Haddad", ELI)):
        empty_home.send(address, "thanks", headers={"From": f"{name} <{address}>"})
    return empty_home


@pytest.fixture
def digest(family):
    """1 and 3 are at Fernhill Market, on Thursday and Friday. 2 is the cafe, and 4 for pets."""
    family.load("transactions", CHARGES)
    return one(family.wait(days=1))
