"""The player in a page that needs no server."""
