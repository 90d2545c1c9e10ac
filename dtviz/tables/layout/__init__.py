"""Which rows and columns of a file are the table."""
