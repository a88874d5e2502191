"""The console's pages for a budget desk."""
