"""The console's pages for a property desk."""
