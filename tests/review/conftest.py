import pytest


@pytest.fixture
def office(office):
    office.restart(mode="review")
    return office
