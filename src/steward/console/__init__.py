"""Pages for a browser, served on loopback. Only `app` and `pages` load the web libraries."""
