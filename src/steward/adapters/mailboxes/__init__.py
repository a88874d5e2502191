"""Where mail comes from and goes to."""
