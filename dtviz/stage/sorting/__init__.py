"""The rows being sorted: a node's mix, the groups of each candidate, and a split made."""
