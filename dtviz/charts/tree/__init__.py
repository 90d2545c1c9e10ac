"""The Tree view. Its geometry is worked out once, as plain shapes, for every way of showing it."""
