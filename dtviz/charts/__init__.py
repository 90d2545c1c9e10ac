"""Plotly figures as plain dictionaries, and the palette."""
