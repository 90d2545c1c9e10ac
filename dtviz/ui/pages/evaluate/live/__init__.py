"""The screens that follow a slider at once: Python draws every state, and a script swaps them."""
