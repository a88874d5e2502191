"""The property desk: a landlord's inbox."""
