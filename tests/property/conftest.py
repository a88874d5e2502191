from tests.property.scripted import also_read, read

__all__ = ["also_read", "read"]
