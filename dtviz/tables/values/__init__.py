"""From text to numbers, dates and categories."""
