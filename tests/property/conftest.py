from tests.property.scripted import read

__all__ = ["read"]
