"""Banks of questions for course systems."""
