"""Pages for a browser. Only `app` and `pages` load the web libraries."""
