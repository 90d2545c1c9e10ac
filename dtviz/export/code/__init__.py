"""The tree as rules and programs that predict."""
