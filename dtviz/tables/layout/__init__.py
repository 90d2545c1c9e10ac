"""Which rows and columns of a grid are the table."""
