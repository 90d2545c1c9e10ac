"""Guided lessons, practice with checked answers, and exercises made from a seed."""
