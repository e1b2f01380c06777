"""Borehole logs: searching them, and writing them as files."""
