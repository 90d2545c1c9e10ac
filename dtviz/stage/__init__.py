"""Steps as frames (figures, HTML and MathML), and the player that shows them."""
