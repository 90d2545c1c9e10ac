"""Each column's best split at many nodes at once.

Columns are ranked once (`ranks`). At each depth the samples are tallied by node and value
(`histogram`), running sums give every split's branches (`possible`), and the split with the least
remainder is kept (`best`) and given its threshold (`to_splits`). A *segment* is one column at one
node; flat arrays hold one segment after another.
"""
