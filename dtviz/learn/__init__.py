"""The algorithm, on NumPy arrays alone.

Read it in this order: `impurity`, `gain`, `grow`, then `stop`, `choose` and `route`.
`search/` only makes the scoring quick, and can be left for last.
"""
