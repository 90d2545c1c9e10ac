"""A tree as steps: the arithmetic and the sentences, as plain data."""
