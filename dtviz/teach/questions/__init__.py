"""A lesson as questions. `question.py` has the data, and `asking.py` makes it."""
