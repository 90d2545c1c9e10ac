"""The algorithm, on NumPy arrays alone. Start reading at `grow.py`."""
