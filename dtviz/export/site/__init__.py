"""Lessons as a website that needs no server of ours."""
