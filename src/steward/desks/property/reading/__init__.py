"""Rules that read what a mail says. They need no model, and decide nothing."""
