"""Gathers candidates by words and by meaning, and puts them in one order."""
