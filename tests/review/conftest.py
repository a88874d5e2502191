import pytest

from tests.property.scripted import read

__all__ = ["read"]


@pytest.fixture
def office(office):
    office.restart(mode="review")
    return office
